import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { feed, framing, IN_FRAMES, LIVE_SHAPES, scrolled } from '../sites/live-shapes.js';
import { thingSite, titles } from '../sites/things.js';
import { hasDesktop, openDesktop } from '../support/desktop.js';
import { heldBack, rowsOf, startRun, windowCount } from '../support/live.js';
import { startChrome } from '../support/person.js';
import { NO_GAPS } from '../support/screen.js';
import { serve } from '../support/serve.js';

// Only a real window manager hides a window. Headless Chrome draws them all.
describe.runIf(hasDesktop)('with Gleaner’s window covered', () => {
  const world = {};
  const size = { width: 1360, height: 900 };
  let desktop;

  beforeAll(async () => {
    desktop = await openDesktop(size.width, size.height);
    world.server = await serve((...request) => world.site(...request));
    world.person = await startChrome({ headless: false, env: desktop.env, ...size });
    await world.person.willAllow('*://127.0.0.1/*', '*://*.partner.test/*');
  });
  afterAll(async () => {
    await world.person.close();
    await world.server.close();
    desktop.close();
  });

  /** What Chrome says of the run's tab. The page itself is told that it is seen. */
  const isHidden = () =>
    world.person.inWorker(async () => {
      const [tab] = await chrome.tabs.query({ url: '*://127.0.0.1/*' });
      const [answer] = tab
        ? await chrome.scripting.executeScript({ target: { tabId: tab.id }, func: () => document.hidden })
        : [];
      return answer?.result;
    });

  /** Starts a run whose rows are held back until its tab is known to be hidden. */
  async function startCovered({ site, ...recipe }) {
    const held = heldBack(site, ({ pathname }) => pathname.startsWith('/api'));
    world.site = held.site;
    const dashboard = await startRun(world, recipe);
    await expect.poll(isHidden).toBe(true);
    const inFront = await world.person.inWorker(async () => chrome.tabs.query({ lastFocusedWindow: true }));
    expect(inFront.map(({ url }) => url).join(), 'the person keeps the keyboard').toContain('/dashboard.html');
    held.open();
    return dashboard;
  }

  const shapes = {
    'items are drawn in animation frames': { site: thingSite(IN_FRAMES), pages: scrolled, rows: titles(18) },
    'the list scrolls in its own pane, beside another': undefined,
    'a Preact app, whose cards open by script and whose Back forgets the page': undefined,
    'a feed in another site’s frame': {
      site: framing('partner.test', feed()),
      pages: { list: { ...scrolled.list, frame: ['#things'] } },
      sites: ['partner.test'],
      rows: titles(18),
    },
  };

  test.for(Object.keys(shapes))('%s', async (name) => {
    const { rows, ...shape } = shapes[name] ?? LIVE_SHAPES[name];
    const dashboard = await startCovered(shape);
    await dashboard.shows(NO_GAPS, 40_000);
    expect(await rowsOf(world.person, dashboard)).toEqual(rows);
    await expect.poll(() => windowCount(world.person)).toBe(1);
  });

  test('a page that cannot load unseen waits for “Show window”, and does not end short', async () => {
    // The end of a CSS animation comes with a frame, and nothing stands in for it.
    const watch = `new IntersectionObserver(([entry]) => entry.isIntersecting && loader.classList.add('on')).observe(loader);
      loader.onanimationend = () => { loader.classList.remove('on'); load(); };`;
    const site = thingSite(
      feed({ watch, style: '.on { animation: fade 50ms } @keyframes fade { to { opacity: 0.5 } }' }),
    );
    const dashboard = await startCovered({ site, pages: scrolled });
    await dashboard.shows('Waiting: this page may load more only while it can be seen.');
    await dashboard.shot('dashboard-waiting');
    await dashboard.press('Show window');
    await expect.poll(() => windowCount(world.person), { timeout: 40_000 }).toBe(1);
    await dashboard.shows(NO_GAPS);
    expect(await rowsOf(world.person, dashboard)).toEqual(titles(18));
  });

  test('after a crash, the window that Chrome restores is closed', async () => {
    const { person } = world;
    await startCovered({
      site: thingSite(feed(), { pages: Infinity, answer: () => ({ delayMs: 500 }) }),
      pages: scrolled,
    });
    // Chrome writes its session every few seconds.
    await sleep(3500);
    await person.crash();
    world.person = await startChrome({
      headless: false,
      env: desktop.env,
      ...size,
      profile: person.folder,
      args: ['--restore-last-session'],
    });
    world.person.temporary = true;
    const dashboard = await world.person.dashboard();
    await dashboard.shows('Chrome closed during this run.');
    await expect
      .poll(() =>
        world.person.browser
          .targets()
          .filter((each) => /127\.0\.0\.1|reading/.test(each.url()))
          .map((each) => each.url()),
      )
      .toEqual([]);
  });
});
