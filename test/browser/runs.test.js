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

test('scraped markup stays text in the dashboard', async () => {
  const dashboard = await start('Markup', (url) =>
    url.pathname === '/' ? linksTo('/a') : '<h1>&lt;img src="/seen"&gt;</h1>',
  );
  await expect.poll(() => texts(dashboard)).toEqual(['<img src="/seen">']);
  expect(await dashboard.page.$('.data img')).toBeNull();
});
