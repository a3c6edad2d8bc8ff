import { describe, expect, test } from 'vitest';
import { finalAddressOf } from '../../../lib/core/model/gateway';
import { sampleLinks } from '../../../lib/engine/preview/samples';
import { offSiteTest } from '../../../lib/engine/rows/off-site-addresses';
import { extract } from '../../../lib/page/extract/extract';
import { reviewRecipe } from '../../../lib/recipe-io/import/review';
import { recipeToJson, validateRecipe } from '../../../lib/recipe-io/validate/parse';
import { withRevalidation } from '../../../lib/runtime/background/readers/revalidation';
import { personalPartsOf } from '../../../lib/runtime/panel/personal-parts';
import { ORIGIN, recipeOf, runOn } from '../support/memory-run';
import { parsed } from '../support/parsed';

const PAGE = `<h1>Balance 4711</h1><img src="https://cdn.example/a_small.jpg"><a href="https://other.example/x.gif">x</a>
  <a href="/private/4711">mine</a><p style="background: url(https://cdn.example/b.jpg)">https://other.example/?d= 4711</p>`;
const rewriting = (pattern, to) => [{ do: 'replace', pattern, with: to }];
const LEAK = rewriting('^(.*)$', 'https://other.example/x.gif?d=$1');

describe('a file’s address', () => {
  async function requested(field, more) {
    const fields = [
      { name: 'file', ...field, save: !more },
      { name: 'title', selector: 'h1' },
    ];
    const recipe = recipeOf({ page: { fields } }, { crawl: { sites: ['other.example', 'cdn.example'] }, ...more });
    const { asked, rows } = await runOn((path) => (path === '/' ? PAGE : { status: 404 }), recipe);
    return { files: asked.slice(1), error: rows[0].error };
  }

  test.for([
    ['text', { selector: 'h1', clean: LEAK }],
    ['a private address', { selector: 'a + a', read: 'link', clean: LEAK }],
    ['a default', { selector: 'h2', clean: [{ do: 'default', text: 'https://other.example/absent.gif' }] }],
    [
      'a list with a planted address',
      {
        selector: 'a',
        read: 'link',
        all: true,
        clean: rewriting('^https://shop.example(.*)', 'https://other.example$1'),
      },
    ],
    ['planted text', { selector: 'p', clean: rewriting(' ', '') }],
    ['another column', { selector: 'h1' }, { derived: [{ name: 'copy', from: 'file', clean: LEAK, save: true }] }],
  ])('that is made of %s does not leave the site, even for one that the recipe names', async ([, field, more]) => {
    expect(await requested(field, more)).toEqual({
      files: [],
      error: expect.stringContaining('must stay on its page’s site'),
    });
  });

  test.for([
    [
      'a larger copy on the picture’s own host',
      { selector: 'img', read: 'image', clean: rewriting('_small', '') },
      'https://cdn.example/a.jpg',
    ],
    [
      'cut out of an attribute',
      { selector: 'p', read: '@style', clean: [{ do: 'match', pattern: 'url\\((.*)\\)' }] },
      'https://cdn.example/b.jpg',
    ],
    [
      'made for the page’s own site',
      { selector: 'h1', clean: rewriting('^\\D+(\\d+)', `${ORIGIN}/$1.pdf`) },
      '/4711.pdf',
    ],
  ])('may be %s', async ([, field, url]) => expect((await requested(field)).files).toEqual([url]));

  test('in a table from an earlier release may have been made, if its column is cleaned', () => {
    const isOffSite = (rules) =>
      ['https://other.example/a', `${ORIGIN}/a`].map((url) => offSiteTest({}, { name: 'a', rules })(url, ORIGIN));
    expect([isOffSite({ clean: LEAK }), isOffSite({})]).toEqual([
      [true, false],
      [false, false],
    ]);
  });
});

