import { describe, expect, test } from 'vitest';
import { TabClosedError } from '../../../lib/runtime/background/readers/live/tab-driver';
import { DocumentUnloadedError } from '../../../lib/runtime/rpc/visit-error';
import { fakeTab, LIST } from '../support/fake-tab.js';

const type = { live: true, lists: [LIST] };

function expectAbout(elapsedMs, expectedMs) {
  expect(elapsedMs).toBeGreaterThanOrEqual(expectedMs);
  expect(elapsedMs).toBeLessThan(expectedMs + 200);
}

describe('waiting for rows', () => {
  test('a page that is ready is read at once', async () => {
    const { page, read } = fakeTab();
    page.append('a', 'b');
    const { names, status, elapsedMs } = await read(type);
    expect({ names, status }).toEqual({ names: ['a', 'b'], status: 200 });
    expect(elapsedMs).toBeLessThan(100);
  });

  test('rows are awaited for as long as their request takes', async () => {
    const { page, read } = fakeTab();
    page.request('/api', 20_000, () => page.append('late'));
    const { names, elapsedMs } = await read(type);
    expect(names).toEqual(['late']);
    expectAbout(elapsedMs, 20_000);
  });

  test('a pending timer is awaited, since it may bring the rows', async () => {
    const { page, clock, read } = fakeTab();
    page.shortestTimerMs = 8000;
    clock.after(8000, () => Object.assign(page, { shortestTimerMs: undefined }).append('late'));
    expect((await read(type)).names).toEqual(['late']);
  });

  test('an idle page without rows is empty after 3 s', async () => {
    const { names, problem, elapsedMs } = await fakeTab().read(type);
    expect({ names, problem }).toEqual({ names: [], problem: undefined });
    expectAbout(elapsedMs, 3000);
  });

  test('a request that stays open delays the first page by 10 s, and no later one', async () => {
    const { page, read } = fakeTab();
    page.append('a');
    page.pendingRequests = ['chat.test/stream'];
    expectAbout((await read(type)).elapsedMs, 10_000);
    expect((await read(type)).elapsedMs).toBeLessThan(100);
  });

  test('a page type whose timers never rest gets a shorter wait after three pages', async () => {
    const { page, read } = fakeTab();
    page.append('a');
    page.shortestTimerMs = 500;
    for (const expectedMs of [1200, 1200, 1200, 300]) expectAbout((await read(type)).elapsedMs, expectedMs);
  });

  test('an abort ends the wait', async () => {
    const { page, clock, read } = fakeTab();
    const run = new AbortController();
    page.isLoading = true;
    clock.after(500, () => run.abort(new Error('Paused')));
    await expect(read(type, { signal: run.signal })).rejects.toThrow('Paused');
    expectAbout(clock.now(), 500);
  });
});

describe('time-outs', () => {
  const unfinished = 'The page did not finish loading within 30 s';

  test.for([
    ['no document comes', ({ driver }) => Object.assign(driver, { hasDocument: false }), 'No answer within 30 s'],
    ['the document never ends', ({ page }) => Object.assign(page, { isLoading: true }), unfinished],
    ['the site never answers the page', ({ page }) => page.request('/api', Infinity), unfinished],
  ])('a visit fails after 30 s if %s', async ([, arrange, message]) => {
    const tab = fakeTab();
    arrange(tab);
    const { problem, elapsedMs } = await tab.read(type);
    expect(problem).toEqual({ reason: 'timeout', message });
    expectAbout(elapsedMs, 30_000);
  });

  test('another site’s open request makes an empty page wait 30 s, but does not fail it', async () => {
    const { page, read } = fakeTab();
    page.pendingRequests = ['tracker.test/beacon'];
    const first = await read(type);
    expect(first.problem).toBeUndefined();
    expectAbout(first.elapsedMs, 30_000);
    expectAbout((await read(type)).elapsedMs, 3000);
  });

  test('a frame that has not appeared after 3 s is taken to be the page itself', async () => {
    const { page, agent, read } = fakeTab();
    page.append('a');
    agent.locateFrame = () => undefined;
    const { names, elapsedMs } = await read({ ...type, frame: ['iframe'] });
    expect(names).toEqual(['a']);
    expectAbout(elapsedMs, 3000);
  });
});

describe('failures', () => {
  test.for([
    [503, { status: 503, problem: { reason: 'http', message: 'HTTP 503, when the page asked for its rows' } }],
    [401, { status: 401, problem: { reason: 'login' } }],
  ])('status %i for the page’s own request is a problem, and not an empty page', async ([status, expected]) => {
    const { page, read } = fakeTab();
    page.request('/api', 100, undefined, status);
    expect(await read(type)).toMatchObject(expected);
  });

  test('a failed request on a page that has its rows does not count', async () => {
    const { page, read } = fakeTab();
    page.append('a');
    page.request('/who-am-i', 100, undefined, 401);
    const { names, problem } = await read(type);
    expect({ names, problem }).toEqual({ names: ['a'], problem: undefined });
  });

  test('a login form is reported in place of its status', async () => {
    const { page, driver, read } = fakeTab();
    page.blocker = { reason: 'login', message: 'A login form' };
    driver.onLoad = () => Object.assign(driver.navigation, { status: 403, problem: { reason: 'http' } });
    expect(await read(type)).toMatchObject({ status: 403, problem: page.blocker });
  });

  test('a tab neither goes to another site nor reads one that it is sent to', async () => {
    const { page, driver, read } = fakeTab();
    expect((await read(type, { url: 'https://other.test/' })).problem.reason).toBe('forbidden');
    expect(driver.loads).toBe(0);
    page.url = 'https://other.test/';
    page.append('foreign');
    expect(await read(type)).toMatchObject({ names: [], problem: { reason: 'other-site' } });
  });

  test('closing the person’s tab fails one page, and closing Gleaner’s ends the run', async () => {
    const { driver, read } = fakeTab();
    driver.isClosed = true;
    expect((await read(type, { inPersonsTab: true })).problem.reason).toBe('tab');
    await expect(read(type)).rejects.toBeInstanceOf(TabClosedError);
  });

  test('a call to a document that unloads goes to the next document', async () => {
    const { page, agent, read } = fakeTab();
    const { snapshot } = agent;
    agent.snapshot = () => {
      agent.snapshot = snapshot;
      page.append('second document');
      throw new DocumentUnloadedError();
    };
    expect((await read(type)).names).toEqual(['second document']);
  });
});

describe('hidden tabs', () => {
  test('a page that shows nothing while hidden waits for the person, however long', async () => {
    const { page, clock, driver, hiddenTabs, read } = fakeTab();
    page.isHidden = true;
    clock.after(90_000, () => Object.assign(page, { isHidden: false }).append('a'));
    expect((await read(type)).names).toEqual(['a']);
    expect(hiddenTabs).toEqual([driver.id, undefined]);
  });

  test('the person is not asked if bringing the tab to the front is enough', async () => {
    const { page, driver, hiddenTabs, read } = fakeTab();
    page.isHidden = true;
    driver.activate = async () => Object.assign(page, { isHidden: false }).append('a');
    expect((await read(type)).names).toEqual(['a']);
    expect(hiddenTabs).toEqual([]);
  });

  test('once a page type has rendered hidden, an empty page of it is believed', async () => {
    const { page, hiddenTabs, read } = fakeTab();
    page.isHidden = true;
    page.append('a');
    await read(type);
    page.replace();
    expectAbout((await read(type)).elapsedMs, 3000);
    expect(hiddenTabs).toEqual([]);
  });
});
