import { describe, expect, test } from 'vitest';
import { DocumentUnloadedError } from '../../../lib/runtime/rpc/visit-error';
import { fakeTab, LIST } from '../support/fake-tab.js';

const clicked = { live: true, lists: [LIST], next: { selector: 'button', by: 'click' } };
const scrolled = { live: true, lists: [LIST], next: { by: 'scroll' } };
const PAGES = [['a', 'b'], ['c', 'd'], ['e']];

/** A list that requests each later page. `show` is "append" for Load more, and "replace" for swapped pages. */
function pagedTab({ pages = PAGES, show = 'append', keepsButton = false, scrolls = false } = {}) {
  const tab = fakeTab();
  const { page, agent, driver } = tab;
  const site = { shown: 0, requests: 0, failingPage: undefined };
  const hasMore = () => site.shown < pages.length;
  function loadNext() {
    if (!hasMore() || page.pendingRequests.length) return;
    site.requests++;
    const status = site.shown + 1 === site.failingPage ? 500 : 200;
    page.request(`/api/${site.shown}`, 200, () => page[show](...pages[site.shown++]), status);
  }
  driver.onLoad = () => {
    site.shown = 1;
    page.responses = [];
    page.replace(...pages[0]);
  };
  agent.findButton = ({ exhausted }) => ((hasMore() || keepsButton) && !exhausted.length ? { key: 0 } : undefined);
  agent.clickButton = loadNext;
  // A list with a Next loads nothing on scrolling.
  if (scrolls) agent.scrollList = () => void loadNext();
  return { ...tab, site };
}

describe('paging', () => {
  test.for(['append', 'replace'])('Next is clicked until it is gone: %s', async (show) => {
    const { names, ended } = await pagedTab({ show }).read(clicked);
    expect(names).toEqual(PAGES.flat());
    expect(ended).toEqual({ why: 'no-next', pages: 3 });
  });

  test('a button that stays but brings nothing ends the list', async () => {
    const { names, ended } = await pagedTab({ keepsButton: true }).read(clicked);
    expect(names).toEqual(PAGES.flat());
    expect(ended).toEqual({ why: 'no-more', pages: 3 });
  });

  test('rows that come by a way that cannot be observed are given 7 s, and a second look', async () => {
    const namesAfter = async (delayMs) => {
      const { page, agent, clock, read } = pagedTab();
      agent.clickButton = () => {
        agent.findButton = () => undefined;
        clock.after(delayMs, () => page.append('late'));
      };
      return (await read(clicked)).names;
    };
    expect(await namesAfter(6800)).toEqual(['a', 'b', 'late']);
    expect(await namesAfter(7600)).toEqual(['a', 'b']);
  });

  test('a list is scrolled until nothing more comes, and ends sooner when it has its stated total', async () => {
    const unstated = await pagedTab({ scrolls: true }).read(scrolled);
    const tab = pagedTab({ scrolls: true });
    tab.page.total = '5 results';
    const stated = await tab.read(scrolled);
    for (const { names, ended } of [unstated, stated]) {
      expect(names).toEqual(PAGES.flat());
      expect(ended).toEqual({ why: 'no-more', pages: 3 });
    }
    expect(unstated.elapsedMs - stated.elapsedMs).toBeGreaterThan(1500);
  });

  test.for([
    [{ pages: 2 }, ['a', 'b', 'c', 'd'], 2],
    [{ rows: 3 }, ['a', 'b', 'c'], 2],
    [{ pages: 2, rowsPerPage: 1 }, ['a', 'c'], 2],
  ])('the limits %j end the list, and nothing beyond them is requested', async ([limits, expected, pages]) => {
    const { read, site } = pagedTab();
    const { names, ended } = await read(clicked, { limits });
    expect(names).toEqual(expected);
    expect(ended).toEqual({ why: 'limit', pages });
    expect(site.requests).toBe(1);
  });

  test('a limit that coincides with the end of the list is not reported', async () => {
    expect((await pagedTab().read(clicked, { limits: { pages: 3 } })).ended.why).toBe('no-next');
  });

  test('skipFirst leaves out the rows from before the first click', async () => {
    const { names } = await pagedTab({ show: 'replace' }).read({
      ...clicked,
      next: { ...clicked.next, skipFirst: true },
    });
    expect(names).toEqual(['c', 'd', 'e']);
  });

  test('the load and every click wait for the host’s turn', async () => {
    const { read, site } = pagedTab();
    const requestsAtTurn = [];
    await read(clicked, { politeness: { turn: async () => requestsAtTurn.push(site.requests) } });
    expect(requestsAtTurn).toEqual([0, 0, 1]);
  });

  test('a Next that robots.txt forbids is not clicked', async () => {
    const { agent, read, site } = pagedTab();
    agent.findButton = () => ({ key: 0, url: 'https://shop.test/private' });
    const problem = { reason: 'robots', message: 'Forbidden' };
    expect(await read(clicked, { politeness: { refusal: async () => problem } })).toMatchObject({ problem });
    expect(site.requests).toBe(0);
  });
});

