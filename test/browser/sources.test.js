import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeEach, expect, test } from 'vitest';
import { garden, PRODUCTS, story } from '../sites/garden.js';
import { page } from '../sites/html.js';
import { LOGIN } from '../sites/walls.js';
import { rowsOf } from '../support/live.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*', '*://*.garden.test/*', '*://*.news.test/*', '*://*.audit.test/*');
const site = garden(gzipSync);
beforeEach(() => {
  world.site = site;
});

async function runFast(screen) {
  await (await screen.page.waitForSelector('[aria-label=Pace]')).select('Fast');
  await screen.press('Run');
  await screen.shows(NO_GAPS);
  return rowsOf(world.person, screen);
}

async function fromAddress(path) {
  const dashboard = await world.person.dashboard();
  await dashboard.press('New');
  await dashboard.fill('Addresses, one to a line', world.server.url(path).replace('http://', ''));
  await dashboard.press('Continue');
  return dashboard;
}

async function finish(dashboard) {
  await dashboard.press('Done');
  return runFast(dashboard);
}

test('one click in the popup audits the site, without the login', async () => {
  const { person, server } = world;
  const tab = await person.visit(server.url('/', 'garden.test'));
  await tab.page.setCookie({ name: 'session', value: '1' });
  const popup = await person.popup();
  await popup.shot('popup-jobs');
  server.requests.length = 0;
  await popup.press('Site audit');
  await popup.shows(NO_GAPS);
  await popup.shot('popup-audit');
  const own = (text) => text.replace(server.url('', 'garden.test'), '');
  const rows = await rowsOf(person, popup);
  expect(
    rows.map((row) =>
      [row.address, row.status, row['final address'], row.depth, row['referring page']].map(own).join(' '),
    ),
  ).toEqual([
    '/ 200 / 0 ',
    '/news 200 /news 1 /',
    '/prices 200 /prices 1 /',
    '/products/old 200 /products/0 1 /',
    '/gone 404 /gone 1 /',
    '/guide.pdf 200 /guide.pdf 1 /',
    '/private   1 /',
    '/away 302 http://friends.test/ 1 /',
    ...[1, 2, 3].map((n) => `/news/${n} 200 /news/${n} 2 /news`),
  ]);
  expect(rows[6]._error).toContain('robots.txt');
  expect(server.requests.filter(({ headers, path }) => headers.cookie && path !== '/favicon.ico')).toEqual([]);
});

test('the popup finds the first page with a word, and collects articles', async () => {
  const { person, server } = world;
  await person.visit(server.url('/news', 'news.test'));
  const popup = await person.popup();
  await popup.press('Find a word');
  await popup.fill('Word to find', 'winter the clover');
  await popup.press('Stop at the first page');
  await popup.shot('popup-find');
  await popup.press('Find');
  await popup.shows(`Stopped at the first page that has it: ${server.url('/news/2', 'news.test')}`);
  expect(await rowsOf(person, popup)).toEqual([
    { title: story(2).headline, snippet: expect.stringContaining('In winter the Clover asks') },
  ]);
  await popup.press('Collect articles');
  await popup.shows(/Articles on news.test[^“]* (?:Complete|Finished) .* “winter/);
  const articles = [1, 2, 3].map(story).map(({ paragraphs, ...rest }) => ({ ...rest, text: paragraphs.join('\n') }));
  expect(await rowsOf(person, popup)).toEqual(articles);
});

