import { expect, test } from 'vitest';
import { readRecipes } from '../../../lib/recipe-io/import/recipe-file';
import { selector as s, sitemapOf } from '../../sites/sitemap-parts.js';

const SITEMAP = sitemapOf(
  ['https://shop.example/'],
  [s('Text', 'it’s {a}*', 'p:contains("x")', '_root', { regex: '\\d+\\[', delay: null })],
);
const TEXT = JSON.stringify(SITEMAP);
const PRETTY = JSON.stringify(SITEMAP, null, 2);
const read = (text) => readRecipes(new Blob([text]));
const notesOn = async (selectors, more) => (await read(JSON.stringify({ ...SITEMAP, selectors, ...more })))[0].notes;

test.for([
  ['a byte-order mark', `\uFEFF${PRETTY.replaceAll('\n', '\r\n')}`],
  ['a fence and prose', `Here's my {first} "sitemap:\n\`\`\`json\n${PRETTY}\n\`\`\`\nIt's good.`],
  ['a quotation', PRETTY.replace(/^/gm, '> ')],
  ['comment marks', PRETTY.replace(/^/gm, '# ')],
  ['Markdown’s escapes', TEXT.replaceAll('_', '\\_').replace(':[', ':\\[')],
  ['a wrapper', `{"sitemap":${TEXT},"n":1}`],
  ['a wrapper with a string', JSON.stringify({ sitemap: TEXT })],
  ['“true” as a string', TEXT.replace('true', '"true"')],
  ['one address as a string', JSON.stringify({ ...SITEMAP, startUrl: ' shop.example/ ' })],
  [
    'Python',
    `def f():\n  x = ${PRETTY.replace('true', 'True')
      .replace('null', 'None,')
      .replace(/"(\w+)"/g, "'$1'")}`,
  ],
  ['JavaScript', `function f() { return ${PRETTY.replace(/"(\w+)":/g, '$1:')}; }`],
  ['spaces from a web page', PRETTY.replace(/^ +/gm, (spaces) => '\u00A0'.repeat(spaces.length))],
])('a sitemap kept with %s gives the same recipe', async ([, text]) => {
  const [wanted] = await read(TEXT);
  expect(wanted.recipe.pages.start.lists[0].fields[0].clean[0].pattern).toBe('\\d+\\[');
  expect(await read(text)).toEqual([wanted]);
});

test('of several in a file, a damaged one is named and the others import', async () => {
  const all = await read(
    `One:\n${TEXT}\nTwo:\n${TEXT.replace('"test"', '"b" "c"')}\nThree: ${TEXT.replace('"test"', '"last"')}`,
  );
  expect(all.map(({ recipe }) => recipe.name)).toEqual(['test', 'last']);
  expect(all[0].notes).toEqual([expect.stringMatching(/sitemap number 2 cannot be imported: it is not valid JSON/)]);
});

test.for([
  [TEXT.slice(0, -20), 'is cut short'],
  [JSON.stringify({ ...SITEMAP, startUrl: 'https://shop.example/[1-5:0]' }), 'a step of 0'],
  [JSON.stringify({ ...SITEMAP, selectors: Array(1001).fill(SITEMAP.selectors[0]) }), 'limit of 1,000'],
])('a sitemap that cannot be used says why: %#', ([text, cause]) => expect(read(text)).rejects.toThrow(cause));

test('selectors that multiply without end are refused quickly', async () => {
  const ids = Array.from({ length: 14 }, (_, i) => `e${i}`);
  await expect(notesOn(ids.map((id) => s('Element', `${id}*`, 'div', `_root ${ids.join(' ')}`)))).rejects.toThrow(
    'limit of 20,000',
  );
});

test.for(['INSERT_URL_HERE', 'https://shop.example/<your id>', ''])('the start “%s” is asked for', async (startUrl) => {
  const [{ recipe }] = await read(JSON.stringify({ ...SITEMAP, startUrl: [startUrl] }));
  expect(recipe.start).toEqual({ ask: startUrl, page: 'start' });
});

test('no password is kept, in a step, an address or a message', async () => {
  const actions = [
    { type: 'textInput', selector: '#user', value: 'hunter1' },
    { type: 'passwordInput', selector: '#p', value: 'hunter2' },
  ];
  const text = JSON.stringify({
    ...SITEMAP,
    startUrl: 'https://a:hunter3@shop.example/',
    websiteStateSetup: { enabled: true, actions },
  });
  const said = JSON.stringify([await read(text), await read(text.replace('"hunter2"', 'hunter2 x')).catch(String)]);
  expect([said.includes('hunter'), said.match(/Log in/g).length]).toEqual([false, 2]);
});

test.for([
  [s('Link', 'x', 'a', '_root', { linkType: 'linkFromMars' }), 'linkFromMars'],
  [s('Text', 'x', 'a', '_root', { multipleType: 'multipleColumns' }), 'multipleColumns'],
  [s('Pagination', 'x', 'a', '_root', { paginationType: 'teleport' }), 'teleport'],
  [s('ElementClick', 'x', 'a', '_root', { clickElementSelector: 'b', clickType: 'twice' }), 'twice'],
  [s('ElementAttribute', 'x', 'a'), 'names none'],
])('an option that cannot be placed is named: %#', async ([selector, word]) => {
  expect((await notesOn([selector, s('Text', 'y', 'b')])).join()).toMatch(new RegExp(`“x”.*${word}`));
});

test('a Sitemap.xml link beside other selectors becomes a second recipe', async () => {
  const selectors = [s('Text', 'a', 'b'), s('SitemapXmlLink', 'map'), s('Text', 'c', 'd', 'map')];
  const all = await read(JSON.stringify({ ...SITEMAP, selectors }));
  expect(all.map(({ recipe }) => [recipe.name, recipe.start.sitemap, recipe.columns])).toEqual([
    ['test', undefined, ['a']],
    ['test – map', 'https://shop.example/', ['c']],
  ]);
});
