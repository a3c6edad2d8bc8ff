import { expect, test } from 'vitest';
import { hasGaps } from '../../../lib/core/model/verdict';
import { convertSitemap } from '../../../lib/recipe-io/web-scraper/convert';
import { selector as s, sitemapOf } from '../../sites/sitemap-parts.js';
import { ORIGIN, runOn } from '../support/memory-run';
import { findingTexts } from '../support/memory-run.js';

/** Returns the header and the rows, with addresses cut down to their paths. A row's error comes last. */
async function run(site, selectors, starts = ['/']) {
  const [{ recipe, notes }] = convertSitemap(
    sitemapOf(
      starts.map((path) => ORIGIN + path),
      selectors,
    ),
  );
  const { rows, asked, run: done } = await runOn(typeof site === 'string' ? { '/': site } : site, recipe);
  const short = (cell) => cell?.replaceAll(ORIGIN, '') ?? null;
  const table = [done.table.columns.slice(0, -3), ...rows.map(({ at, ...row }) => Object.values(row).map(short))];
  return { table, asked, notes, done, recipe };
}
const tableOf = async (...args) => (await run(...args)).table;

const items = (...names) => names.map((name) => `<li><b>${name}</b></li>`).join('');
const links = (kind, ...paths) =>
  paths.map((path) => `<a class="${kind}" rel="nofollow" href="${path}">${path}</a>`).join('');
const ITEMS = (parents) => [s('Element', 'item*', 'li', parents), s('Text', 'name', 'b', 'item')];
const names = (table) => table.slice(1).map((row) => row.join(' '));

test.for([
  [
    'Text has hidden parts and breaks, and no scripts',
    s('Text', 'v', 'p'),
    '<p> a  <i hidden>b</i><br>c<script>d</script>',
    'a b\nc',
  ],
  ['Text adds nothing between blocks', s('Text', 'v', 'div'), '<div><p>a</p><p>b</p></div>', 'ab'],
  [
    'a regex gives its whole match',
    s('Text', 'v', 'p', '_root', { regex: '(\\d+) (left)' }),
    '<p>Only 3 left!',
    '3 left',
  ],
  [
    'a regex sees the markup’s lines',
    s('Text', 'v', 'p', '_root', { regex: '(?<=By: ).*' }),
    '<p>By: Ann\n On: May',
    'Ann',
  ],
  ['a regex without a match', s('Text', 'v', 'p', '_root', { regex: '\\d' }), '<p>None', null],
  ['HTML', s('HTML', 'v', 'p'), '<p>a<script>b</script>', 'a<script>b</script>'],
  ['HTML with a regex', s('HTML', 'v', 'p', '_root', { regex: '<i>.</i>' }), '<p>a<i>b</i>', '<i>b</i>'],
  [
    'an attribute stays relative',
    s('ElementAttribute', 'v', 'a', '_root', { extractAttribute: 'href' }),
    '<a href="x">',
    'x',
  ],
  ['the head is searched', s('Text', 'v', 'head title'), '<title>T</title>', 'T'],
  ['parts match in their own order', s('Text', 'v', '.b, .a'), '<p class=a>A<p class=b>B', 'B'],
  [
    'Grouped, in document order',
    s('Group', 'v', '.b, .a', '_root', { extractAttribute: 'class' }),
    '<p class=a>A<p class=b>B',
    '[{"v":"A","v-class":"a"},{"v":"B","v-class":"b"}]',
  ],
])('%s', async ([, selector, html, value]) => {
  expect(await tableOf(`${html}<h1>H</h1>`.replace('<h1>', '</p><h1>'), [selector, s('Text', 'h', 'h1')])).toEqual([
    ['v', 'h'],
    [value, 'H'],
  ]);
});

test('images, links and an empty group have Web Scraper’s columns, in the order of the selectors', async () => {
  const html = '<li><img src="a.png" srcset="big.png 2x"><a href="/p"> P </a><li><img src="data:," data-src="b.png">';
  const children = [
    s('Link', 'more', 'a', 'item'),
    s('Image', 'photo', 'img', 'item'),
    s('Group', 'tags', 'u', 'item'),
  ];
  expect(await tableOf(html, [...children, s('Element', 'item*', 'li')])).toEqual([
    ['more', 'more-href', 'photo-src', 'tags'],
    ['P', '/p', '/a.png', '[]'],
    [null, null, '/b.png', '[]'],
  ]);
  const newer = children.slice(0, 2).map((each) => ({ ...each, version: 2 }));
  expect((await tableOf(html, [...newer, s('Element', 'item', 'li')])).flat()).toEqual([
    'more',
    'photo',
    '/p',
    '/a.png',
  ]);
});

