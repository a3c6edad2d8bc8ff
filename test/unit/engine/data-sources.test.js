import { describe, expect, test } from 'vitest';
import { lostPages } from '../../../lib/core/model/gaps';
import { hasGaps } from '../../../lib/core/model/verdict';
import { whyStopped } from '../../../lib/data/report/why-stopped';
import { validateRecipe } from '../../../lib/recipe-io/validate/parse';
import { recipeOf, runOn } from '../support/memory-run';

const json = (value) => ({ text: typeof value === 'string' ? value : JSON.stringify(value), mime: 'application/json' });
const xml = (text) => ({ text, mime: 'application/xml' });
const csv = (text) => ({ text, mime: 'text/csv' });
const fields = (paths) => Object.entries(paths).map(([name, selector]) => ({ name, selector }));
const items = (more) => ({ lists: [{ selector: '$.items[*]', fields: fields({ id: '$.id' }) }], ...more });
const ids = (...list) => list.map((id) => ({ id }));
const own = (rows) => rows.map(({ at, ...row }) => row);
const rowsOf = async (answer, page) => own((await runOn({ '/': answer }, recipeOf({ page }))).rows);

describe('JSON', () => {
  test('ids above 2^53 keep their digits, also in a built address', async () => {
    const page = items();
    page.lists[0].links = [{ selector: '$.id', address: '/item/{}', to: 'item' }];
    const site = (path) =>
      path === '/'
        ? json('{"items":[{"id":9007199254740993},{"id":12345678901234567890123},{"id":7}]}')
        : json({ path });
    const { rows } = await runOn(site, recipeOf({ page, item: { fields: fields({ path: '$.path' }) } }));
    expect(own(rows)).toEqual(
      ['9007199254740993', '12345678901234567890123', '7'].map((id) => ({ id, path: `/item/${id}` })),
    );
  });

  test('a number means the same in a page of any language', async () => {
    const html = '<html lang="de"><script id="d" type="application/json">{"price":1.299,"shown":"1.299 €"}</script>';
    const typed = fields({ price: '#d $.price', shown: '#d $.shown' }).map((field) => ({ ...field, type: 'number' }));
    expect(await rowsOf(html, { fields: typed })).toEqual([{ price: 1.299, shown: 1299 }]);
  });

  test('each kind of value, and lists inside items', async () => {
    const data = {
      shop: 'A',
      items: [
        {
          ok: false,
          n: 0,
          no: null,
          tags: ['x', 'y'],
          at: { a: 1 },
          body: '<p>Hi &amp; bye</p>',
          sizes: [{ s: 'S' }, { s: 'M' }],
        },
      ],
    };
    const list = {
      selector: '$.items[?@.n == 0]',
      fields: [
        ...fields({ ok: '$.ok', n: '$.n', no: '$.no', place: '$.at' }),
        { name: 'tags', selector: '$.tags[*]', all: true },
        { name: 'body', selector: '$.body', read: 'plain' },
      ],
      lists: [{ selector: '$.sizes[*]', fields: fields({ size: '$.s' }) }],
    };
    const shared = { shop: 'A', ok: 'false', n: '0', no: null, place: '{"a":1}', tags: ['x', 'y'], body: 'Hi & bye' };
    expect(await rowsOf(json(data), { fields: fields({ shop: '$.shop' }), lists: [list] })).toEqual([
      { ...shared, size: 'S' },
      { ...shared, size: 'M' },
    ]);
  });

  test.each([
    [
      'a script of JSON',
      '<script id="__NEXT_DATA__" type="application/json">{"items":[{"id":1}]}</script>',
      '#__NEXT_DATA__',
    ],
    ['an assignment', '<script>window["state"] = {"items":[{"id":1}]};</script>', 'script:contains("state")'],
    ['an attribute', '<div data-page="{&quot;items&quot;:[{&quot;id&quot;:1}]}"></div>', '//div/@data-page'],
  ])('data in a page: %s', async (_, html, holder) => {
    const page = {
      fields: fields({ title: 'h1' }),
      lists: [{ selector: `${holder} $.items[*]`, fields: fields({ id: '$.id' }) }],
    };
    expect(await rowsOf(`<h1>T</h1>${html}`, page)).toEqual([{ title: 'T', id: '1' }]);
  });

  const paged = async (site, next, urls) => {
    const { rows, asked, run, recipe } = await runOn(site, recipeOf({ page: items({ next }) }, { urls }));
    return {
      ids: rows.map(({ id, error }) => error ?? id).join(),
      asked,
      gaps: hasGaps(run),
      why: whyStopped(run, recipe),
    };
  };

  test('paging by a next address', async () => {
    const site = { '/': json({ items: ids(1), next: '?p=2' }), '/?p=2': json({ items: ids(2), next: false }) };
    expect(await paged(site, { selector: '$.next' })).toMatchObject({
      ids: '1,2',
      gaps: false,
      why: 'Ended: no Next on page 2.',
    });
  });

  test('a cursor stays one value, leaves the other parameters as they are, and may pass an empty page', async () => {
    const site = {
      '/?q=a+b,c': json({ items: ids(1), cursor: 'x&y=/#' }),
      '/?q=a+b,c&after=x%26y%3D%2F%23': json({ items: [], cursor: 5 }),
      '/?q=a+b,c&after=5': json({ items: ids(2), cursor: '' }),
    };
    expect(await paged(site, { by: 'cursor', selector: '$.cursor', param: 'after' }, ['/?q=a+b,c'])).toMatchObject({
      ids: '1,2',
      gaps: false,
    });
  });

  test.each([
    ['an empty list', json({ items: [] }), '1,2', 'no more items on page 3'],
    ['404', undefined, '1,2', 'no more items on page 3'],
    ['the last page again', json({ items: ids(2) }), '1,2', 'page 3 only repeats earlier rows'],
  ])('counting pages ends without a gap at %s', async (_, third, found, why) => {
    const site = { '/': json({ items: ids(1) }), '/?page=2': json({ items: ids(2) }), '/?page=3': third };
    expect(await paged(site, { by: 'page', param: 'page' })).toMatchObject({
      ids: found,
      gaps: false,
      why: `Ended: ${why}.`,
    });
  });

  test('paging by the Link header', async () => {
    const site = { '/': { ...json({ items: ids(1) }), linked: '/?p=2' }, '/?p=2': json({ items: ids(2) }) };
    expect(await paged(site, { by: 'header' })).toMatchObject({ ids: '1,2', gaps: false });
  });

  test('an API that refuses to go deeper leaves a gap', async () => {
    const site = { '/': json({ items: ids(1) }), '/?page=2': { status: 400 } };
    expect(await paged(site, { by: 'page', param: 'page' })).toMatchObject({ ids: '1,HTTP 400: /?page=2', gaps: true });
  });

  test('an error with status 200 in the middle is no end', async () => {
    const site = { '/': json({ items: ids(1) }), '/?page=2': json({ error: 'Quota used' }) };
    expect(await paged(site, { by: 'page', param: 'page' })).toMatchObject({
      ids: '1,The data has no list at “$.items[*]”; it says "Quota used": /?page=2',
      gaps: true,
    });
  });

  test('an offset moves on by the items that came, with those that hold nothing', async () => {
    const site = {
      '/': json({ items: [...ids(1, 2), {}] }),
      '/?skip=3': json({ items: ids(3) }),
      '/?skip=4': json({ items: [] }),
    };
    expect(await paged(site, { by: 'offset', param: 'skip' })).toMatchObject({ ids: '1,2,3', gaps: false });
  });

  test('a value cannot steer a built address, and it never leaves the site, even for one that the recipe names', async () => {
    const page = (address) => ({
      lists: [{ ...items().lists[0], links: [{ selector: '$.id', address, to: 'item' }] }],
    });
    const site = (path) => json(path === '/' ? { items: ids('../admin?x#', '..', '$&') } : { a: 1 });
    const item = { fields: fields({ a: '$.a' }) };
    expect((await runOn(site, recipeOf({ page: page('/item/{}'), item }))).asked).toEqual([
      '/',
      '/item/..%2Fadmin%3Fx%23',
      '/item/%24%26',
    ]);
    const { asked, rows } = await runOn(
      site,
      recipeOf({ page: page('https://other.example/?v={}'), item }, { crawl: { sites: ['other.example'] } }),
    );
    expect(asked).toEqual(['/']);
    expect(rows[0].error).toContain('must stay on its page’s site');
  });
});

