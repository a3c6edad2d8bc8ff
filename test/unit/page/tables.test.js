import { describe, expect, test } from 'vitest';
import { detect, listForItems } from '../../../lib/page/detect/detect';
import { cellTextOf } from '../../../lib/page/dom/footnotes';
import { proposePick } from '../../../lib/page/propose/propose-pick';
import { pairsIn } from '../../../lib/page/values/pairs';
import { each } from '../../sites/html';
import { ORIGIN, recipeOf, runOn } from '../support/memory-run';
import { findingTexts } from '../support/memory-run.js';
import { parsed } from '../support/parsed';

const tr = (tag, ...cells) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
const rowsOf = async (site, page, more) =>
  (await runOn(typeof site === 'string' ? { '/': site } : site, recipeOf({ page }, more))).rows.map(
    ({ at, ...row }) => row,
  );
const click = (html, selector, more) => {
  const document = parsed(html);
  return proposePick(document.querySelector(selector), {
    document,
    url: `${ORIGIN}/`,
    page: {},
    aim: { at: 'column' },
    columnNames: [],
    pageTypeNames: [],
    ...more,
  });
};

describe('a click on a header takes the whole table', () => {
  test('with two header rows, spans, a header that comes again, a line across and a sum', async () => {
    const html = `<table><caption>Votes</caption><thead><tr><th rowspan="2">Area</th><th rowspan="2">Town</th><th colspan="2">Votes<sup>[a]</sup></th><th rowspan="2">Land</th></tr>
      ${tr('th', 'Yes', 'Nay')}</thead><tbody><tr><td rowspan="2">North</td><th>Ash</th><td>1</td><td>2</td><td>UK</td></tr><tr><th>Oak</th><td colspan="2">3</td><td>UK</td></tr>
      <tr><td colspan="5">Late results</td></tr>${tr('th', 'Area', 'Town', 'Yes', 'Nay', 'Land')}<tr><td>South</td><th>Elm</th><td></td><td>4</td><td>UK</td></tr></tbody>
      <tfoot>${tr('td', 'Sum', '', '4', '9', '')}</tfoot></table>`;
    const { edit, label } = click(html, 'caption');
    expect(label).toBe('The whole table, 3 rows and 5 columns');
    expect(await rowsOf(html, edit.page)).toEqual([
      { Area: 'North', Town: 'Ash', 'Votes Yes': 1, 'Votes Nay': 2, Land: 'UK' },
      { Area: 'North', Town: 'Oak', 'Votes Yes': 3, 'Votes Nay': 3, Land: 'UK' },
      { Area: 'South', Town: 'Elm', 'Votes Yes': null, 'Votes Nay': 4, Land: 'UK' },
    ]);
  });

  test('whose header is of plain cells, with no thead', async () => {
    const html = `<table>${tr('td', 'Land', '2025', '2026')}${tr('td', 'Peru', '1.5', '7')}${tr('td', 'Chad', '2.5', '8')}</table>`;
    expect(await rowsOf(html, click(html, 'td').edit.page)).toEqual([
      { Land: 'Peru', 2025: 1.5, 2026: 7 },
      { Land: 'Chad', 2025: 2.5, 2026: 8 },
    ]);
  });

  const across = (text) => `<tr><td colspan="2">${text}</td></tr>`;
  test.each([
    [
      'lines that head its rows',
      across('North') + tr('td', 'Ash', 'a') + across('South') + tr('td', 'Ash', 'b'),
      [
        { Name: 'Ash', Goals: 'a', group: 'North' },
        { Name: 'Ash', Goals: 'b', group: 'South' },
      ],
    ],
    [
      'lines that follow them',
      tr('td', 'Ash', 'a') + across('First') + tr('td', 'Oak', 'b') + tr('td', 'Elm', 'c') + across('Last'),
      [
        ['Ash', 'a', 'First'],
        ['Oak', 'b', null],
        ['Elm', 'c', 'Last'],
      ].map(([Name, Goals, note]) => ({ Name, Goals, note })),
    ],
    [
      'another header further down',
      `${tr('td', 'Ash', 'a').repeat(4)}${tr('th', 'Name', 'Saves')}${tr('td', 'Oak', 'b')}`,
      [...Array(4).fill({ Name: 'Ash', Goals: 'a', Saves: null }), { Name: 'Oak', Goals: null, Saves: 'b' }],
    ],
    [
      'another header right away',
      `${tr('td', 'Ash', 'a')}${tr('th', 'Name', 'Saves')}${tr('td', 'Oak', 'b')}`,
      [
        { Name: 'Ash', Goals: 'a', Saves: null },
        { Name: 'Oak', Goals: null, Saves: 'b' },
      ],
    ],
    [
      'ticks, and a row of filters',
      tr('th', '<input>', '<select><option>All</select>') +
        tr('td', 'Ash', '<img src="y.png" alt="Yes">') +
        tr('td', 'Oak', '<img src="n.png" alt="No">'),
      [
        { Name: 'Ash', Goals: 'Yes' },
        { Name: 'Oak', Goals: 'No' },
      ],
    ],
  ])('with %s', async (_, body, rows) => {
    const html = `<table>${tr('th', 'Name', 'Goals')}${body}</table>`;
    expect(await rowsOf(html, click(html, 'th').edit.page)).toEqual(rows);
  });

  test('with all of its forty columns, and those of one name apart', () => {
    const names = Array.from({ length: 40 }, (_, i) => (i < 2 ? 'Same' : `Week ${i}`));
    const html = `<table>${tr('th', ...names)}${each([1, 2, 3], () => tr('td', ...names.map(() => 'x')))}</table>`;
    expect(click(html, 'th').edit.page.lists[0].fields.map(({ name }) => name)).toEqual(names.with(1, 'Same 2'));
  });

  test('and its values stay under their headers on a page that has other columns', async () => {
    const first = `<table>${tr('th', 'Name', 'Size (cm)', 'Say "hi"')}${tr('td', 'A', 'S', 'a')}${tr('td', 'B', 'M', 'b')}</table>`;
    const second = `<table>${tr('th', 'Code', 'Say "hi"', 'Name')}${tr('td', 'x', 'c', 'C')}</table>`;
    const rows = await rowsOf({ '/': first, '/2': second }, click(first, 'th').edit.page, { urls: ['/', '/2'] });
    expect(rows.slice(1)).toEqual([
      { Name: 'B', 'Size (cm)': 'M', 'Say "hi"': 'b' },
      { Name: 'C', 'Size (cm)': null, 'Say "hi"': 'c' },
    ]);
  });
});

