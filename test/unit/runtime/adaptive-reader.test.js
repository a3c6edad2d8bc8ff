import { expect, test } from 'vitest';
import { visitKey } from '../../../lib/core/url/address';
import { extract } from '../../../lib/page/extract/extract';
import { adaptiveReader } from '../../../lib/runtime/background/readers/adaptive-reader';
import { parseResponse } from '../../../lib/runtime/fetch/parse-response';
import { parsed } from '../support/parsed';

const SCRIPT = '<script src="/app.js"></script>';
const fields = [
  { name: 'name', selector: 'h1' },
  { name: 'price', selector: 'b' },
];
const urlOf = (n) => `https://shop.test/item/${n}`;
const item = (price, head = SCRIPT) =>
  `<html><head>${head}</head><body><a href="/">Shop</a><h1>Mug</h1><b>${price}</b></body></html>`;
const SHELL = `<html><body><div id="root"></div>${SCRIPT}</body></html>`;

/** `answer` gets the method, the page's number and the number of earlier loads. It returns HTML or a status. */
function runOn(answer, { preview, canUseTab = true, live, isList, ...options } = {}) {
  const page = { fields, live, ...(isList && { fields: [], lists: [{ selector: 'li', fields }] }) };
  const run = { loads: [], time: 0 };
  async function inner(request, emit) {
    const { url, tab } = request;
    if (request.validators) return { finalUrl: url, status: 304 };
    const method = request.page.live === true ? 'render' : tab.fetchesInTab ? 'tab-fetch' : 'fetch';
    const text = answer(method, Number(url.split('/').at(-1)), run.loads.push(method) - 1);
    const problem = { reason: 'http', message: `HTTP ${text}` };
    if (typeof text === 'number') return tab.isCheck ? { finalUrl: url } : { finalUrl: url, status: text, problem };
    const { content, ...end } = parseResponse({ finalUrl: url, status: 200, mime: 'text/html', text }, request);
    emit({ n: 0, content });
    return { ...end, doubt: method !== 'render' && text.includes('\uFFFD') ? 'lost letters' : undefined };
  }
  const reader = adaptiveReader(inner, {
    now: () => run.time,
    canUseTab: () => canUseTab,
    pauseIfBlocked() {},
    onChoice: async (_, choice, hasOutdatedPages) => void Object.assign(run, { choice, hasOutdatedPages }),
    fetchTab: { open: async () => true, close: async () => {} },
    previews: preview && { [visitKey('item', urlOf(1))]: extract(parsed(preview), page, urlOf(1)) },
    ...options,
  });
  /** Returns the pages' prices. */
  async function read(numbers, { visit, tab = {}, url, validators } = {}) {
    const prices = [];
    for (const n of numbers) {
      const request = { kind: 'page', url: url ?? urlOf(n), page, visit: { type: 'item', ...visit }, tab, validators };
      await reader.read(request, ({ content }) => prices.push(content.values.fields[1]));
      await reader.whenIdle();
    }
    return prices;
  }
  return Object.assign(run, { read, finish: reader.finishChecks });
}

test.for([
  ['has no scripts', item('$5', ''), {}],
  ['is as in the preview', item('$5'), { preview: item('$5') }],
  ['is to be fetched, whatever it holds', SHELL, { live: false }],
])('no tab opens for a page that %s', async ([, html, options]) => {
  const run = runOn(() => html, options);
  await run.read([1, 2, 3]);
  await run.finish();
  expect(run.loads).toEqual(['fetch', 'fetch', 'fetch']);
});

test('a tab checks the first page with scripts, and the last of a longer stretch', async () => {
  const run = runOn(() => item('$5'));
  await run.read([1, 2, 3, 4, 5, 6]);
  expect(run.choice.isSampleDue).toBe(true);
  await run.finish();
  expect(run.choice.isSampleDue).toBeUndefined();
  expect(run.loads).toEqual(['fetch', 'render', ...Array(5).fill('fetch'), 'render']);
});

test.for([
  ['a script sets the price', (method) => item(method === 'render' ? '$5' : '$0'), 'render'],
  ['a script draws the page', (method) => (method === 'render' ? item('$5') : SHELL), 'render'],
  ['the price needs a tab’s cookie', (method) => item(method === 'fetch' ? '$9' : '$5'), 'tab-fetch'],
  ['the site refuses a fetch', (method) => (method === 'fetch' ? 403 : item('$5')), 'tab-fetch'],
  ['the site asks for a Referer', (method) => (method === 'tab-fetch' ? item('$5') : 403), 'tab-fetch'],
  [
    'later pages need a Referer',
    (method, n) => (n === 1 || method === 'tab-fetch' ? item('$5', '') : 403),
    'tab-fetch',
  ],
  [
    'a page without scripts asks for cookies',
    (method) => (method === 'fetch' ? '<p>Allow cookies</p>' : item('$5', '')),
    'tab-fetch',
  ],
  ['a tab passes a challenge for good', (_, __, loads) => (loads ? item('$5') : 403), 'fetch'],
])('the cheapest right method is taken where %s', async ([, answer, method]) => {
  const run = runOn(answer);
  expect(await run.read([1, 2])).toEqual(['$5', '$5']);
  expect([run.choice.method, run.loads.at(-1), !!run.hasOutdatedPages]).toEqual([method, method, false]);
});

test.for([
  ['the server counts views', (_, __, loads) => item(`${loads + 1} views`)],
  ['two adverts take turns', (_, __, loads) => item(loads % 2 ? 'Tea' : 'Jam')],
  ['a script runs a clock', (method, _, loads) => item(method === 'render' ? `12:0${loads}` : '12:00')],
])('pages stay fetched where %s', async ([, answer]) => {
  const run = runOn(answer);
  await run.read([1]);
  expect(run.choice).toEqual({ method: 'fetch', checkedAt: 0 });
});

