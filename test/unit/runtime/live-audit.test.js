import { describe, expect, test } from 'vitest';
import { fakeTab, LIST } from '../support/fake-tab.js';

const shown = { live: true, lists: [LIST] };
const clicked = { ...shown, next: { selector: 'button', by: 'click' } };
const scrolled = { ...shown, next: { by: 'scroll' } };
const NEXT = { kind: 'button', label: 'Next', next: clicked.next };
const LOADER = { kind: 'loader', next: { by: 'scroll' } };
const ERROR = { isError: true };

/**
 * A list that begins with a and b, and asks for more on a click or on scrolling. Each of `answers` is the names that
 * come, or the summary of a body without any. After the last, the page asks for nothing.
 */
function loadingTab(by, answers, { firstBody, pathOf = (site) => `/api/${site.loaded}` } = {}) {
  const tab = fakeTab({ auditsList: 'always' });
  const { page, agent, driver } = tab;
  const site = { requests: 0, loaded: 0 };
  driver.onLoad = () => {
    site.loaded = 0;
    page.responses = [{ url: 'https://shop.test/api/0', status: 200, body: firstBody }];
    page.replace('a', 'b');
  };
  function load() {
    if (page.pendingRequests.length || site.requests >= answers.length) return;
    const answer = answers[site.requests++];
    const { names = [], ...body } = Array.isArray(answer) ? { names: answer } : answer;
    page.request(pathOf(site), 100, () => page.append(...names), 200, body);
    if (names.length) site.loaded++;
  }
  if (by === 'click') Object.assign(agent, { findButton: () => ({ key: 0 }), clickButton: load });
  // Like an IntersectionObserver, the loader fires again only after new rows or after it has left the view.
  let firedAt;
  if (by === 'scroll')
    agent.scrollList = (to) => {
      if (to === 'away') firedAt = undefined;
      else if (to !== 'top' && firedAt !== page.rows.at(-1)) {
        firedAt = page.rows.at(-1);
        load();
      }
      return false;
    };
  return { ...tab, site };
}

/** A pager that swaps pages of two rows. `step` gives the page that Next leads to. */
function swappingTab({ lastPage = 3, step = (n) => n + 1, auditOf }) {
  const tab = fakeTab({ auditsList: 'always' });
  const { page, agent, driver } = tab;
  let n;
  const show = (to) => {
    n = to;
    page.replace(`${n}a`, `${n}b`);
  };
  driver.onLoad = () => show(1);
  agent.findButton = () => (step(n) <= lastPage ? { key: 0 } : undefined);
  agent.clickButton = () => page.request('/api', 50, () => show(step(n)));
  agent.audit = () => auditOf(n);
  return tab;
}