test('every table of a page is offered, also one without a header', async () => {
  const table = (n) =>
    `<table class="wiki">${n ? tr('th', 'Name', 'Count', 'Note') : ''}${each([1, 2, 3], (i) => tr('td', `Row ${n} ${i}`, i, 'same'))}</table>`;
  const html = `<h1>Tables</h1>${each([0, 1, 2, 3, 4, 5], table)}`;
  const { lists } = detect(parsed(html), ORIGIN);
  const tables = await Promise.all(lists.map((items) => rowsOf(html, { lists: [listForItems(items, ORIGIN)] })));
  expect(tables).toContainEqual([1, 2, 3].map((i) => ({ Name: `Row 5 ${i}`, Count: i, Note: 'same' })));
  expect(tables).toContainEqual(
    [1, 2, 3].map((i) => ({ 'column 1': `Row 0 ${i}`, 'column 2': i, 'column 3': 'same' })),
  );
});

test.each([
  ['1,234<sup class="reference"><a href="#cite-1">[12]</a></sup>', '', '1,234'],
  ['Peru<a href="#n"><sup>b</sup></a><sup>[citation needed]</sup>', '', 'Peru'],
  ['1,234<sup>1</sup>', '<p>1 An estimate</p>', '1,234'],
  ['55<sup>1,2</sup>', '<ol><li>One</li><li>Two</li></ol>', '55'],
  ['55<sup>a</sup>', '<p><sup>a</sup>Rounded</p>', '55'],
  ['12[3]†', '', '12'],
  ['12*', '<p>* Provisional</p>', '12'],
  ['Peru[a]', '<p>[a] With islands</p>', 'Peru'],
  ['<span class="sortkey">001</span>15', '', '15'],
  ['4*', '', '4*'],
  ['list[1]', '', 'list[1]'],
  ['10<sup>3</sup>', '', '10³'],
  ['40 m<sup>2</sup>', '<p>2. Another note</p>', '40 m²'],
  ['1<sup>st</sup>', '', '1st'],
  ['$12<sup>99</sup>', '', '$12.99'],
  ['<a href="#peru">Peru</a>', '', 'Peru'],
])('the cell %s', (cell, notes, text) =>
  expect(cellTextOf(parsed(`<table>${tr('td', cell)}</table>${notes}`).querySelector('td'))).toBe(text),
);