test('a site job offers the login that its site needs, before the run and after it', async () => {
  const { person, server } = world;
  const inside = page('<p>The roof was discussed.</p><a href="/">Home</a>', { title: 'Minutes' });
  const home = page('<p>Welcome to the club.</p><a href="/minutes">Minutes</a>', { title: 'Club' });
  world.site = ({ pathname }, { headers }) => {
    if (pathname === '/') return home;
    if (pathname === '/minutes') return headers.cookie ? inside : LOGIN;
  };
  const tab = await person.visit(server.url('/', 'club.audit.test'));
  await tab.page.setCookie({ name: 'member', value: '1' });
  let popup = await person.popup();
  await popup.press('Site audit');
  await popup.shows('1 page asked for a login.');
  await popup.shot('popup-login-after');
  await popup.press('Use my login and run again');
  // The offer goes before the first run's card does, so the second run is known by its request.
  await expect
    .poll(() => server.requests.some(({ path, headers }) => path === '/minutes' && headers.cookie))
    .toBe(true);
  await popup.shows(/^(?!.*asked for a login).*(?:Complete|Finished) /);
  expect((await rowsOf(person, popup)).map(({ title }) => title)).toEqual(['Club', 'Minutes']);

  await person.visit(server.url('/minutes', 'club.audit.test'));
  popup = await person.popup();
  await popup.press('Find a word');
  await popup.fill('Word to find', 'roof');
  await popup.press('Find');
  await popup.shows('Without your login, this site does not show what you see.');
  await popup.shot('popup-login-before');
  await popup.press('Use my login');
  await popup.shows(/“roof” on audit.test.{0,190} (?:Complete|Finished) /);
  expect(await rowsOf(person, popup)).toEqual([{ title: 'Minutes', snippet: expect.stringContaining('The roof') }]);
});

test('a file’s addresses start a picked recipe with every label, and its run starts another', async () => {
  const { person, server } = world;
  const { tab, panel } = await world.build(site, '/products/0');
  await tab.click('h1');
  await tab.click('.specs th');
  await panel.shows('Each label gets a column');
  await panel.press('More');
  await panel.shot('more-ways');
  await panel.press('Start from a list');
  await panel.press('File');
  const path = join(person.folder, 'list.csv');
  const lines = [0, 1, 11].map((n) => `00${n}; ${server.url(`/products/${n}`).slice(7)}`);
  writeFileSync(path, ['My plants;', ';', 'code;page', ...lines, '0099;ask the shop'].join('\r\n'));
  await panel.upload('Choose a file', path);
  await panel.shows('Line 7 is not a web address: “ask the shop”.');
  await panel.shot('start-file');
  await panel.press('Leave out that line');
  await panel.press('Save');
  await panel.shows('Starts at 3 addresses');
  await panel.shot('labels-panel');
  const expected = [0, 1, 11].map((n) => ({
    code: `00${n}`,
    title: PRODUCTS[n].name,
    Light: '',
    Soil: '',
    Poison: '',
    ...PRODUCTS[n].specs,
  }));
  expect(await runFast(panel)).toEqual(expected);

  const dashboard = await person.dashboard();
  await dashboard.pressUnderMore('Duplicate');
  await dashboard.shows('No runs yet');
  await dashboard.press('Where to start');
  await dashboard.fill('Addresses, one to a line', `${server.url('/products/')}[2-3]`);
  await dashboard.shows('2 addresses');
  await dashboard.press('Earlier run');
  await dashboard.shows('Put code, title, Height and 3 more into the rows');
  await dashboard.shot('start-run');
  await dashboard.press('Save');
  await dashboard.shows('Starts at 3 addresses');
  expect(await runFast(dashboard)).toEqual(expected.map((row) => ({ ...row, 'title (given)': row.title })));
});

test('a page’s tables are a click away, and a click on a header takes one whole', async () => {
  const { tab, panel } = await world.build(site, '/prices');
  await panel.shows('2 × Delivery');
  await panel.shot('tables-panel');
  const [first, second] = await panel.table();
  expect([first, second]).toEqual([
    { Bed: 'Bed A', Plant: 'Aster', 'Packets Sold': '100', 'Packets Left': '0' },
    { Bed: 'Bed A', Plant: 'Basil', 'Packets Sold': '101', 'Packets Left': '1' },
  ]);
  await tab.click('table:last-of-type th');
  await panel.shows('Took the whole table');
  expect(await runFast(panel)).toEqual([
    { Zone: 'Near', Days: '2' },
    { Zone: 'Far', Days: '5' },
  ]);
});