describe('collecting items', () => {
  test('equal items stay apart', async () => {
    const pages = [['a', 'a'], ['a', 'b'], ['b']];
    expect((await pagedTab({ pages }).read(clicked)).names).toEqual(pages.flat());
  });

  test('a failed request is not the end of the list, and the next try emits only the rest', async () => {
    const { read, site } = pagedTab();
    const emitted = { batches: 0, itemHashes: [] };
    site.failingPage = 3;
    expect(await read(clicked, { emitted })).toMatchObject({ names: ['a', 'b', 'c', 'd'], status: 500 });
    site.failingPage = undefined;
    const { names, ended } = await read(clicked, { emitted });
    expect({ names, ended }).toEqual({ names: ['e'], ended: { why: 'no-next', pages: 3 } });
  });

  test('items of an earlier try that are not met again are counted', async () => {
    const emitted = { batches: 0, itemHashes: [] };
    await pagedTab({ pages: [['a', 'gone']] }).read(clicked, { emitted });
    expect(await pagedTab().read(clicked, { emitted })).toMatchObject({
      names: ['b', 'c', 'd', 'e'],
      ended: { unmatched: 1 },
    });
  });

  test('each item is read after its reveal button has taken effect', async () => {
    const { page, agent, read } = pagedTab({ pages: [['a', 'b']] });
    agent.clickInItem = ({ id }) => {
      const row = page.rows.find((each) => each.id === id);
      page.request(`/phone/${id}`, 300, () => Object.assign(row, { name: `${row.name} revealed` }));
      return true;
    };
    const { names } = await read({ live: true, lists: [{ ...LIST, reveal: 'button' }] });
    expect(names).toEqual(['a revealed', 'b revealed']);
  });

  test('an item whose request has failed gets an error, although a second click makes no request', async () => {
    const { page, agent, read } = pagedTab({ pages: [['a']] });
    const { collectItems } = agent;
    const failure = { url: 'https://shop.test/api/item', status: 500 };
    let [clicks, collected] = [0];
    agent.openItem = () =>
      Object.assign(page, { pane: { state: 'unconfirmed', hash: 1 }, responses: clicks++ ? [] : [failure] });
    agent.closeItem = agent.forgetItem = () => false;
    agent.readPane = (hasDetails) => {
      collected = { hasDetails };
    };
    agent.collectItems = (items) => {
      const values = collectItems(items);
      if (items.ids.length) collected.item = values.lists[0][0];
      return values;
    };
    await read({ live: true, lists: [{ ...LIST, reveal: 'button', pane: 'dialog' }] });
    expect(clicks).toBe(2);
    expect(collected).toMatchObject({ hasDetails: false, item: { error: expect.stringContaining('HTTP 500') } });
  });

  test('unchanged details count only if they come back after another item’s', async () => {
    const { page, agent, read } = pagedTab({ pages: [['a', 'equal', 'dead', 'b']] });
    const details = { a: 1, equal: 1, b: 2 };
    const { collectItems } = agent;
    const rows = [];
    let [shown, taken] = [];
    agent.openItem = (id) => {
      const hash = details[page.rows.find((row) => row.id === id).name] ?? shown;
      page.pane = { state: hash === shown ? 'unchanged' : 'new', hash };
      shown = hash;
      return true;
    };
    agent.closeItem = agent.forgetItem = () => false;
    agent.readPane = (hasDetails) => {
      taken = hasDetails ? shown : null;
    };
    agent.collectItems = (items) => {
      if (items.ids.length) rows.push(taken);
      return collectItems(items);
    };
    await read({ live: true, lists: [{ ...LIST, reveal: 'button', pane: 'aside' }] });
    expect(rows).toEqual([1, 1, null, 2]);
  });

  test('a list that is lost is opened again for as long as that brings new items', async () => {
    const loseListAt = async (isLost) => {
      const { agent, driver, read, site } = pagedTab();
      const { collectItems } = agent;
      agent.collectItems = (items) => {
        if (items.ids.length && site.shown === 2 && isLost(driver.loads)) throw new DocumentUnloadedError();
        return collectItems(items);
      };
      return { ...(await read(clicked)), loads: driver.loads };
    };
    expect(await loseListAt((loads) => loads === 1)).toMatchObject({ names: PAGES.flat(), loads: 2 });
    expect(await loseListAt(() => true)).toMatchObject({ names: ['a', 'b'], loads: 2, problem: { reason: 'tab' } });
  });
});
