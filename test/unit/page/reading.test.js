import { expect, test } from 'vitest';
import { isNestedTooDeep } from '../../../lib/page/dom/nesting';
import { extract } from '../../../lib/page/extract/extract';
import { detectBlocker } from '../../../lib/page/parse/blockers';
import { LOGIN, WALLS } from '../../sites/walls';
import { parsed } from '../support/parsed';

function blockerIn(html, names, asked = '/item/1', reached = asked) {
  const [document, origin] = [parsed(html), 'https://shop.example'];
  const values = extract(
    document,
    { fields: names.map((selector) => ({ name: selector, selector })) },
    origin + reached,
  );
  return detectBlocker(document, values, origin + asked, origin + reached)?.reason;
}

test.for(Object.keys(WALLS))('blockers: %s', (name) => {
  const [html, blocker] = WALLS[name];
  expect(blockerIn(html, ['h1', '.sku'])).toBe(blocker);
});

test('a blocker is recognised although its heading fills the only field, unless it is the page asked for', () => {
  expect(blockerIn(LOGIN, ['h1'])).toBe('login');
  expect(blockerIn('<h1>Hello</h1><input type="email">', ['h1'], '/item/1', '/account/login')).toBe('login');
  expect(blockerIn('<h1>Book</h1><input type="email">', ['h1'], '/item/1', '/item/1/sign-in-book')).toBeUndefined();
  expect(blockerIn(LOGIN, ['h1'], '/login')).toBeUndefined();
});

const many = (html) => html.repeat(100_000);

test.for(['<div>', '<DIV class="a">', '<div/>', '<span><div></span>', '<ul><li>', '<table><tr><td>', '<b>', '<x-y>'])(
  '100,000 nested %s are too deep',
  (tag) => {
    expect(isNestedTooDeep(many(tag))).toBe(true);
  },
);

test.for([
  ['closed blocks', many('<div><span>a</span></div>')],
  ['open paragraphs and items', `<ul>${many('<li><p>a<br>')}</ul>`],
  ['open cells with open fonts', `<table>${many('<tr><td><font>a<td><font>b')}</table>`],
  ['open options and anchors', `<select>${many('<option>a')}</select>${many('<a name="x">')}`],
  ['spans left open in blocks', many('<div><span>a</div>')],
  ['a drawing', `<svg>${many('<path d="M0 0"/>')}</svg>`],
  ['markup in a script and a comment', `<script>${many('"<div>"')}</script><!--${many('<div>')}-->`],
  ['stray brackets', many('<a')],
])('%s are not', ([, html]) => {
  expect(isNestedTooDeep(html)).toBe(false);
});
