import { expect, test } from 'vitest';
import { validateRecipe } from '../../../lib/recipe-io/validate/parse';
import { recipeOf } from '../support/memory-run.js';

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