test('a table is read by its headers', async () => {
  const columns = [
    ['B', 'second', true],
    ['A', 'skipped', false],
    ['C', 'third', 'true'],
    ['Z', 'absent', true],
  ].map(([header, name, extract]) => ({ header, name, extract }));
  const html = `<table><thead><tr><th>A<th> B <th>C<tbody><tr><td>1<td>2<td>3<tr><td>4<td>5</table>
    <table><thead><tr><th>B<th>B<tbody><tr><td>6<td>7</table><div><p><i>C</i><i>B</i><p><i>8</i><i>9</i></div>`;
  const table = (id, css, more) => tableOf(html, [s('Table', id, css, '_root', { columns, ...more })]);
  const header = ['second', 'third', 'absent'];
  expect(await table('t*', 'table')).toEqual([header, ['2', '3', null], ['5', null, null], ['7', null, null]]);
  expect(await table('t', 'table')).toEqual([header, ['2', '3', null]]);
  const own = { tableHeaderRowSelector: 'p:first', tableDataRowSelector: 'p:gt(0)' };
  expect(await table('t*', 'div', own)).toEqual([header, ['9', '8', null]]);
});

test('sibling multiples stack, and each row has the shared values', async () => {
  const selectors = [
    s('Text', 'title*', 'b'),
    s('Text', 'shop', 'h1'),
    s('Text', 'price*', 'i'),
    s('Text', 'none*', 'u'),
  ];
  expect((await tableOf('<h1>S</h1><b>a</b><b>b</b><i>1</i>', selectors)).slice(1)).toEqual([
    ['a', 'S', null, null],
    ['b', 'S', null, null],
    [null, 'S', '1', null],
  ]);
  expect((await tableOf('<h1>S</h1>', selectors)).slice(1)).toEqual([[null, 'S', null, null]]);
});

test('a single Element is its first match, and one that misses gives nothing from elsewhere', async () => {
  const html =
    '<h1>H</h1><div class=a><b>1</b></div><div class=b>Two<b>2</b></div><i>beside</i><div class=b><u>3</u></div>';
  const selectors = [
    s('Element', 'box', '.b, .a'),
    ...['b', 'u', '_parent_', '+ i', 'div b'].map((css) => s('Text', css, css, 'box')),
    s('Element', 'gone', 'nav'),
    s('Text', 'h', 'h1', 'gone'),
  ];
  expect((await tableOf(html, selectors)).slice(1)).toEqual([['2', null, 'Two2', 'beside', null, null]]);
});

test('a single Element’s values go only to its own branch, and a limit keeps the first items', async () => {
  const selectors = [
    s('Element', 'box', 'div'),
    s('Text', 'head', 'h2', 'box'),
    s('Text', 'tag*', 'i', 'box'),
    s('Element', 'item*', 'li', '_root', { elementLimit: 1 }),
    s('Text', 'name', 'b', 'item'),
  ];
  expect((await tableOf(`<div><h2>H</h2><i>x</i></div>${items('a', 'b')}`, selectors)).slice(1)).toEqual([
    ['H', 'x', null],
    [null, null, 'a'],
  ]);
});

test('no row is lost behind a link that repeats, fails, is missing or finds nothing', async () => {
  const item = (name, path) => `<li><b>${name}</b>${path ? `<a href="${path}">see</a>` : ''}`;
  const site = {
    '/': item('a', '/1') + item('b', '/1#x') + item('c') + item('d', '/gone') + item('e', '/2'),
    '/1': '<i>x</i><i>y</i>',
    '/2': '<p>',
  };
  const { table, asked } = await run(site, [...ITEMS(), s('Link', 'to', 'a', 'item'), s('Text', 'tag*', 'i', 'to')]);
  expect(table).toEqual([
    ['name', 'to', 'to-href', 'tag'],
    ['a', 'see', '/1', 'x'],
    ['a', 'see', '/1', 'y'],
    ['b', 'see', '/1#x', 'x'],
    ['b', 'see', '/1#x', 'y'],
    ['c', null, null, null, 'No link to “to” was found'],
    ['d', 'see', '/gone', null, 'HTTP 404: /gone'],
    ['e', 'see', '/2', null],
  ]);
  expect(asked.length).toBe(4);
});

test('under several parents, the deeper value wins unless it is empty', async () => {
  const site = { '/': `<h1>List</h1>${links('p', '/1', '/2')}`, '/1': '<h1>One</h1>', '/2': '<p>' };
  const table = await tableOf(site, [s('Link', 'p*', 'a'), s('Text', 'title', 'h1', '_root p')]);
  expect(names(table)).toEqual(['/1 /1 One', '/2 /2 List']);
});

