import { expect, test } from 'vitest';
import schemaFile from '../../../docs/recipe.schema.json?raw';
import recipeDocs from '../../../docs/recipes.md?raw';
import { countAddresses, expandAddresses } from '../../../lib/core/recipe/ranges';
import { parseRead } from '../../../lib/core/recipe/read.ts';
import { hostPermissionsFor } from '../../../lib/core/recipe/recipe-sites';
import { recipeJsonSchema } from '../../../lib/core/recipe/schema.ts';
import { readRecipes } from '../../../lib/recipe-io/import/recipe-file';
import { reviewRecipe } from '../../../lib/recipe-io/import/review';
import { parseRecipe } from '../../../lib/recipe-io/validate/parse';
import { recipeOf } from '../support/memory-run';

const field = { name: 'título', selector: 'h1' };
const good = recipeOf({ page: { fields: [field] } });
const withPage = (page) => ({ ...good, pages: { page } });
const startingAt = (...urls) => ({ ...good, start: { urls, page: 'page' } });
const nested = (depth) => (depth ? { lists: [{ selector: 'li', ...nested(depth - 1) }] } : {});

test.for([
  [[], 'The recipe must be an object in { }, not a list.'],
  [{ ...good, version: 2 }, 'version must be 1; a recipe with a higher version needs a newer Gleaner.'],
  [{ ...good, name: undefined }, 'name is missing.'],
  [withPage({ feilds: [] }), 'pages.page has a key that this version does not know: "feilds".'],
  [withPage({ fields: [{ ...field, selector: 'a[' }] }), 'pages.page.fields[0].selector is not valid CSS: “a[”'],
  [
    withPage({ fields: [{ ...field, type: 'int' }] }),
    'pages.page.fields[0].type must be "text" or "number" or "date", not "int".',
  ],
  [withPage({ fields: [field, field] }), 'pages.page.fields[1].name is “título”, like another field beside it.'],
  [withPage({ fields: [{ ...field, name: '_url' }] }), 'a column that Gleaner adds'],
  [
    withPage({ links: [{ selector: 'a', to: 'constructor' }] }),
    'pages.page.links[0].to names the page type “constructor”, which is not in "pages"',
  ],
  [withPage(nested(17)), 'pages.page nests lists deeper than the limit of 16.'],
  [startingAt('file:///etc/hosts'), 'start.urls[0] must be a web address'],
  [startingAt('https://me:secret@shop.example/'), 'holds a user name or password'],
  [startingAt('https://shop.example/[9-1]'), 'runs backwards'],
  [startingAt('https://shop.example/[1-10000000]'), 'start.urls holds 10,000,000 addresses; the limit is 1,000,000.'],
  [{ ...good, key: ['sku'] }, 'key[0] names “sku”, but no field has that name.'],
  [{ ...good, crawl: { delayMs: '5' } }, 'crawl.delayMs must be a number, not "5".'],
  [{ ...good, crawl: { sites: ['a.example; script-src *'] } }, 'crawl.sites[0] must be a site'],
])('a bad recipe is told where and why: %#', ([recipe, message]) => {
  expect(() => parseRecipe(JSON.stringify(recipe))).toThrow(message);
});

test.for([
  ['', 'The recipe is empty.'],
  ['{\n  "version": 1,\n}', 'at line 3, column 1'],
  ['{\n  "name": oops\n}', 'at line 2, column 11'],
  ['{"version": ', 'it ends too early'],
])('broken JSON is placed: %j', ([text, message]) => {
  expect(() => parseRecipe(text)).toThrow(message);
});

test('a file reads the same with a byte-order mark, Windows line ends, a code fence, or as UTF-16', async () => {
  const text = JSON.stringify(good, null, 2).replaceAll('\n', '\r\n');
  const utf16 = Uint16Array.from(`\uFEFF${text}`, (letter) => letter.charCodeAt(0));
  for (const bytes of [`\uFEFF${text}`, ['```json', text, '```'].join('\r\n'), utf16])
    expect(await readRecipes(new Blob([bytes]))).toEqual([{ recipe: good, notes: [] }]);
});

test('a file in an old code page, or one past the size limit, is refused', async () => {
  const latin = Uint8Array.from(JSON.stringify(good), (letter) => letter.charCodeAt(0));
  await expect(readRecipes(new Blob([latin]))).rejects.toThrow('not UTF-8');
  await expect(readRecipes(new Blob([new Uint8Array(21 * 2 ** 20)]))).rejects.toThrow('limit of 20 MB');
});

test('ranges keep their width and step, and the last runs fastest', () => {
  const patterns = ['/[08-10]', '/[0-20:10]/[1-2]'];
  expect([...expandAddresses(patterns)].join(' ')).toBe('/08 /09 /10 /0/1 /0/2 /10/1 /10/2 /20/1 /20/2');
  expect(countAddresses(patterns)).toBe(9);
});

test('Chrome is asked for each registrable domain, and no more', () => {
  const recipe = {
    ...startingAt('https://www.shop.co.uk/', 'http://127.0.0.1:8/', 'https://me.github.io/'),
    crawl: { sites: ['cdn.other.example'] },
  };
  expect(hostPermissionsFor(recipe)).toEqual([
    '*://*.shop.co.uk/*',
    '*://127.0.0.1/*',
    '*://*.me.github.io/*',
    '*://*.other.example/*',
  ]);
});

test('the review marks what goes beyond the defaults', () => {
  const marked = (recipe) => reviewRecipe(recipe).flatMap(({ topic, unusual }) => (unusual ? topic : []));
  expect(marked(good)).toEqual([]);
  expect(marked({ ...good, crawl: { sites: ['*'], delayMs: 0, robots: false } })).toEqual([
    'Sites',
    'Pace',
    'robots.txt',
  ]);
});

test('the published JSON Schema is the validator’s (npm run schema)', () => {
  expect(schemaFile).toBe(recipeJsonSchema());
});

test('the manual’s example is a recipe', () => {
  expect(parseRecipe(/```json\n(.*?)```/s.exec(recipeDocs)[1]).name).toBe('Bookshop');
});

test.for([
  [undefined, { kind: 'text' }],
  ['link:script', { kind: 'link' }],
  ['@xlink:href', { kind: 'attribute', name: 'xlink:href' }],
  ['group', { kind: 'group' }],
  ['group:@src', { kind: 'group', attribute: 'src' }],
  ['article', { kind: 'article' }],
  ['article:date', { kind: 'article', part: 'date' }],
  ['data:og:title', { kind: 'data', path: 'og:title' }],
  ['find:at 10:30', { kind: 'find', phrase: 'at 10:30' }],
  ['visit:status', { kind: 'visit', fact: 'status' }],
])('the read %s is parsed', ([read, parsed]) => expect(parseRead(read)).toEqual(parsed));