describe('the evidence of a list that is paged in its tab', () => {
  test('the first batch has the state before paging, and the last the state at the end', async () => {
    const auditOf = (pageNo) => ({
      evidence: { pageNo, lastPage: 3, ...(pageNo < 3 ? { forward: NEXT } : { end: 'next-disabled' }) },
    });
    const { first, last, ended } = await swappingTab({ auditOf }).read(clicked);
    expect(first).toEqual({ pageNo: 1, lastPage: 3, forward: NEXT });
    expect(last).toEqual({ pageNo: 3, lastPage: 3, end: 'next-disabled' });
    expect(ended).toEqual({ why: 'no-next', pages: 3 });
  });

  test.for([
    [true, undefined],
    [false, NEXT],
  ])('a button that is left stays a way forward unless it was pressed in vain: %s', async ([isOwnNext, forward]) => {
    const { agent, read } = loadingTab('click', [['c']]);
    agent.audit = () => ({ evidence: { forward: NEXT }, isOwnNext });
    expect((await read(clicked)).last.forward).toEqual(forward);
  });

  test('a Next that leads back to page 1 leaves the last page’s evidence', async () => {
    const auditOf = (pageNo) => ({ evidence: { pageNo, lastPage: 3, forward: NEXT }, isOwnNext: true });
    const { last, ended } = await swappingTab({ step: (n) => (n % 3) + 1, auditOf }).read(clicked);
    expect({ last, ended }).toEqual({ last: { pageNo: 3, lastPage: 3 }, ended: { why: 'no-more', pages: 3 } });
  });

  test.for([true, false])('a feed’s link to page 2 is spent only if it is hidden: %s', async (isHidden) => {
    const { agent, read } = loadingTab('scroll', [['c', 'd']]);
    const forward = { kind: 'link', url: 'https://shop.test/list?page=2', label: 'Next' };
    agent.audit = () => ({ evidence: { pageNo: 1, lastPage: 2, forward }, isHidden });
    expect((await read(scrolled)).last).toEqual(isHidden ? {} : { pageNo: 1, lastPage: 2, forward });
  });

  test.for([
    ['page number', (pageNo) => ({ pageNo })],
    ['first item', (pageNo) => ({ firstItem: 2 * pageNo - 1 })],
  ])('a Next that jumps shows in the %s, and the right control is the way forward', async ([, positionOf]) => {
    const auditOf = (n) => ({ evidence: { ...positionOf(n), forward: n < 11 ? NEXT : undefined } });
    const { last, ended } = await swappingTab({ lastPage: 11, step: (n) => n + 5, auditOf }).read(clicked);
    expect(ended).toEqual({ why: 'no-next', pages: 3, misstep: { from: 1, to: 6 } });
    expect(last.forward).toEqual(NEXT);
  });

  test('the stated total ends a whole list sooner, and has a short one tried more often', async () => {
    const readWith = async (total) => {
      const { agent, read, site } = loadingTab('click', [['c'], ...Array(5).fill({ isEmpty: true })]);
      agent.audit = () => ({ evidence: { total } });
      return { ...(await read(clicked)), requests: site.requests };
    };
    const [whole, unknown, short] = [await readWith(3), await readWith(undefined), await readWith(9)];
    expect([whole.requests, unknown.requests, short.requests]).toEqual([2, 3, 4]);
    expect(unknown.elapsedMs - whole.elapsedMs).toBeGreaterThan(1500);
  });

  test('an API that has said “more” and then “no more” proves the end', async () => {
    const { read } = loadingTab('scroll', [{ names: ['c', 'd'], hasMore: false }], { firstBody: { hasMore: true } });
    expect((await read(scrolled)).last).toEqual({ end: 'no-more-data' });
  });
});

describe.for([
  ['click', clicked],
  ['scroll', scrolled],
])('the end of a list that loads by %s', ([by, type]) => {
  test.for([
    ['nothing', { isEmpty: true }],
    ['an error', ERROR],
  ])('a load that brought %s once is tried again', async ([, answer]) => {
    const { read, driver } = loadingTab(by, [['c', 'd'], answer, ['e']]);
    const { names, ended } = await read(type);
    expect({ names, ended, loads: driver.loads }).toEqual({
      names: [...'abcde'],
      ended: { why: 'no-more', pages: 3 },
      loads: 1,
    });
  });

  test('two sound answers with nothing end it, whatever its loader shows', async () => {
    const { agent, read, site } = loadingTab(by, [['c', 'd'], { isEmpty: true }, { isEmpty: true }, ['x']]);
    agent.showsLoader = () => true;
    expect((await read(type)).ended).toEqual({ why: 'no-more', pages: 2 });
    expect(site.requests).toBe(3);
  });

  test('empty answers that say “more” do not end it', async () => {
    const { read } = loadingTab(by, [...Array(4).fill({ isEmpty: true, hasMore: true }), ['c']]);
    expect((await read(type)).names).toEqual([...'abc']);
  });

  test('an error that stays is no end, also after the page has been opened again', async () => {
    const { read, driver } = loadingTab(by, Array(20).fill(ERROR));
    expect((await read(type)).ended).toEqual({ why: 'no-more', pages: 1, stuck: 'load-failed' });
    expect(driver.loads).toBe(2);
  });

  test('a page that skips the load which failed is opened again', async () => {
    const answers = [ERROR, ['e']];
    const { read, driver } = loadingTab(by, answers, { pathOf: ({ requests }) => `/api/${requests}` });
    const { onLoad } = driver;
    driver.onLoad = () => {
      if (driver.loads === 2) answers.push(['c', 'd'], ['e']);
      onLoad();
    };
    expect((await read(type)).names).toEqual([...'abcde']);
  });

  test.for([
    [['c', 'd'], 'load-failed'],
    [['c'], undefined],
  ])('a loader that is still shown after %j means %s', async ([names, stuck]) => {
    const { agent, read } = loadingTab(by, [names]);
    agent.showsLoader = () => true;
    expect((await read(type)).ended.stuck).toBe(stuck);
  });
});