test.for([
  ['linkFromInnerText', '<i>https://shop.example/1</i>'],
  ['linkFromAttributes', '<i class="x/y" data-url="/1">go</i>'],
  ['linkFromInlineScript', `<i onclick="track('a');location.href='/1'">go</i>`],
])('a link of the type %s', async ([linkType, html]) => {
  const table = await tableOf({ '/': html, '/1': '<h1>One</h1>' }, [
    s('Link', 'l', 'i', '_root', { linkType }),
    s('Text', 'h', 'h1', 'l'),
  ]);
  expect(table[1].slice(1)).toEqual(['/1', 'One']);
});

const PAGER = {
  '/': ['a', '/?p=1', '/?p=2', '/?p=3'],
  '/?p=1': ['a', '/?p=2'],
  '/?p=2': ['b', '/', '/?p=3'],
  '/?p=3': ['c', '/?p=4'],
  '/?p=4': ['d', '/?p=3'],
};
const paged = (path) =>
  PAGER[path] && `<h1>Of ${PAGER[path][0]}</h1>${items(PAGER[path][0])}${links('page', ...PAGER[path].slice(1))}`;

test.for([
  ['a link that is its own parent', [...ITEMS('_root page'), s('Link', 'page*', '.page', '_root page')]],
  ['a Pagination', [...ITEMS('page'), s('Pagination', 'page', '.page', '_root page', { paginationType: 'auto' })]],
  [
    'a Pagination beside the items',
    [...ITEMS('_root page'), s('Pagination', 'page', '.page', '_root page', { paginationType: 'linkFromHref' })],
  ],
  ['a link under which alone the items are', [...ITEMS('page'), s('Link', 'page*', '.page', '_root page')]],
  [
    'a loop through an Element',
    [s('Element', 'all', 'body', '_root page'), ...ITEMS('all'), s('Link', 'page*', '.page', 'all')],
  ],
  ['a single link', [...ITEMS('_root page'), s('Link', 'page', '.page:last', '_root page')]],
])('%s gives each page once, and no columns', async ([name, selectors]) => {
  const { table, done } = await run(paged, selectors);
  expect(table.flat()).toEqual(['name', ...(name === 'a single link' ? 'acd' : 'abcd')]);
  expect([hasGaps(done), done.table.paging.merged]).toEqual([false, undefined]);
});

test('later pages inherit what only the first one reads, and it is not read twice', async () => {
  const table = await tableOf(paged, [
    s('Text', 'h', 'h1'),
    ...ITEMS('_root page'),
    s('Link', 'page*', '.page', '_root page'),
  ]);
  expect(names(table)).toEqual(['Of a a', 'Of a b', 'Of a c', 'Of a d']);
});

test('a pager that is not its own parent does not double the page that it is on', async () => {
  const site = { '/': items('a') + links('page', '/', '/2'), '/2': items('b') };
  const table = await tableOf(site, [...ITEMS('_root page'), s('Link', 'page*', '.page')]);
  expect(names(table)).toEqual(['a  ', 'b /2 /2']);
});

test('a list beside a Pagination is read on the first page only', async () => {
  const table = await tableOf(paged, [
    s('Text', 'h*', 'h1'),
    ...ITEMS('page'),
    s('Pagination', 'page', '.page', '_root page'),
  ]);
  expect(names(table)).toEqual(['Of a ', ' a', ' b', ' c', ' d']);
});

test('a pager goes on past a page that fails, and an endless one ends', async () => {
  const selectors = [...ITEMS('_root page'), s('Link', 'page*', '.page', '_root page')];
  const failing = await tableOf((path) => (path === '/?p=2' ? undefined : paged(path)), selectors);
  expect(names(failing)).toEqual(['a', ' HTTP 404: /?p=2', 'c', 'd']);
  const endless = await run(
    (path) => items(`n${Math.min(2, Number(path.slice(1)))}`) + links('page', `/${Number(path.slice(1)) + 1}`),
    selectors,
  );
  expect([names(endless.table), endless.asked.length]).toEqual([['n0', 'n1', 'n2'], 13]);
});

test('each category keeps its own pages, also where its pager links to the others', async () => {
  const menu = links('page', '/x', '/y');
  const site = {
    '/': links('cat', '/x', '/y'),
    '/x': items('a') + menu + links('page', '/x2'),
    '/x2': items('b'),
    '/y': items('c') + menu,
  };
  const table = await tableOf(site, [
    s('Link', 'cat*', '.cat'),
    ...ITEMS('cat page'),
    s('Link', 'page*', '.page', 'cat page'),
  ]);
  expect(names(table)).toEqual(['/x /x a', '/x /x b', '/y /y c']);
});

test('in a loop with only shared fields, every page keeps its row', async () => {
  const site = {
    '/': '<h1>One</h1><i>by Ann</i><a href="/2">',
    '/2': '<h1>Two</h1><a href="/3">',
    '/3': '<h1>Three</h1>',
  };
  const selectors = [
    s('Text', 'h', 'h1', '_root next'),
    s('Text', 'by', 'i', '_root next'),
    s('Link', 'next', 'a', '_root next'),
  ];
  expect((await tableOf(site, selectors)).slice(1)).toEqual([
    ['One', 'by Ann'],
    ['Two', null],
    ['Three', null],
  ]);
});