describe('XML', () => {
  test('names are found as the file spells them, whatever their namespace', async () => {
    const text = `\n<?xml version="1.0"?><shop xmlns="urn:a" xmlns:g="urn:g"><item g:id="007"><g:title>G</g:title><title><![CDATA[A <b> & B]]></title>
      <Link> /a </Link><div>x</div></item><item><title>Two</title></item></shop>`;
    const list = {
      selector: "//item[title and not(div = 'y') or 4 div 2 = 3]",
      fields: [
        ...fields({ title: './title', other: './g:title', id: './@g:id', css: 'div' }),
        { name: 'link', selector: './Link', read: 'link' },
      ],
    };
    expect(await rowsOf(xml(text), { lists: [list] })).toEqual([
      { title: 'A <b> & B', other: 'G', id: '007', css: 'x', link: 'https://shop.example/a' },
      { title: 'Two', other: null, id: null, css: null, link: null },
    ]);
  });

  test('a feed’s entries are followed to their pages', async () => {
    const site = {
      '/': xml('<rss><channel><item><title>A</title><link>https://shop.example/a</link></item></channel></rss>'),
      '/a': '<h1>Page A</h1>',
    };
    const feed = {
      format: 'xml',
      lists: [{ selector: 'item', fields: fields({ title: 'title' }), links: [{ selector: 'link', to: 'page' }] }],
    };
    expect((await runOn(site, recipeOf({ feed, page: { fields: fields({ h1: 'h1' }) } }))).rows).toEqual([
      { title: 'A', h1: 'Page A', at: '/a' },
    ]);
  });
});

