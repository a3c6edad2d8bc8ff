import { expect, test } from 'vitest';
import { buildDataTrees } from '../../../lib/page/data-tree/build-trees';
import { applyTreeSelection, toTreeSelection } from '../../../lib/page/data-tree/tree-selection';
import { parseDataSource, sniffFormat } from '../../../lib/page/formats/source';
import { detectAndExtract } from '../../../lib/page/parse/detect-source';
import { validateRecipe } from '../../../lib/recipe-io/validate/parse';
import { detectedRecipe } from '../../../lib/runtime/cli-page/detected-recipe';

async function offered(data, url = 'https://api.example/items') {
  const text = typeof data === 'string' ? data : JSON.stringify(data);
  const found = await detectedRecipe(
    detectAndExtract(parseDataSource(text, sniffFormat(text)), sniffFormat(text), url),
    url,
  );
  return { ...found, page: validateRecipe(found.recipe).pages.start };
}
const two = [1, 2].map((id) => ({ id, name: `N${id}` }));
const TWO = [1, 2].map((id) => ({ id: String(id), name: `N${id}` }));

test.each([
  ['a bare list', two, TWO],
  ['a list beside smaller ones', { links: [{ to: 'a' }], data: { rows: two } }, TWO],
  ['wrapped items', { edges: two.map((node) => ({ node })) }, TWO],
  ['an object by ids', { byId: { a1: two[0], a2: two[1] } }, TWO],
  [
    'text that speaks of tags',
    [{ t: 'Use List<String> if a<b' }, { t: 'Fix <br>\nand </p>' }],
    [{ t: 'Use List<String> if a<b' }, { t: 'Fix <br>\nand </p>' }],
  ],
  ['data before what it includes', { data: two, included: Array(9).fill({ id: 1, a: 2, b: 3 }) }, TWO],
  ['a note and then a list', [{ page: 1 }, two], TWO],
  [
    'lists under a header',
    [
      ['id', 'name'],
      ['1', 'N1'],
      ['2', 'N2'],
    ],
    TWO,
  ],
  [
    'days that each hold rates',
    '<r><d day="1"><c v="a" w="1"/><c v="b" w="2"/></d><d day="2"><c v="c" w="3"/></d></r>',
    [
      ['1', 'a', '1'],
      ['1', 'b', '2'],
      ['2', 'c', '3'],
    ].map(([day, v, w]) => ({ day, v, w })),
  ],
  [
    'a shop’s feed',
    '<rss xmlns:g="urn:g"><channel><item><g:id>1</g:id><g:title>A</g:title></item></channel></rss>',
    [{ 'g:id': '1', 'g:title': 'A' }],
  ],
  ['one thing', two[0], [TWO[0]]],
  [
    'lists of values',
    [
      [1, 'a'],
      [2, 'b'],
    ],
    [
      { 'value 1': '1', 'value 2': 'a' },
      { 'value 1': '2', 'value 2': 'b' },
    ],
  ],
  ['plain values', [5, 6], [{ data: '5' }, { data: '6' }]],
  [
    'odd keys',
    [{ "it's": 1, 'a"b\\': 2, _url: 3, größe: 4, $: 5, 'a ] $.b': 6 }],
    [{ "it's": '1', 'a"b\\': '2', '_url 2': '3', größe: '4', $: '5', 'a ] $.b': '6' }],
  ],
  [
    'a key that only a later item has',
    [{ a: 1 }, { a: 2, b: { c: ['x', 'y'] } }],
    [
      { a: '1', 'b c': null },
      { a: '2', 'b c': ['x', 'y'] },
    ],
  ],
  [
    'items with lists of their own',
    [1, 2].map((id) => ({ id, a: 'x', b: 'y', sizes: [1, 2, 3].map((n) => ({ n, a: 1, b: 2, c: 3 })) })),
    ['1', '2'].map((id) => ({ id, a: 'x', b: 'y' })),
  ],
  [
    'CSV without a header',
    '1,a\n2,b',
    [
      { 'column 1': '1', 'column 2': 'a' },
      { 'column 1': '2', 'column 2': 'b' },
    ],
  ],
  [
    'XML',
    '<r xmlns="urn:a" xmlns:g="urn:g"><p id="1"><g:name>N1</g:name></p><p id="2"><g:name>N2</g:name></p></r>',
    TWO.map(({ id, name }) => ({ id, 'g:name': name })),
  ],
  [
    'an Atom feed of one entry',
    `<feed xmlns="http://www.w3.org/2005/Atom"><title>F</title><link href="/" /><entry><title>A &lt;b&gt; tag</title><link rel="edit" href="/edit"/><link href="/a"/>
    <author><name>Desk</name></author><category term="x"/><category term="y"/><summary type="html">&lt;p&gt;Hi&lt;/p&gt;</summary></entry></feed>`,
    [{ title: 'A <b> tag', link: 'https://api.example/a', author: 'Desk', summary: 'Hi', categories: ['x', 'y'] }],
  ],
])('the table that is offered for %s', async (_, data, rows) => expect((await offered(data)).rows).toEqual(rows));

test.each([
  [{ items: two, links: { prev: '/0', next: '/items?p=2' } }, '', 'https://api.example/items?p=2'],
  [{ items: two, nextPageToken: 'abc' }, '', 'https://api.example/items?pageToken=abc'],
  [{ items: two, next_cursor: 'abc' }, '?token=key', 'https://api.example/items?token=key&cursor=abc'],
  [{ data: two, has_more: true }, '', 'https://api.example/items?page=2'],
  [
    { data: two.map((item) => ({ ...item, id: `it_${item.id}` })), has_more: true },
    '',
    'https://api.example/items?starting_after=it_2',
  ],
  [{ items: two }, '?page=0', 'https://api.example/items?page=1'],
  [{ items: two, skip: 0 }, '', 'https://api.example/items?skip=2'],
  [{ items: two, access_token: 'abc' }, '', null],
])('its paging %#', async (data, query, next) =>
  expect((await offered(data, `https://api.example/items${query}`)).next).toBe(next),
);

test('ids stay text, and amounts are numbers', async () => {
  const { page } = await offered([{ id: 1, userId: 2, paid: 3, price: 1.299 }]);
  expect(page.lists[0].fields.map(({ type }) => type)).toEqual([undefined, undefined, 'number', 'number']);
});

test('a pick outside the rows goes into the list that it shares with them', () => {
  const trees = buildDataTrees(
    parseDataSource('{"shop":"S","items":[{"name":"A","tags":["x"],"sizes":[{"s":1}]}]}', 'json'),
  );
  const fields = ['$.shop', '$.items[*].name', '$.items[*].tags[*]', '$.items[*].sizes[*].s'].map((selector, i) => ({
    name: `c${i}`,
    selector,
  }));
  const page = applyTreeSelection({}, { rows: '$.items[*].sizes[*]', fields, links: [] }, trees);
  expect(page).toEqual({
    fields: [fields[0]],
    lists: [
      {
        selector: '$.items[*]',
        fields: [
          { name: 'c1', selector: '$.name' },
          { name: 'c2', selector: '$.tags[*]', all: true },
        ],
        lists: [{ selector: '$.sizes[*]', fields: [{ name: 'c3', selector: '$.s' }] }],
      },
    ],
  });
  expect(applyTreeSelection(page, toTreeSelection(page), trees)).toEqual(page);
});

test('years stay where the CSV file has them', async () => {
  const { page } = await offered('Land,2025,2026\nPeru,1.5,2.5');
  expect(page.lists[0].fields.map(({ name }) => name)).toEqual(['Land', '2025', '2026']);
});