test('an API in the tab: the tree, a cursor, and each item by a built address', async () => {
  const { person, server } = world;
  await person.visit(server.url('/api/plants'));
  const popup = await person.popup();
  await popup.shows('This page is data');
  const dashboard = await person.opened('dashboard', () => popup.press('Scrape this page'));
  await dashboard.shows('The next page has no new rows. Is the parameter right?');
  await dashboard.fill('Parameter of the address', 'after');
  await dashboard.keys('Enter');
  await dashboard.shows('The next page has 5 new rows.');
  await dashboard.press('results tags');
  await dashboard.press('seller name');
  await dashboard.fill('Column name', 'seller');
  await dashboard.keys('Enter');
  await dashboard.shot('tree-json');
  await dashboard.fill('Address, with {} for the value', 'https://else.test/{}');
  await dashboard.shows('This address must stay on 127.0.0.1.');
  await dashboard.fill('Address, with {} for the value', '/api/plants/{}');
  await dashboard.press('Open each item');
  await dashboard.shows('20 cm');
  await dashboard.shot('tree-item');
  expect(await finish(dashboard)).toEqual(
    PRODUCTS.map(({ id, name, price, specs }) => ({
      id,
      name,
      price: String(price),
      seller: 'Walled Garden',
      height: specs.Height,
    })),
  );
  await dashboard.shows('12 rows; the site says 12.');
});

test('an API that counts its pages from 0 loses none', async () => {
  const dashboard = await fromAddress('/api/from-zero');
  await dashboard.shows('This page only');
  await dashboard.page.select('[aria-label="More pages"]', 'page');
  await dashboard.shows('The next page has 5 new rows.');
  expect((await finish(dashboard)).map(({ name }) => name)).toEqual(PRODUCTS.map(({ name }) => name));
});

test('the data in a page is picked in the tree, also by other rows', async () => {
  const { panel } = await world.build(site, '/app');
  await panel.press('More');
  const dashboard = await world.person.opened('dashboard', () => panel.press('Pick in the page’s data'));
  await dashboard.shows('Aster');
  await dashboard.shot('tree-embedded');
  await dashboard.page.click('[title="A row for each of props pageProps plants tags"]');
  await dashboard.shows('a row each');
  const rows = await finish(dashboard);
  expect([rows.length, rows[1]]).toEqual([
    24,
    { id: PRODUCTS[0].id, name: 'Aster', price: '2.5', 'seller name': 'Walled Garden', tags: 'A' },
  ]);
});

test('a page’s feed, in its own encoding, with its entries followed to their pages', async () => {
  const { panel } = await world.build(site, '/news');
  await panel.press('More');
  const dashboard = await world.person.opened('dashboard', () => panel.press('Read its feed'));
  await dashboard.shows('Café 1');
  await dashboard.shot('tree-feed');
  await dashboard.press('Open each item');
  await dashboard.shows('This is a web page');
  await dashboard.shot('tree-page');
  expect(await finish(dashboard)).toEqual(
    [1, 2, 3].map((n) => ({
      title: story(n).headline,
      link: world.server.url(`/news/${n}`),
      author: `Café ${n}`,
      summary: `Part ${n}`,
      date: story(n).date,
      text: story(n).paragraphs.join('\n'),
    })),
  );
});

test('a CSV address that does not say its encoding asks for it', async () => {
  const dashboard = await fromAddress('/stock.csv');
  await dashboard.shows('The file is not UTF-8');
  await dashboard.shot('tree-encoding');
  await dashboard.page.select('[aria-label=Encoding]', 'windows-1252');
  await dashboard.shows('Café Aster');
  expect(await finish(dashboard)).toEqual([
    { Code: '007', Name: 'Café Aster', Left: '3' },
    { Code: '008', Name: 'Basil', Left: '4' },
  ]);
});

test('a new recipe from a sitemap opens the builder on its first page, and can follow every link', async () => {
  const { person, server } = world;
  const dashboard = await person.dashboard();
  await dashboard.press('New');
  await dashboard.shot('new-recipe');
  await dashboard.press('Sitemap');
  await dashboard.fill('Address of the site or its sitemap', server.url('/maps/rest.txt'));
  await dashboard.press('Follow every link on the site');
  await dashboard.fill('Not addresses like', '/news/ /gone /away');
  await dashboard.shows('3 pages.');
  await dashboard.press('Continue');
  await dashboard.shows('Nothing is picked yet');
  await dashboard.shot('new-blank');
  const panel = await person.opened('sidepanel', () => dashboard.press('Pick on the page'));
  await panel.press('Keep this table');
  expect((await runFast(panel)).map(({ title }) => title)).toEqual(['Aster', 'Walled Garden', 'News', 'Prices']);
});