describe('CSV', () => {
  const page = {
    format: 'csv',
    lists: [{ selector: '$[*]', fields: fields({ id: '$.id', price: "$['unit price']" }) }],
  };
  const ROWS = [
    { id: '007', price: '1,5' },
    { id: '008', price: '2,5' },
  ];
  test.each([
    ['commas', 'id,unit price\n007,"1,5"\n008,"2,5"\n'],
    ['semicolons beside decimal commas', 'id;unit price\r\n007;1,5\r\n008;2,5'],
    ['tabs, spaces and blank lines', '\n id \t unit price\n\n007\t 1,5\n\t\n008\t2,5\n\n'],
    ['a title and a note', 'Prices, March;\nExported;2026-03-01\n\nid;unit price;stock\n007;1,5;3\n008;2,5;4'],
    ['Excel’s sep line', 'sep=|\nid|unit price\n007|1,5\n008|2,5'],
    ['spaces before quotes, and a header that comes again', 'id, "unit price"\n007, "1,5"\nid,unit price\n008, "2,5"'],
    ['groups above the header', 'Item,,Cost\nname,id,unit price\nA,007,"1,5"\nB,008,"2,5"'],
    ['a code fence, and a separator that ends each line', '```csv\nid;unit price;\n007;1,5;\n008;2,5;\n```'],
    ['an unnamed first column', ',id,unit price\n0,007,"1,5"\n1,008,"2,5"'],
  ])('%s', async (_, text) => expect(await rowsOf(csv(text), page)).toEqual(ROWS));
});

const CSV_PAGE = { format: 'csv', lists: [{ selector: '$[*]', fields: fields({ a: '$.a' }) }] };
const FEED = { format: 'xml', lists: [{ selector: '/rss/channel/item', fields: fields({ title: './title' }) }] };
const EMBEDDED = { lists: [{ selector: '#data $.items[*]', fields: fields({ id: '$.id' }) }] };