describe('scrolling a list that has other paging, or none', () => {
  /** Two swapped pages, each of which loads its second half on scrolling. */
  function halvesTab() {
    const tab = swappingTab({ lastPage: 2, auditOf: () => ({ evidence: {} }) });
    const { page, agent } = tab;
    agent.scrollList = (to) => {
      if (to !== 'top' && page.rows.length === 2 && !page.pendingRequests.length)
        page.request('/api', 50, () => page.append(`${page.rows[0].name[0]}c`));
      return false;
    };
    return tab;
  }

  test.for([true, undefined])('each page is scrolled before its Next is pressed, with `scroll` %s', async (scroll) => {
    const { names, ended } = await halvesTab().read({ ...clicked, scroll });
    expect(names).toEqual(['1a', '1b', '1c', '2a', '2b', '2c']);
    expect(ended).toEqual({ why: 'no-next', pages: 2 });
  });

  test('a timer that follows each scroll and changes nothing is soon not waited for', async () => {
    const { page, agent, clock, read } = loadingTab('scroll', []);
    agent.scrollList = () => {
      if (page.rows.length === 22) return false;
      page.append(`row ${page.rows.length}`);
      page.shortestTimerMs = 1000;
      clock.after(1000, () => delete page.shortestTimerMs);
      return true;
    };
    const { names, elapsedMs } = await read({ ...shown, scroll: true });
    expect(names).toHaveLength(22);
    expect(elapsedMs).toBeLessThan(6000);
  });

  test('a scrolled page leaves a Next that is a link to the run', async () => {
    const { page, read } = halvesTab();
    page.next = 'https://shop.test/list?page=2';
    const result = await read({ ...shown, scroll: true, next: { selector: 'a' } });
    expect(result).toMatchObject({ names: ['1a', '1b', '1c'], next: page.next, ended: undefined });
  });

  test('a list that scrolls on after its only Load more is read to its end', async () => {
    const { page, agent, read } = loadingTab('click', [['c']]);
    agent.findButton = () => (page.rows.length === 2 ? { key: 0 } : undefined);
    agent.scrollList = () => void ([3, 4].includes(page.rows.length) && page.append(`row ${page.rows.length}`));
    expect((await read(clicked)).names).toEqual([...'abc', 'row 3', 'row 4']);
  });

  test('without a Next, rows that come on a trial scroll are a way forward', async () => {
    const { names, last } = await loadingTab('scroll', [['c']]).read(shown);
    expect({ names, last }).toEqual({
      names: ['a', 'b'],
      last: { forward: { kind: 'scroll', next: { by: 'scroll' } } },
    });
  });

  test('a trial is quick on a page that does nothing, and clears its loader', async () => {
    expect((await loadingTab('scroll', []).read(shown)).elapsedMs).toBeLessThan(250);
    const { agent, read } = loadingTab('scroll', []);
    agent.audit = () => ({ evidence: { forward: LOADER } });
    expect((await read(shown)).last).toEqual({});
  });

  test('after two fruitless trials, only a longer list is tried', async () => {
    const { page, agent, driver, read } = loadingTab('scroll', []);
    let trials = 0;
    const { endTrial } = agent;
    agent.endTrial = () => void endTrial(trials++);
    for (let n = 0; n < 4; n++) await read(shown);
    expect(trials).toBe(2);
    driver.onLoad = () => page.replace(...'abc');
    await read(shown);
    expect(trials).toBe(3);
  });

  test('a request that fails in a trial neither fails the page nor clears its loader', async () => {
    const { page, agent, read } = loadingTab('scroll', []);
    agent.audit = () => ({ evidence: { forward: LOADER } });
    agent.scrollList = () => page.request('/api/1', 50, undefined, 500);
    const { problem, last } = await read(shown);
    expect({ problem, last }).toEqual({ last: { forward: LOADER } });
  });

  test.for([
    ['is closed', ({ driver }) => Object.assign(driver, { isClosed: true })],
    ['cannot be seen', ({ page }) => Object.assign(page, { isHidden: true, emulatesFrames: false })],
    ['shows a login form', ({ page }) => Object.assign(page, { blocker: { reason: 'login' } })],
  ])('a fetched page’s trial gives up quietly if its tab %s', async ([, spoil]) => {
    const tab = loadingTab('scroll', [['c']]);
    spoil(tab);
    const { problem, names, scrolledItems } = await tab.read(shown, { isScrollTrial: true });
    expect({ problem, names, scrolledItems, asked: tab.hiddenTabs }).toEqual({ names: [], asked: [] });
  });
});
