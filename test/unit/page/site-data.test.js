import { describe, expect, test } from 'vitest';
import { NO_VALUES } from '../../../lib/core/model/values';
import { matchRecords } from '../../../lib/page/site-data/match-records';
import { learnPages } from '../../../lib/page/site-data/page-model';
import { leavesOf } from '../../../lib/page/site-data/records';
import { isRepeatableRequest } from '../../../lib/page/site-data/repeatable';
import { dataPageOf, learnPaging } from '../../../lib/page/site-data/request-paging';
import { learnRows } from '../../../lib/page/site-data/row-model';

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const sent = (path, body, method = body ? 'POST' : 'GET') => ({
  method,
  url: `https://shop.test${path}`,
  headers: [],
  credentials: 'same-origin',
  body: typeof body === 'object' ? JSON.stringify(body) : body,
});

describe('columns', () => {
  const order = (i) => ({
    id: 40 + i,
    buyer: { first: `Ann${i}`, last: `Lee${i * 3}` },
    cents: 1234 + i * 9731,
    status: ['P', 'S', 'C'][i % 3],
    day: `2026-0${1 + (i % 9)}-${10 + (i % 18)}`,
    note: i % 4 ? `Note ${i * 7}` : null,
    tags: [`a${i}`, `b${i}`],
  });
  const learn = (show, records = times(20, order)) => {
    const examples = records.map((each) => ({
      leaves: leavesOf(each),
      values: { fields: [show(each)], lists: [], links: [] },
    }));
    const model = learnRows(examples, 'en', () => true);
    return model && ((record) => model(leavesOf(record))?.fields[0]);
  };
  const money = (locale) => (each) => (each.cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 });

  test.each([
    ['cents', (each) => `$${money('en')(each)}`],
    ['cents in German', (each) => `${money('de')(each)} €`],
    ['a code', ({ status }) => ({ P: 'Paid', S: 'Shipped', C: 'Cancelled' })[status] ?? null],
    ['a date', ({ day }) => new Date(day).toLocaleDateString('en-US', { dateStyle: 'medium', timeZone: 'UTC' })],
    ['a template', ({ buyer, id }) => `${buyer.last}, ${buyer.first} (#${id})`],
    ['a null', ({ note }) => note],
    ['a stand-in for null', ({ note }) => note ?? '—'],
    ['several values', ({ tags }) => tags],
  ])('%s is derived exactly', (_, show) => {
    const later = times(30, (i) => order(20 + i));
    expect(later.map(learn(show))).toEqual(later.map(show));
  });

  test.each([
    ['a sum', ({ cents, id }) => String(cents + id)],
    ['a number that is padded with zeros', ({ id }) => `A-00${id}`],
    ['a rare label', ({ cents }) => (cents < 2000 ? 'Bargain' : null)],
  ])('%s is not derived', (_, show) => expect(learn(show)).toBeUndefined());

  test.each([
    ['a new code', { status: 'R' }],
    ['a new key', { isOnSale: true }],
    ['a null', { cents: null }],
    ['a negative number', { cents: -500 }],
  ])('a record with %s waits for the page', (_, change) => {
    expect(learn(money('en'))?.({ ...order(21), ...change })).toBeUndefined();
  });

  test('a number waits for the page until its grouping has been seen', () => {
    const derive = learn(money('en'), times(10, order));
    expect([derive?.(order(5)), derive?.(order(15))]).toEqual(['498.89', undefined]);
  });

  test('a text that is longer than any shown one waits for the page, which may cut it', () => {
    expect(learn(({ note }) => note)?.({ ...order(21), note: 'Long '.repeat(20).trim() })).toBeUndefined();
  });

  test('a column that never varied holds only within the numbers that were seen', () => {
    const derive = learn(() => 'In stock');
    expect([derive?.(order(5)), derive?.({ ...order(5), cents: 3 })]).toEqual(['In stock', undefined]);
  });
});

