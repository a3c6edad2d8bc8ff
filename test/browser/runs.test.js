import { expect, test } from 'vitest';
import { each, page } from '../sites/html.js';
import { csvRows } from '../support/csv.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://*.shop.test/*', '*://*.other.test/*');

const at = (path, host = 'shop.test') => world.server.url(path, host);
const linksTo = (...urls) => page(each(urls, (url, i) => `<li><a href="${url}">Item ${i}</a></li>`));
const redirect = (location) => ({ status: 302, headers: { location } });
const hostsAsked = () => [...new Set(world.server.requests.map(({ host }) => host))].sort();

async function start(name, site, crawl) {
  world.site = site;
  const dashboard = await world.person.import({
    version: 1,
    name,
    start: { urls: [at('/')], page: 'list' },
    pages: {
      list: {
        lists: [{ selector: 'li', fields: [{ name: 'item', selector: 'a' }], links: [{ selector: 'a', to: 'item' }] }],
      },
      item: { fields: [{ name: 'text', selector: 'h1' }] },
    },
    crawl: { delayMs: 0, ...crawl },
  });
  await dashboard.press('Run');
  return dashboard;
}
/** A page of three items, from a list that states its size. */
function numberedList(url, pages, extra = '') {
  const n = Number(url.searchParams.get('page') ?? 1);
  const items = each([2, 1, 0], (back) => `<li class="item"><b>Item ${3 * n - back}</b><i>${n + back}</i></li>`);
  const next = n < pages ? `<nav class="pagination"><a class="next" href="/list?page=${n + 1}">Next</a></nav>` : '';
  return page(`<p>Showing ${3 * n - 2} to ${3 * n} of ${3 * pages} results</p><ul>${items}${extra}</ul>${next}`);
}

function listRecipe(name, paging, delayMs = 0) {
  const fields = [
    { name: 'item', selector: 'b' },
    { name: 'stock', selector: 'i' },
  ];
  const pages = { list: { lists: [{ selector: '.item', fields }], ...paging } };
  return { version: 1, name, start: { urls: [at('/list')], page: 'list' }, pages, crawl: { delayMs } };
}

const texts = async (dashboard) => (await dashboard.table()).map((row) => row.text);

test('a run is held to its sites, redirects included, until one click allows another', async () => {
  const dashboard = await start('Held', (url) => {
    if (url.pathname === '/') return linksTo(at('/a', 'www.shop.test'), '/away', at('/b', 'other.test'));
    return url.pathname === '/away' ? redirect(at('/c', 'other.test')) : `<h1>${url.hostname}${url.pathname}</h1>`;
  });
  await dashboard.shows('Finished with gaps');
  await dashboard.shows('other.test (2)');
  await dashboard.shot('dashboard-gaps');
  expect(hostsAsked()).toEqual(['shop.test', 'www.shop.test']);
  await expect.poll(() => texts(dashboard)).toEqual(['www.shop.test/a', null, null]);
  await dashboard.press('Allow it and run again');
  await expect.poll(() => texts(dashboard)).toEqual(['www.shop.test/a', 'other.test/c', 'other.test/b']);
});

test('it sends the person’s login unless the recipe says not to, and never reads from the cache', async () => {
  const site = (url, { headers }) => {
    if (url.pathname === '/in') return { headers: { 'set-cookie': 'who=me; SameSite=Strict' } };
    const body = url.pathname === '/' ? linksTo('/a') : `<h1>${headers.cookie ?? 'nobody'}</h1>`;
    return { body, headers: { 'cache-control': 'max-age=3600' } };
  };
  world.site = site;
  await world.person.visit(at('/in'));
  const signedIn = await start('Signed in', site);
  await expect.poll(() => texts(signedIn)).toEqual(['who=me']);
  const anonymous = await start('Anonymous', site, { login: false });
  await expect.poll(() => texts(anonymous)).toEqual(['nobody']);
});