test('a preview that differs is checked, also on a page without scripts', async () => {
  const run = runOn((method) => item(method === 'render' ? '64' : '640', ''), { preview: item('64') });
  expect(await run.read([1])).toEqual(['64']);
  expect(run.choice.why).toBe('“price” is “64” in a tab, and “640” when fetched');
});

test.for([
  ['the person had filtered the list', () => 'Jug', true],
  ['the list is random', (loads) => `Jug ${loads}`, undefined],
])('a start page with other items than the preview is noted only if they stay: %s', async ([, nameOf, isOtherList]) => {
  const list = (name) => `<html><body><ul><li><h1>${name}</h1></li></ul></body></html>`;
  const run = runOn((_, __, loads) => list(nameOf(loads)), { preview: list('Mug'), isList: true });
  await run.read([1], { visit: { isStart: true } });
  expect(run.choice.isOtherList).toBe(isOtherList);
});

test('a page that has not changed since the last run is still compared with the preview', async () => {
  const run = runOn((method) => item(method === 'render' ? '$5' : '$9'), { preview: item('$5') });
  expect(await run.read([1], { validators: { etag: 'a' } })).toEqual(['$5']);
});

test('a stale preview changes nothing', async () => {
  const run = runOn(() => item('$6'), { preview: item('$5') });
  expect([await run.read([1]), run.choice.method]).toEqual([['$6'], 'fetch']);
});

test.for([
  ['a placeholder', item('$0.00')],
  ['an empty column', item('')],
  ['another script', item('$9', '<script src="/prices.js"></script>')],
  ['lost letters', item('\uFFFD5', '')],
])('a later page with %s is checked, and outdates those since the last good check', async ([, odd]) => {
  const run = runOn((method, n) => (n < 3 || method === 'render' ? item('$5') : odd));
  run.time = 7;
  expect((await run.read([1, 2, 3, 4])).at(-1)).toBe('$5');
  expect(run).toMatchObject({ choice: { method: 'render', url: urlOf(3), checkedAt: 7 }, hasOutdatedPages: true });
});

test('samples are far apart, and find what no sign shows', async () => {
  const run = runOn((method, n) => item(n < 50 || method === 'render' ? '$5' : '$9'));
  for (let n = 1; n <= 70; n++, run.time += 1000) await run.read([n]);
  expect(run.choice).toMatchObject({ method: 'render', url: urlOf(61), checkedAt: 30_000 });
});

test('a column that is empty in a tab too is checked once', async () => {
  const run = runOn((_, n) => item(n % 2 ? '$5' : ''));
  await run.read([1, 2, 3, 4, 5, 6]);
  expect(run.loads.filter((method) => method === 'render')).toHaveLength(2);
});

test.for([
  ['a session keeps the list’s place', { visit: { auditsList: 'at-end' }, url: 'https://shop.test/list?go=on' }],
  ['it may do an action', { tab: { allowedActions: ['archive'] } }],
])('no page is loaded twice where %s', async ([, request]) => {
  const run = runOn(() => item('$0'));
  await run.read([1, 2, 3, 4, 5, 6], request);
  await run.finish();
  expect(run.loads).toEqual(Array(6).fill('fetch'));
});

test('a run that may use no tab notes a page that scripts draw', async () => {
  const run = runOn(() => SHELL, { canUseTab: false });
  await run.read([1]);
  expect([run.choice.lacksTab, run.loads]).toEqual([true, ['fetch']]);
});

test('a run goes on with the method that it has stored', async () => {
  const run = runOn(() => item('$5'), { choices: { item: { method: 'render' } } });
  await run.read([1]);
  expect(run.loads).toEqual(['render']);
});

test('a check whose tab has failed is made once more', async () => {
  const run = runOn((method, _, loads) => (loads === 1 ? 500 : item(method === 'render' ? '$5' : '$9')));
  await run.read([1, 2]);
  expect(run).toMatchObject({ choice: { method: 'render' }, hasOutdatedPages: true });
  const failing = runOn((method) => (method === 'render' ? 500 : item('$9')));
  await failing.read([1, 2, 3, 4]);
  expect(failing.loads.filter((method) => method === 'render')).toHaveLength(2);
});

const GATEWAY = { canUseTab: false, gatewayRenders: true, fetchTab: undefined };

test.for([
  ['is empty without its scripts', SHELL, {}],
  ['lacks a column', item(''), {}],
  ['differs from the preview', item('$9'), { preview: item('$5') }],
  ['has needed a tab before', item('$9'), { suspectTypes: ['item'] }],
])('a gateway renders a page that %s', async ([, fetched, options]) => {
  const run = runOn((method) => (method === 'render' ? item('$5') : fetched), { ...GATEWAY, ...options });
  expect(await run.read([1, 2])).toEqual(['$5', '$5']);
  expect(run.choice).toMatchObject({ method: 'render', isByGateway: true, lacksTab: undefined });
});

test.for([
  ['nothing for a page with all its values', item('$5'), 0],
  ['one page for a column that stays empty', item(''), 1],
])('a gateway renders %s', async ([, html, renders]) => {
  const run = runOn(() => html, GATEWAY);
  for (let n = 1; n <= 9; n++, run.time += 60_000) await run.read([n]);
  await run.finish();
  expect(run.loads.filter((method) => method === 'render')).toHaveLength(renders);
});