test('a longer loop navigates, and its hubs give no rows', async () => {
  const to = (path) => `<a href="${path}">go</a>`;
  const site = {
    '/': `<nav>${to('/a')}</nav>`,
    '/a': `${items('a')}<p>${to('/hub')}`,
    '/hub': `<nav>${to('/a')}${to('/b')}</nav>`,
    '/b': items('b'),
  };
  const table = await tableOf(site, [
    s('Link', 'cat*', 'nav a', '_root sub'),
    s('Link', 'sub*', 'p a', 'cat'),
    ...ITEMS('cat'),
  ]);
  expect(table.flat()).toEqual(['name', 'a', 'b']);
});

test('a page that only leads back into a loop gives no row', async () => {
  const site = {
    '/': '<nav><a href="/a"></a></nav>',
    '/a': `${items('a')}<p><a href="/hub"></a>`,
    '/hub': '<i><a href="/b"></a></i>',
    '/b': items('b'),
  };
  const selectors = [
    s('Link', 'cat*', 'nav a'),
    s('Link', 'sub*', 'p a', 'cat back'),
    s('Link', 'back*', 'i a', 'sub'),
    ...ITEMS('cat back'),
  ];
  expect((await tableOf(site, selectors)).map((row) => row.at(-1))).toEqual(['name', 'a', 'b']);
});

test('an Element that lies in itself', async () => {
  const html = '<div><b>a</b><div><b>b</b><div><b>c</b></div></div></div>';
  const selectors = [s('Element', 'post*', 'body > div, > div', '_root post'), s('Text', 'text*', '> b', 'post')];
  expect((await tableOf(html, selectors)).flat().sort()).toEqual(['a', 'b', 'c', 'text']);
});

test('Sitemap.xml links are filtered by regex and priority, through an index', async () => {
  const entry = (path, priority) =>
    `<url><loc>${ORIGIN}${path}</loc>${priority ? `<priority>${priority}</priority>` : ''}</url>`;
  const files = {
    '/index.xml': `<sitemapindex><sitemap><loc>${ORIGIN}/a.xml</loc></sitemap></sitemapindex>`,
    '/a.xml': `<urlset>${entry('/p/1', 0.8)}${entry('/p/2', 0.2)}${entry('/blog/3', 1)}</urlset>`,
    '/b.xml': `<urlset>${entry('/p/4')}</urlset>`,
  };
  const options = {
    sitemapXmlUrls: [`${ORIGIN}/index.xml`, `${ORIGIN}/b.xml`],
    sitemapXmlUrlRegex: '/p/\\d',
    sitemapXmlMinimumPriority: '0.5',
  };
  const site = (path) => (files[path] ? { text: files[path], mime: 'text/xml' } : `<h1>${path}</h1>`);
  const table = await tableOf(site, [
    s('SitemapXmlLink', 'map', undefined, '_root', options),
    s('Text', 'h', 'h1', 'map'),
  ]);
  expect(table.flat()).toEqual(['h', '/p/1', '/p/4']);
});

test('ranges come in order, padded as Web Scraper pads them', async () => {
  const { table } = await run(
    (path) => `<h1>${path}</h1>`,
    [s('Text', 'h', 'h1')],
    ['/[08-10:2]', '/x[09-100:91]', '/[1-2]/[1-2]', '/[3-1]'],
  );
  expect(table.flat()).toEqual(['h', '/08', '/10', '/x9', '/x100', '/1/%5B1-2%5D', '/2/%5B1-2%5D']);
});

test('what cannot run is named, and keeps its column', async () => {
  const { table, notes, done } = await run('<h1>H</h1><p>1<p>2', [
    s('Text', 'orphan', 'h1', 'gone'),
    s('Text', 'h', 'h1', '_root', { regex: '(' }),
    s('Text', 'h', 'p'),
    s('Text', 'empty', ''),
    s('Text', 'bad', 'p:nope'),
    s('Magic', 'magic', 'p'),
  ]);
  expect(table).toEqual([
    ['orphan', 'h', 'empty', 'bad'],
    [null, 'H', null, null],
  ]);
  expect(notes.map((note) => note.split(/[,.] /)[0]).sort()).toEqual([
    '“bad” finds nothing',
    '“empty” finds nothing',
    '“h” is there twice',
    '“h” keeps its whole text',
    '“magic” is left out',
    '“orphan” never runs',
  ]);
  expect(findingTexts(done)).toEqual(['“empty” is empty in every row.', '“bad” is empty in every row.']);
});
