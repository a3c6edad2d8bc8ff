import { expect, test } from 'vitest';
import { catalogue, catalogueRecipe } from '../sites/catalogue.js';
import { page } from '../sites/html.js';
import { LOGIN } from '../sites/walls.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://*.shop.test/*');
const { site, rows } = catalogue({ pages: 4, perPage: 5 });

async function start(name, answer, crawl) {
  world.site = answer;
  const dashboard = await world.person.import(catalogueRecipe(world.server.url('/list/1', 'shop.test'), crawl, name));
  await dashboard.press('Run');
  return dashboard;
}

async function endsWhole(dashboard, ms) {
  await dashboard.shows(NO_GAPS, ms);
  await expect.poll(() => dashboard.table()).toMatchObject(rows.map((row) => ({ ...row, _error: null })));
}

async function underWay(name) {
  const dashboard = await start(name, site, { delayMs: 150 });
  await expect.poll(() => world.server.requests.length).toBeGreaterThan(4);
  return dashboard;
}

test('a login form in place of page 3 pauses the run until the person has signed in', async () => {
  const dashboard = await start('Members', (url, { headers }) => {
    if (url.pathname === '/session') return { body: page('Welcome'), headers: { 'set-cookie': 'member=1' } };
    return url.pathname === '/list/3' && !headers.cookie
      ? LOGIN.replace('<form>', '<form action="/session">')
      : site(url);
  });
  await dashboard.shows('The site showed a login form in place of the page. Log in, then Continue.');
  await dashboard.shot('dashboard-wall');
  await dashboard.press('Open the page');
  const tab = await (await world.person.browser.waitForTarget((target) => target.url().endsWith('/list/3'))).page();
  await Promise.all([tab.waitForNavigation(), tab.locator('button').click()]);
  await dashboard.page.bringToFront();
  await dashboard.press('Continue');
  await endsWhole(dashboard);
});

test('walls can be skipped, the report names them, and “Retry these pages” fills their rows in place', async () => {
  let broken = true;
  const dashboard = await start('Retried', (url) => {
    if (broken && url.pathname === '/item/2') return LOGIN;
    return broken && ['/item/7', '/list/4'].includes(url.pathname) ? undefined : site(url);
  });
  await dashboard.press('Skip such pages');
  await dashboard.shows('Finished with gaps');
  await dashboard.shows('Ended: page 4 failed, so later pages were not found.');
  await dashboard.press('Report');
  await dashboard.shows(
    /sku 13 of 16 filled.*Failed: HTTP 404 \(2 pages\) \S+ \S+ Failed: The site showed a login form/,
  );
  await dashboard.shot('dashboard-report');
  const { text } = await world.person.download(() => dashboard.press('Save report'));
  expect(text).toContain(`  ${world.server.url('/item/2', 'shop.test')}\n`);

  broken = false;
  world.server.requests.length = 0;
  await dashboard.press('Rows');
  await dashboard.press('Retry these pages');
  await endsWhole(dashboard);
  expect(world.server.requests).toHaveLength(1 + 3 + 5);
});

test('going offline pauses the run, and it goes on by itself', async () => {
  const dashboard = await underWay('Offline');
  const target = await world.person.browser.waitForTarget((each) => each.url().endsWith('offscreen.html'));
  const session = await target.createCDPSession();
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', {
    offline: true,
    latency: 0,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
  await dashboard.shows(/Paused.*failures 0 This computer seems to be offline/);
  await endsWhole(dashboard, 50_000);
});

test('losing the site’s permission pauses the run, and Continue asks for it again', async () => {
  const dashboard = await underWay('Revoked');
  await dashboard.page.evaluate(() => chrome.permissions.remove({ origins: ['*://*.shop.test/*'] }));
  await dashboard.shows('Gleaner is no longer allowed to read shop.test.');
  await dashboard.press('Continue');
  await endsWhole(dashboard);
});

test('when nothing can be written the run says so, and is not called done', async () => {
  const dashboard = await underWay('Full');
  await world.person.inWorker(() => {
    globalThis.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('No space', 'QuotaExceededError');
    };
  });
  await dashboard.shows(/Paused.*the disk is full/);
  await expect.poll(() => world.person.inWorker(() => chrome.action.getBadgeText({}))).toBe('II');
  await world.person.inWorker(() => Object.assign(IDBObjectStore.prototype, { put: globalThis.put }) && null);
  await dashboard.press('Continue');
  await endsWhole(dashboard);
});

test('an expired session that answers with status 200 pauses the run, and Continue reads the pages that it cost', async () => {
  let expiresAt = '/item/12';
  let isExpired = false;
  const dashboard = await start('Expired', (url) => {
    isExpired ||= url.pathname === expiresAt;
    return isExpired ? page('<h1>Your session has expired</h1>', { title: 'Shop' }) : site(url);
  });
  await dashboard.shows(
    /failures 0 .*shows another page in place of those asked for \(“Your session has expired”\)/,
    30_000,
  );
  await dashboard.shot('dashboard-expired');
  [expiresAt, isExpired] = [undefined, false];
  await dashboard.press('Continue');
  await endsWhole(dashboard);
});
