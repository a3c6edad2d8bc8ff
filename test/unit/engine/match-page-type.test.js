import { expect, test } from 'vitest';
import { matchPageType } from '../../../lib/engine/preview/match-page-type';
import { parsePage } from '../../../lib/page/parse/parse-page';
import { recipeForTab } from '../../../lib/recipe-io/edit/recipe-for-tab';

const SITE = 'https://shop.test';
const recipe = {
  version: 1,
  name: 'Shop',
  start: { urls: [`${SITE}/c/mugs`], page: 'start' },
  pages: {
    start: {
      lists: [
        { selector: '.card', fields: [{ name: 'title', selector: 'a' }], links: [{ selector: 'a', to: 'item' }] },
      ],
    },
    item: {
      fields: [
        { name: 'heading', selector: 'h1' },
        { name: 'sku', selector: '.sku' },
      ],
    },
  },
  filters: [{ column: 'title', is: 'filled' }],
  unique: ['title'],
};
const CARDS = '<div class="card"><a href="/p/1">Mug</a></div><div class="card"><a href="/p/2">Jug</a></div>';

test.each([
  ['another category', '/c/lamps', `<h1>Lamps</h1>${CARDS}`, 'start'],
  ['a search', '/search?q=mug', `<h1>Results</h1>${CARDS}`, 'start'],
  ['an item', '/blue-mug', '<h1>Mug</h1><p class="sku">M-1</p>', 'item'],
  ['an item with related ones', '/p/9', `<h1>Mug</h1><p class="sku">M-1</p>${CARDS}`, 'item'],
  ['a page that only has a heading', '/about', '<h1>About us</h1>', undefined],
])('%s is matched to its page type', (_, path, html, type) => {
  expect(matchPageType({ recipe }, parsePage(html), SITE + path)).toBe(type);
});

test('an address like the example’s makes up for a missing value', () => {
  const saved = { recipe, examples: { item: `${SITE}/p/1` } };
  expect(matchPageType(saved, parsePage('<h1>Mug</h1>'), `${SITE}/p/77`)).toBe('item');
});

test('a run on an item’s page leaves out the list above it, and the rules for that list’s columns', () => {
  expect(recipeForTab(recipe, { url: `${SITE}/p/9`, type: 'item' })).toEqual({
    version: 1,
    name: 'Shop',
    start: { urls: [`${SITE}/p/9`], page: 'item' },
    pages: { item: { ...recipe.pages.item, live: true } },
  });
});