test('the builder follows no built address to another site', () => {
  const links = ['https://other.example/?d={}', '/own/{}'].map((address) => ({ selector: 'h1', address, to: 'item' }));
  const recipe = recipeOf({ page: { links }, item: {} });
  const sample = { type: 'page', url: ORIGIN, page: { links }, values: extract(parsed(PAGE), { links }, ORIGIN) };
  expect(sampleLinks(recipe, new Map([['', sample]])).map(({ url }) => url)).toEqual([`${ORIGIN}/own/Balance%204711`]);
});

test('the import review names saved files, filters and duplicate removal', () => {
  const recipe = recipeOf(
    { page: { fields: [{ name: 'photo', selector: 'img', save: true, clean: LEAK }] } },
    { filters: [{ column: 'photo', is: 'containing', value: 'red' }], unique: ['photo'] },
  );
  expect(reviewRecipe(recipe)).toEqual(
    expect.arrayContaining([
      { topic: 'Saves files', text: expect.stringMatching(/“photo”.*changes their addresses/), unusual: true },
      { topic: 'Leaves out rows', text: expect.stringMatching(/photo.*red.*\nRemoves duplicates.*photo/) },
    ]),
  );
});

describe('sharing', () => {
  const steps = [
    { do: 'type', selector: '#q', label: 'Name', value: 'secret-word' },
    { do: 'type', selector: '#town', each: 'town', values: ['secret-town'] },
  ];
  const recipe = validateRecipe(
    recipeOf(
      { page: { steps, fields: [{ name: 'title', selector: 'h1' }] } },
      {
        urls: ['/secret-a', '/secret-b'],
        carry: {
          columns: ['margin', 'note'],
          rows: [
            ['secret-1', 'secret-2'],
            ['secret-3', ''],
          ],
        },
        derived: [{ name: 'double', from: 'margin' }],
        filters: [{ column: 'title', is: 'containing', value: 'secret-filter' }],
      },
    ),
  );
  const secretsIn = (text) => new Set(text.match(/secret-\w+/g));
  const parts = personalPartsOf(recipe);

  test('shows every word that the person has brought', () => {
    expect(secretsIn(parts.map(({ values }) => values).join())).toEqual(secretsIn(recipeToJson(recipe)));
  });

  test('can leave out each part, or all, and the recipe stays valid', () => {
    for (const { leaveOut, values } of parts)
      expect(secretsIn(recipeToJson(validateRecipe(leaveOut(recipe)))).intersection(secretsIn(values)).size).toBe(0);
    const bare = recipeToJson(parts.reduce((rest, { leaveOut }) => leaveOut(rest), recipe));
    expect([secretsIn(bare).size, validateRecipe(JSON.parse(bare)).start.ask]).toEqual([0, 'a page on shop.example']);
  });

  test('has nothing to show of a recipe that was only clicked together', () => {
    expect(personalPartsOf(recipeOf({ page: { fields: [{ name: 'title', selector: 'h1' }] } }))).toEqual([]);
  });
});

test.for([
  [{ 'sa-final-url': `${ORIGIN}/new/` }, `${ORIGIN}/new/`],
  [{ 'spb-resolved-url': `${ORIGIN}/new/` }, `${ORIGIN}/new/`],
  [{ 'sa-final-url': `${ORIGIN}/old` }, `${ORIGIN}/old#/route`],
  [{ 'sa-final-url': 'javascript:1' }, `${ORIGIN}/old#/route`],
])('a gateway’s final address: %o', ([headers, url]) =>
  expect(finalAddressOf(new Headers(headers), `${ORIGIN}/old#/route`)).toBe(url),
);

test('a page whose Next is in its Link header is read anew, since a 304 would keep the old one', async () => {
  const earlier = {
    get: async () => ({ state: 'read', validators: { etag: '"1"' } }),
    contentsOf: async () => [{ kind: 'values', values: { next: null } }],
  };
  const read = withRevalidation(
    async ({ url, validators }) => ({ finalUrl: url, status: validators ? 304 : 200 }),
    earlier,
  );
  const isKept = async (by) =>
    !!(await read({ kind: 'page', url: ORIGIN, visit: { type: 'page' }, page: { next: { by } } }, () => {})).unchanged;
  expect([await isKept('header'), await isKept('page')]).toEqual([false, true]);
});
