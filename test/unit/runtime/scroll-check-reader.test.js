import { expect, test } from 'vitest';
import { NO_VALUES } from '../../../lib/core/model/values';
import { scrollCheckReader } from '../../../lib/runtime/background/readers/scroll-check-reader';
import { LIST } from '../support/fake-tab.js';

const [FIRST, SECOND] = ['https://shop.test/list', 'https://shop.test/list?page=2'];
const LOADER = { kind: 'loader', next: { by: 'scroll' } };
const single = { lists: [LIST] };
const paged = { ...single, next: { selector: 'a' } };
const itemsOf = (names) => [...names].map((name) => ({ fields: [name], lists: [], links: [] }));

/** The first page has a, b and c, and the second x, y and z. `scrolled` is what a tab's trial finds. */
function site({ scripts = 'some', evidence = {}, scrolled, canUseTab = true } = {}) {
  const reads = [];
  const inner = async ({ url, page, tab }, emit) => {
    const how = tab?.isScrollTrial ? 'trial' : page.scroll ? 'scroll' : 'fetch';
    reads.push(how);
    const lists = [itemsOf(url === FIRST ? 'abc' : 'xyz')];
    const next = page.next && url === FIRST ? SECOND : null;
    emit({ n: 0, content: { kind: 'values', values: { ...NO_VALUES, lists, next, evidence } } });
    if (how === 'trial')
      return { finalUrl: url, scrolledItems: scrolled === undefined ? undefined : itemsOf(scrolled) };
    return { finalUrl: url, scripts: scripts || undefined };
  };
  const reader = scrollCheckReader(
    inner,
    () => canUseTab,
    () => {},
  );
  /** Returns the page's way forward. */
  async function read(page, url = FIRST, tab = {}) {
    const batches = [];
    const visit = { type: 'list', auditsList: url === FIRST ? 'always' : 'at-end' };
    await reader({ kind: 'page', url, page, visit, tab }, (batch) => batches.push(batch));
    expect(batches).toHaveLength(1);
    return batches[0].content.values.evidence.forward;
  }
  return { read, reads };
}

test.for([
  ['has no scripts', { scripts: false, evidence: { forward: LOADER } }, single],
  ['states its length', { evidence: { total: 3 } }, single],
  ['has a pager', {}, paged],
  ['may not be read in a tab', { canUseTab: false }, single],
  ['is never live', {}, { ...single, live: false }],
  ['is all that is wanted', {}, { ...single, onlyThisPage: true }],
])('no tab scrolls a page that %s', async ([, options, page]) => {
  const { read, reads } = site(options);
  await read(page);
  expect(reads).toEqual(['fetch']);
});

test.for([
  ['d', { kind: 'scroll', next: { by: 'scroll' } }],
  ['', undefined],
  [undefined, LOADER],
])('a loader is settled by what the trial finds: %j', async ([scrolled, forward]) => {
  expect(await site({ evidence: { forward: LOADER }, scrolled }).read(single)).toEqual(forward);
});

test('a page type has one trial, whose finding holds for all of its pages', async () => {
  const { read, reads } = site({ evidence: { forward: LOADER }, scrolled: '' });
  expect(await Promise.all([read(single), read(single), read(single)])).toEqual([undefined, undefined, undefined]);
  expect(reads.filter((how) => how === 'trial')).toHaveLength(1);
});

test('pages with a Next are scrolled once a trial has found more', async () => {
  const { read, reads } = site({ scripts: 'load-on-scroll', scrolled: 'de' });
  await read(paged);
  await read(paged, SECOND);
  expect(reads).toEqual(['fetch', 'trial', 'fetch', 'scroll', 'scroll']);
});

test('pages stay fetched if scrolling only brings the next page', async () => {
  const { read, reads } = site({ scripts: 'load-on-scroll', scrolled: 'xyz' });
  expect([await read(paged), await read(paged, SECOND)]).toEqual([undefined, undefined]);
  expect(reads).toEqual(['fetch', 'trial', 'fetch', 'fetch']);
});

test('a page that was interrupted while it was scrolled is scrolled again', async () => {
  const { read, reads } = site();
  await read(paged, FIRST, { emitted: { batches: 1, itemHashes: [1] } });
  expect(reads).toEqual(['scroll']);
});