test.each([
  [
    items(),
    json('{"items": [{"id": 1},\n{"id": }]}'),
    'The answer is not valid JSON: at line 2, column 8: unexpected "}"',
  ],
  [items(), json('{"items": [{"id": 1}'), 'The answer was cut short'],
  [items(), json(''), 'The answer was empty'],
  [items(), '<!doctype html><h1>Maintenance</h1>', 'Expected JSON, but got a web page'],
  [items(), '<html><h1>Log in</h1><input type="password">', 'The site showed a login form in place of the page'],
  [items(), xml('<error/>'), 'Expected JSON, but got XML'],
  [items(), json({ results: [], count: 0 }), 'The data has no list at “$.items[*]”; it has “results” and “count”'],
  [items(), json({ items: [{ key: 1 }] }), 'The data has none of the recipe’s columns'],
  [
    { fields: fields({ a: '$..a' }) },
    json(`${'['.repeat(50_000)}${']'.repeat(50_000)}`),
    'The data is nested too deep',
  ],
  [
    { fields: fields({ a: '$.a' }) },
    json({ message: 'Gone' }),
    'The data has none of the recipe’s columns; it says "Gone"',
  ],
  [EMBEDDED, '<h1>Shop</h1>', 'The page has no data in “#data”'],
  [EMBEDDED, '<script id="data">{items: []}</script>', 'The data in the page is not valid JSON'],
  [FEED, xml('<rss>\n<channel>\n<item></channel></rss>'), 'The file is not valid XML: at line 3'],
  [FEED, xml('<rss>\n<channel>A & B</channel></rss>'), 'The file is not valid XML: at line 2'],
  [FEED, xml('<feed><entry/></feed>'), 'The data has no list at “/rss/channel/item”; it starts with <feed>'],
  [FEED, '<!doctype html><h1>Moved</h1>', 'Expected XML, but got a web page'],
  [CSV_PAGE, csv('a,b\n"1\n2",2\n"3,4\n5,6'), 'Line 4 has a quotation mark that is not closed'],
  [CSV_PAGE, csv('a,b\n1,2\n3,4\n3,4,5\n6,7'), 'Line 4 has 3 values, but the header names 2'],
  [CSV_PAGE, csv('x,y\n1,2'), 'The data has none of the recipe’s columns; it has “x” and “y”'],
  [CSV_PAGE, json({ a: 1 }), 'Expected CSV, but got JSON'],
])('a source that is malformed or unexpected is a named failure %#', async (page, answer, message) => {
  const { rows, run } = await runOn({ '/': answer }, recipeOf({ page }));
  expect(rows.map(({ error }) => error)).toEqual([expect.stringContaining(message)]);
  expect(lostPages(run)).toBe(1);
});

test.each([
  [items(), json({ items: [] })],
  [FEED, xml('<rss><channel/></rss>')],
  [CSV_PAGE, csv('a,b\n')],
])('a list that is there and empty is no failure %#', async (page, answer) => {
  const { rows, run } = await runOn({ '/': answer }, recipeOf({ page }));
  expect([rows, lostPages(run), run.progress.empty]).toEqual([[], 0, 0]);
});

test.each([
  [{ fields: fields({ a: '$.a[' }) }, 'is not valid JSONPath'],
  [{ fields: fields({ a: '$[?(@.constructor.constructor("alert(1)")())]' }) }, 'is not valid JSONPath'],
  [{ fields: fields({ a: '$[?match(@, "(a+)+b")]' }) }, 'is not valid JSONPath'],
  [{ fields: fields({ a: '$.a', b: 'h1' }) }, 'fields[1].selector is read in JSON or CSV'],
  [{ format: 'xml', fields: fields({ a: '$.a' }) }, 'must follow the element that holds the JSON'],
  [items({ live: true }), 'reads JSON, which needs no real tab'],
  [items({ next: { by: 'page' } }), 'next.param is missing'],
  [items({ encoding: 'klingon' }), 'is not an encoding'],
  [
    items({ links: [{ selector: '$.a', address: 'https://{}.example/', to: 'page' }] }),
    'only after the name of its site',
  ],
  [items({ links: [{ selector: '$.a', address: '/a', to: 'page' }] }), 'must hold {}'],
])('a recipe that cannot work is refused %#', (page, message) => {
  expect(() => validateRecipe(recipeOf({ page }))).toThrow(message);
});