test('rows are matched with their records by value, in the order of the page', () => {
  const text = JSON.stringify({ menu: [{ name: 'Home' }], data: times(9, (i) => ({ name: `Mug ${i}`, cents: i })) });
  const [match] = matchRecords(
    [
      ['Mug 7', '$0.07'],
      ['Mug 2', '$0.02'],
    ],
    [{ id: 1, text }],
  );
  expect(match).toMatchObject({ keys: ['data'], indexes: [7, 2] });
});

describe('paging', () => {
  const query = 'query Items($after: String) { items(after: $after) { id } }';
  test.each([
    ['a page in the query', (n) => sent(`/api?q=a+b&page=${n + 1}`)],
    ['a page in the path', (n) => sent(`/api/v2/items-${n + 1}.json`)],
    ['a range in JSON', (n) => sent('/api', { startRow: n * 5, endRow: n * 5 + 5 })],
    ['an offset in a form', (n) => sent('/api', `draw=${n + 1}&start=${n * 5}&length=5`)],
    ['a GraphQL cursor', (n) => sent('/graphql', { query, variables: { after: n ? `c${n * n}x` : null } })],
    ['the last id', (n) => sent(n ? `/api?since=k${n * 5 - 1}` : '/api')],
  ])('%s is learnt from a second page', (_, requestOf) => {
    const pageOf = (n) => {
      const items = times(5, (i) => ({ id: `k${n * 5 + i}` }));
      return dataPageOf(requestOf(n), { items, endCursor: `c${(n + 1) ** 2}x` }, items);
    };
    expect(learnPaging([pageOf(0), pageOf(1)])?.(pageOf(1))).toEqual(requestOf(2));
  });

  test('a change that nothing explains is not learnt', () => {
    const pages = ['page=1&sign=ab', 'page=2&sign=cd'].map((query) => dataPageOf(sent(`/api?${query}`), {}, [{}]));
    expect(learnPaging(pages)).toBeUndefined();
  });
});

test.each([
  [sent('/api/items/5'), true],
  [sent('/graphql', { query: '{ item { mutation } }' }), true],
  [sent('/graphql', { operationName: 'GetItem', extensions: { persistedQuery: { sha256Hash: 'a' } } }), true],
  [sent('/graphql', { query: 'mutation Open { open(id: 5) { name } }' }), false],
  [sent('/graphql', [{ query: '{ a }' }, { query: 'mutation { b }' }]), false],
  [sent('/graphql', { operationName: 'Open', extensions: { persistedQuery: { sha256Hash: 'a' } } }), false],
  [sent('/api/items/5/mark-read', {}), false],
  [sent('/ajax', 'action=delete_item&id=5'), false],
  [sent('/api/items/5', {}, 'PUT'), false],
])('only a request that reads is repeated: %j', (request, isRepeatable) => {
  expect(isRepeatableRequest(request)).toBe(isRepeatable);
});

describe('items', () => {
  const answerOf = (id) => JSON.stringify({ item: { name: `Mug ${id * 3}`, cents: id * 111 } });
  const learn = (brand) =>
    learnPages(
      { fields: ['price', 'brand'].map((name) => ({ name, selector: name })) },
      [11, 25, 37].map((id) => ({
        url: `https://shop.test/#/item/mug-${id}`,
        values: { ...NO_VALUES, fields: [`$${(id * 1.11).toFixed(2)}`, brand(id)] },
        exchanges: [
          { id: 1, request: sent('/api/me'), text: '{"name":"Ann"}' },
          { id: 2, request: sent('/api/item', { id }), text: answerOf(id) },
        ],
      })),
    );

  test('an item’s request and values are learnt from its address', () => {
    const [model, url] = [learn((id) => `Mug ${id * 3}`), 'https://shop.test/#/item/mug-52'];
    expect(model?.requestsFor(url)).toEqual([{ request: sent('/api/item', { id: 52 }) }]);
    expect(model?.valuesFrom(url, [answerOf(52)])?.fields).toEqual(['$57.72', 'Mug 156']);
    expect(model?.requestsFor('https://shop.test/#/offer/mug-52')).toBeUndefined();
  });

  test('a value that the data lacks keeps the items on their pages, even if it has not varied', () => {
    expect(learn(() => 'Acme')).toBeUndefined();
  });
});