test('Stop keeps what was read, and the rows and the file’s name say that it is not all', async () => {
  const paths = Array.from({ length: 200 }, (_, i) => `/${i}`);
  const dashboard = await start('Stopped', (url) => (url.pathname === '/' ? linksTo(...paths) : '<h1>Read</h1>'), {
    delayMs: 300,
  });
  await expect.poll(() => texts(dashboard)).toContain('Read');
  await dashboard.press('Stop');
  await dashboard.shows(/Stopped early.*Stopped by you, with at least \d+ pages not read/);
  const { text, path } = await world.person.download(() => dashboard.press('Download CSV'));
  const rows = csvRows(text);
  expect(rows).toHaveLength(200);
  expect(rows[0]).toMatchObject({ text: 'Read', _error: '' });
  expect(rows[199]).toMatchObject({ text: '', _error: `The run did not get to this page: ${at('/199')}` });
  expect(path).toMatch(/unfinished\.csv$/);
});

test('a stopped run is continued, and says how many of the site’s rows it has', async () => {
  world.site = (url) => numberedList(url, 8);
  const dashboard = await world.person.import(listRecipe('Continued', { next: { selector: '.next' } }, 250));
  await dashboard.press('Run');
  await dashboard.shows(/Running about \d+ s left rows \d+ of 24 /);
  await dashboard.shot('dashboard-running');
  await dashboard.press('Stop');
  await dashboard.shows('Stopped early');
  await dashboard.press('Continue');
  await dashboard.shows(/Complete .*Proof: 24 rows; the site says 24\./);
  expect(world.server.requests.filter(({ path }) => path === '/list')).toHaveLength(1);
});

test('a Next that was not followed is a gap, whose button reads on and changes the recipe', async () => {
  world.site = (url) => numberedList(url, 3);
  const dashboard = await world.person.import(listRecipe('Followed'));
  await dashboard.press('Run');
  await dashboard.shows(/Finished with gaps.*3 rows; the site says 9, so 6 are missing.*The list goes on after page 1/);
  await dashboard.shot('dashboard-way-forward');
  expect(await dashboard.page.$eval('.gaps a', (link) => link.href)).toBe(at('/list'));
  const { path } = await world.person.download(() => dashboard.press('Download CSV'));
  expect(path).toMatch(/ with gaps\.csv$/);
  await dashboard.press('Follow this Next and go on');
  await dashboard.shows(/Complete .*Proof: 9 rows; the site says 9\./);
  await dashboard.shot('dashboard-complete');
  await dashboard.press('Run');
  await dashboard.shows(/Complete.*· 9 rows Complete.*· 9 rows/);
});

test('a gap leads from the popup to the builder on its page', async () => {
  world.site = (url) =>
    numberedList(url, 2, url.search ? '<li class="new"><b>New</b><i>1</i></li>' : '').replace(/<p>.*?<\/p>/, '');
  const dashboard = await world.person.import(listRecipe('Edited', { next: { selector: '.next' } }));
  await dashboard.press('Run');
  await dashboard.shows('1 block beside the list');
  await world.person.visit(at('/list'));
  const popup = await world.person.popup();
  await popup.shows('1 block beside the list');
  await popup.shot('popup-gaps');
  const panel = await world.person.opened('sidepanel', () => popup.press('Fix it on the page'));
  await panel.shows('Item 4');
  expect(await world.person.inWorker(async () => (await chrome.tabs.query({ active: true }))[0].url)).toBe(
    at('/list?page=2'),
  );
});

test('scraped markup stays text in the dashboard', async () => {
  const dashboard = await start('Markup', (url) =>
    url.pathname === '/' ? linksTo('/a') : '<h1>&lt;img src="/seen"&gt;</h1>',
  );
  await expect.poll(() => texts(dashboard)).toEqual(['<img src="/seen">']);
  expect(await dashboard.page.$('.data img')).toBeNull();
});
