import { expect, test } from 'vitest';
import { select, selectorError } from '../../../lib/page/select/select';
import { parsed } from '../support/parsed';

const document = parsed(`<div class="outer"><ul>
  <li id="one"><p><b>Size</b> <i>(small)</i></p><a href="/1">€5</a></li>
  <li id="two"><p><b>Colour</b></p><a href="/2">red</a></li>
  <li id="three"></li></ul></div>`);
const texts = (scope, selector, nextItem) =>
  select(scope, selector, nextItem).map((node) => node.id || node.textContent);
const [one, , three] = document.querySelectorAll('li');

test.for([
  ['p b', ['Size']],
  ['.outer b', []],
  ['li b', []],
  [':scope', ['one']],
  ['> a', ['€5']],
  ['+ li b', ['Colour']],
  ['~ li', ['two', 'three']],
  ['a, b', ['Size', '€5']],
  ['i:contains("(small)")', ['(small)']],
  ['b:not(:contains(Size))', []],
  ['p:has(b:contains("Size")) + a', ['€5']],
  [':kind(money)', ['€5']],
  ['//b', ['Size']],
  ['(//a | //b)[last()]', ['€5']],
  ['./a/@href', ['/1']],
  ['../li[2]', ['two']],
  ["//a[not(contains(@href, '//x'))]", ['€5']],
])('in an item, %s matches %j', ([selector, wanted]) => {
  expect(texts(one, selector)).toEqual(wanted);
});

test('sibling steps stop where the next item begins', () => {
  expect(texts(one, '~ li', three)).toEqual(['two']);
});

test.for(['div >', 'a[', 'a::text', ':kind(colour)', '//a[', '(1 + 1)', 'p:nonsense'])(
  '%s is refused by name',
  (selector) => {
    expect(selectorError(selector)).toContain(`“${selector}”`);
  },
);