describe('labels and values', () => {
  test.each([
    '<table><tr><th colspan="2">General</th></tr><tr><th>Size:</th><td>S<sup>[1]</sup></td></tr><tr><td>Colour</td><td>:</td><td>Red</td></tr></table>',
    '<table><thead><tr><td>Feature</td><td>Value</td></tr></thead><tr><th>Size</th><td>S</td><th>Colour</th><td>Red</td></tr></table>',
    '<table><tr><th rowspan="2">Body</th><td>Size</td><td>S</td></tr><tr><td>Colour</td><td><img alt="Red"></td></tr></table>',
    '<dl><dt>Size</dt><dd>S</dd><div><dt>Colour</dt><dd>Red</dd></div><dt>Empty</dt><dd></dd><div hidden><dt>A</dt><dd>b</dd></div></dl>',
    '<ul><li><b>Size:</b> S</li><li>Colour: Red</li></ul>',
    '<div><div><span>Size</span><span>S</span></div><div><div>Colour</div><div>Red</div></div></div>',
    '<div><h3>Details</h3><p><b>Size</b>: S<br><b>Colour</b>: Red</p></div>',
  ])('%s', (html) => expect(pairsIn(parsed(html).body.firstElementChild)).toEqual(['Size\tS', 'Colour\tRed']));

  test('a value without a label goes on from the one above', () => {
    const table = parsed(`<table>${tr('td', 'Bands', 'GSM')}${tr('td', '&nbsp;', 'CDMA')}</table>`).querySelector(
      'table',
    );
    expect(pairsIn(table)).toEqual(['Bands\tGSM', 'Bands\tCDMA']);
  });

  const specs = (pairs) =>
    `<h1>Thing</h1>${each(pairs, (some) => `<dl class="specs">${each(Object.entries(some), ([label, value]) => `<dt>${label}</dt><dd>${value}</dd>`)}</dl>`)}`;
  const site = {
    '/1': specs([
      { Size: 'S', title: 'Thing' },
      { Colour: 'Red', size: 'Small' },
    ]),
    '/2': specs([{ 'COLOUR:': 'Blue', _url: 'x', constructor: 'y' }]),
    '/3': '<h1>Bare</h1>',
  };

  test('a click on a label gives each label of every page a column, and none takes another column’s place', async () => {
    const page = { fields: [{ name: 'title', selector: 'h1' }] };
    const { edit } = click(site['/1'], 'dt', { page, isDetailPage: true });
    const { rows, run } = await runOn(site, recipeOf({ page: edit.page }, { urls: ['/[1-3]'] }));
    expect(run.table.columns.slice(0, -3)).toEqual(['title', 'Size', 'Colour', '_url (specification)', 'constructor']);
    expect(rows.map(Object.values)).toEqual([
      ['Thing', 'S\nSmall', 'Red', null, null, '/1'],
      ['Thing', null, 'Blue', 'x', 'y', '/2'],
      ['Bare', null, null, null, null, '/3'],
    ]);
    expect(findingTexts(run)).toEqual([]);
  });

  test('labels past the thousandth stay together in one column', async () => {
    const html = specs([Object.fromEntries(Array.from({ length: 1002 }, (_, i) => [`L${i}`, 'v']))]);
    const [row] = await rowsOf(html, { fields: [{ name: 'more', selector: 'dl', read: 'pairs' }] });
    expect([Object.keys(row).length, row.more]).toEqual([1001, ['L1000: v', 'L1001: v']]);
  });
});
