import { expect, test } from 'vitest';
import { extract } from '../../../lib/page/extract/extract';
import { tabFindsMore } from '../../../lib/page/parse/compare-readings';
import { validateRecipe } from '../../../lib/recipe-io/validate/parse';
import { recipeOf } from '../support/memory-run.js';
import { parsed } from '../support/parsed';

const lists = [{ selector: 'li', fields: [{ name: 'title', selector: ':scope' }] }];

test.for([
  [{ steps: [{ do: 'script', selector: 'a' }] }, /steps\[0\].do.*"click" or "type"/],
  [{ steps: [{ do: 'click' }] }, /steps\[0\].selector.*is missing/],
  [{ steps: [{ do: 'type', selector: 'input' }] }, /value.*is missing/],
  [{ steps: [{ do: 'type', selector: 'input', each: 'word' }] }, /values.*is missing/],
  [{ steps: [{ do: 'wait', selector: 'p', each: 'x' }] }, /each.*is only for/],
  [{ steps: [{ do: 'click', selector: 'a[' }] }, /not valid CSS/],
  [{ next: { by: 'click' } }, /next.selector.*is missing/],
  [{ next: { by: 'scroll' }, live: false }, /live.*cannot be false/],
  [{ next: { selector: 'a', maxRows: 5 } }, /maxRows.*crawl.maxPages/],
  [{ links: [{ selector: 'a', to: 'a', by: 'click' }] }, /by.*outermost list/],
])('%j is refused', ([page, cause]) => {
  expect(() => validateRecipe(recipeOf({ a: { lists, ...page } }))).toThrow(cause);
});

test('a tab cannot be without the login, so the two are refused together', () => {
  expect(() => validateRecipe(recipeOf({ a: { lists, live: true } }, { crawl: { login: false } }))).toThrow(
    /always has your login/,
  );
});

const items = (...texts) => texts.map((text) => `<li>${text}</li>`).join('');

test.for([
  ['the same', items('Mug', 'Jug'), items('Mug', 'Jug'), false],
  ['more when fetched', items('Mug'), items('Mug', 'Jug'), false],
  ['one value changed', items('$1', '$2', '$3'), items('$1', '$2', '$4'), false],
  ['dates shown in the person’s way', items('2 days ago', '3 days ago'), items('1 May 2026', '2 May 2026'), false],
  ['nothing when fetched', items('Mug', 'Jug'), '', true],
  ['placeholders when fetched', items('$1', '$2'), items('$0.00', '$0.00'), true],
  ['half when fetched', items('Mug', 'Jug'), items('Mug'), true],
])('whether a page needs a tab: %s', ([, seen, fetched, needed]) => {
  const [mine, theirs] = [seen, fetched].map((html) => extract(parsed(html), { lists }, 'https://a.example/'));
  expect(tabFindsMore({ lists }, mine, theirs)).toBe(needed);
});
