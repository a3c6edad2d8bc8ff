import { expect, test } from 'vitest';
import { closestRecipe } from '../../../lib/core/recipe/closest-recipe';

function recipe({ url = 'https://shop.example/books/[1-3]', list = '.book', columns = 'title:h2 price:.price' } = {}) {
  const fields = columns.split(' ').map((column) => ({ name: column.split(':')[0], selector: column.split(':')[1] }));
  return {
    version: 1,
    name: 'Shop',
    start: { urls: [url], page: 'p' },
    pages: { p: { lists: [{ selector: list, fields }] } },
  };
}

test.for([
  ['more columns', { columns: 'title:h2 price:.price a:.a b:.b c:.c' }, true],
  ['other names', { columns: 'name:h2 cost:.price' }, true],
  [
    'new selectors and a longer range',
    { url: 'https://shop.example/books/[1-9]', list: 'li', columns: 'title:b price:i' },
    true,
  ],
  ['another start on its site', { url: 'https://www.shop.example/sale' }, true],
  ['another site', { url: 'https://other.example/books/[1-3]' }, false],
  ['another list of the same page', { list: '.review', columns: 'title:h2 stars:.stars' }, false],
  ['another list elsewhere with the same names', { url: 'https://shop.example/jobs', list: '.job' }, false],
])('a recipe with %s is told from an edit, or taken for one', ([, change, isEdit]) => {
  expect(!!closestRecipe(recipe(change), [{ recipe: recipe() }])).toBe(isEdit);
});

test('of several related recipes, the closest is taken', () => {
  const others = [recipe({ url: 'https://shop.example/sale' }), recipe()].map((each) => ({ recipe: each }));
  expect(closestRecipe(recipe({ columns: 'title:h2 price:.price a:.a' }), others)).toBe(others[1]);
});
