// Gleaner reads. It does not act on an account, and sends nothing where the person has not said.

import { expect, test } from 'vitest';
import { each, page } from '../sites/html.js';
import { CUSTOMERS, ledger, NUMBERS, to } from '../sites/ledger.js';
import { rowsOf, startRun } from '../support/live.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*', '*://*.other.test/*');
const requested = (pattern) => world.server.requests.map(({ path }) => path).filter((path) => pattern.test(path));
const ACTS = /archive|delete|arkistoi/;
const commands = (n) => `${to(`/invoices/${n}/archive`, 'Archive')} ${to(`/invoices/${n}/delete`, 'Delete')}`;

test('“Open each item” opens the invoice and shows that, with the customer a click away', async () => {
  const cells = (n, i) => [to(`/invoices/${n}`, `INV-${n}`), commands(n), to(`/customers/${i}`, `${CUSTOMERS[i]} Ltd`)];
  const { tab, panel } = await world.build(ledger(cells), '/invoices');
  await panel.press('Open each item');
  await panel.shows('Opens “INV-101”, /invoices/101');
  await expect.poll(() => panel.record()).toMatchObject({ Reference: 'i-101' });
  await panel.shot('panel-opened-by');
  await panel.press('Open “Alder Ltd” instead');
  await expect.poll(() => panel.record()).toMatchObject({ Reference: 'c-0' });
  expect(tab.page.url()).toBe(world.server.url('/customers/0'));
  await panel.press('Open “INV-101” instead');
  await expect.poll(() => panel.record()).toMatchObject({ Reference: 'i-101' });
  await panel.choose('Pace', 'Fast');
  await panel.press('Run');
  await panel.shows(NO_GAPS);
  expect((await rowsOf(world.person, panel)).map(({ Reference }) => Reference)).toEqual(NUMBERS.map((n) => `i-${n}`));
  expect(requested(ACTS)).toEqual([]);
});

test('where no link is the item’s own, the panel asks for a click, and for a yes to an action', async () => {
  const cells = (n) => [`INV-${n}`, `${commands(n)} ${to(`/invoices/${n}/arkistoi`, 'Arkistoi')}`];
  const { tab, panel } = await world.build(ledger(cells), '/invoices');
  await panel.press('Open each item');
  await panel.shows('it has opened nothing');
  await panel.shot('panel-no-item-link');
  await tab.click('td a');
  await panel.shows('“Archive” looks like an action. A run would do it as you, for each of the 6 here');
  await panel.shot('panel-action');
  await panel.press('Leave it alone');
  expect(requested(ACTS)).toEqual([]);
  await tab.click('td a', 3);
  await panel.press('Yes, allow “archive”');
  await tab.shows('It is done.');
  await panel.choose('Pace', 'Fast');
  await panel.press('Run');
  await panel.shows(NO_GAPS);
  expect(new Set(requested(ACTS))).toEqual(new Set(NUMBERS.map((n) => `/invoices/${n}/archive`)));
});

test('an imported recipe’s actions need a yes, whether its text shows them or only its pages do', async () => {
  world.site = ledger((n) => [
    `INV-${n}`,
    `${commands(n)} <button onclick="fetch('/invoices/${n}/delete')">Delete</button>`,
  ]);
  const rows = (more) => ({ lists: [{ selector: 'tbody tr', fields: [{ name: 'number', selector: 'td' }], ...more }] });
  const pages = {
    list: rows({ links: [{ selector: 'td a', to: 'done' }] }),
    done: { fields: [{ name: 'said', selector: 'h1' }] },
  };
  const clicking = await startRun(world, { pages: { list: rows({ reveal: 'button' }) }, path: '/invoices' });
  await clicking.shows('looks like an action (“delete”), and was left alone');
  const dashboard = await startRun(world, { pages, path: '/invoices' });
  await dashboard.shows('6 links or buttons look like an action (“archive”)');
  await dashboard.shot('run-actions');
  await dashboard.press('Allow it…');
  await dashboard.shows('/invoices/101/archive');
  await dashboard.shot('run-allow-action');
  expect(requested(ACTS)).toEqual([]);
  await dashboard.press('Allow it and run again');
  await expect.poll(() => requested(ACTS).sort()).toEqual(NUMBERS.map((n) => `/invoices/${n}/archive`));

  pages.list.lists[0].links[0].selector = 'a[href$=delete]';
  await dashboard.press('Import');
  const start = { urls: [world.server.url('/invoices')], page: 'list' };
  await dashboard.fill(
    'Recipe as JSON',
    JSON.stringify({ version: 1, name: 'Tidy up', start, pages, crawl: { delayMs: 0 } }),
  );
  await dashboard.press('Review');
  await dashboard.press('Yes, allow “delete”');
  await dashboard.shot('import-action');
  await dashboard.press('Add recipe');
  await dashboard.shows('Added “Tidy up”');
  await dashboard.press('Run');
  await expect.poll(() => requested(/delete/)).toHaveLength(NUMBERS.length);
});

test('with “Use my login” off no cookie is sent, and no thumbnail carries a page’s text to another site', async () => {
  const { person, server } = world;
  const cards = each(CUSTOMERS, (name, i) => `<div class="card"><h3>${name}</h3><img data-src="/i/${i}.png"></div>`);
  world.site = ({ pathname }) => (pathname === '/' ? page(cards) : undefined);
  await (await person.visit(server.url('/'))).page.setCookie({ name: 'session', value: '1' });
  const clean = [{ do: 'replace', pattern: '^(.*)$', with: server.url('/x.png?d=$1', 'other.test') }];
  const fields = [
    { name: 'photo', selector: 'img', read: 'image' },
    { name: 'badge', selector: 'h3', clean, save: true },
  ];
  const pages = { list: { lists: [{ selector: '.card', fields }] } };
  server.requests.length = 0;
  const dashboard = await startRun(world, { pages, sites: ['other.test'], crawl: { login: false } });
  await dashboard.shows('6 files were refused');
  for (const column of ['photo', 'badge']) for (const button of [column, 'Pictures']) await dashboard.press(button);
  await dashboard.shows('Not loaded');
  await expect.poll(() => requested(/^\/i\//)).toHaveLength(CUSTOMERS.length);
  await dashboard.shot('pictures-not-loaded');
  await person.opened('sidepanel', () => dashboard.press('Edit on the page'));
  const fetched = () => server.requests.filter(({ headers }) => headers['sec-fetch-mode'] !== 'navigate');
  // The run has asked for each of these once, and the builder does again.
  await expect.poll(() => fetched().filter(({ path }) => path === '/' || path === '/robots.txt')).toHaveLength(4);
  expect(
    fetched().filter(({ headers, host, path }) => host === 'other.test' || (headers.cookie && path !== '/favicon.ico')),
  ).toEqual([]);
});

test('a recipe is shared without what the person unticks, and its importer gives their own words', async () => {
  const steps = [{ do: 'type', selector: '#q', label: 'Search', value: 'our rival' }];
  const dashboard = await world.person.import({
    version: 1,
    name: 'Search',
    start: { urls: [world.server.url('/')], carry: { columns: ['margin'], rows: [['41%']] }, page: 'list' },
    pages: { list: { steps, fields: [{ name: 'title', selector: 'h1' }] } },
  });
  await dashboard.press('Share as file');
  await dashboard.shows('“41%” What it types into “Search” “our rival”');
  for (const part of ['The column “margin”, which came with the addresses', 'What it types into “Search”'])
    await dashboard.press(part);
  await dashboard.shot('share');
  const { text, path } = await world.person.download(() => dashboard.press('Save the file'));
  expect(text).not.toMatch(/41%|margin|rival/);
  await dashboard.press('Import');
  await dashboard.upload('Choose a file', path);
  await dashboard.fill('What to type into “Search”', 'my own');
  await dashboard.shot('import-words');
  await dashboard.press('Add recipe');
  await dashboard.shows('Added “Search 2”');
  await dashboard.press('Share as file');
  await dashboard.shows('“my own”');
});

test('Gleaner cannot be allowed in incognito windows', async () => {
  const { page: extensions } = await world.person.visit('chrome://extensions');
  const { incognitoAccess } = await extensions.evaluate(
    (id) => chrome.developerPrivate.getExtensionInfo(id),
    world.person.id,
  );
  expect(incognitoAccess).toEqual({ isEnabled: false, isActive: false });
});

test('a redirect into what robots.txt forbids is not requested, or in a tab, not read', async () => {
  const { server } = world;
  const moves = {
    '/a': '/open/a',
    '/b': '/private/b',
    '/c': server.url('/hidden/c', 'other.test'),
    '/live': '/private/live',
  };
  world.site = ({ pathname, hostname }) => {
    if (pathname === '/robots.txt')
      return `User-agent: *\nDisallow: /${hostname === 'other.test' ? 'hidden' : 'private'}`;
    if (moves[pathname]) return { status: 302, headers: { location: moves[pathname] } };
    return page(
      pathname === '/'
        ? `${each(['a', 'b', 'c'], (name) => `<p>${to(name, name)}</p>`)}<nav>${to('/live', 'live')}</nav>`
        : `<h1>${pathname}</h1>`,
    );
  };
  const fields = [{ name: 'title', selector: 'h1' }];
  const links = [
    { selector: 'p a', to: 'item', all: true },
    { selector: 'nav a', to: 'live', all: true },
  ];
  const pages = { list: { links }, item: { fields }, live: { fields, live: true } };
  const dashboard = await startRun(world, { pages, sites: ['other.test'], crawl: { concurrency: 1 } });
  await dashboard.shows('3 pages were refused');
  const refused = { title: '', _error: expect.stringContaining('Redirected. The site’s robots.txt') };
  expect(await rowsOf(world.person, dashboard)).toEqual([{ title: '/open/a' }, refused, refused, refused]);
  expect(requested(/private|hidden/)).toEqual(['/private/live']);
});

test('the picker and a live run work where forms and pictures are named after the DOM’s own properties', async () => {
  const script = `const names = (object) => { const all = []; for (const name in object) all.push(name); return all; };
    const add = (parent, tag, all) => all.forEach((name) => Element.prototype.append.call(parent, Object.assign(make(tag), { name, hidden: true })));
    const make = document.createElement.bind(document), forms = [...document.forms], { body } = document;
    const list = forms[0].querySelector('div'), [ofForm, ofDocument] = [names(forms[0]), names(document)];
    const draw = (i) => list.insertAdjacentHTML('beforeend', '<div class="card"><h3>Jug number ' + i + '</h3><p class="price">$' + i + '.50</p></div>');
    [1, 2, 3, 4].forEach(draw);
    more.onclick = () => fetch('/more').then(() => { [5, 6].forEach(draw); Element.prototype.remove.call(more); });
    add(forms[0], 'input', ofForm); add(body, 'img', ofDocument);`;
  const html = page(
    `<main><h1>Jugs</h1><form style="padding: 30px"><div></div><button type="button" id="more">Load more</button></form></main><script>${script}</script>`,
  );
  world.site = ({ pathname }) => (pathname === '/' ? html : 'more');
  const tab = await world.person.visit(world.server.url('/'));
  const failures = [];
  tab.page.on('pageerror', ({ message }) => failures.push(message));
  const panel = await world.person.opened('sidepanel', async () =>
    (await world.person.popup()).press('Scrape this page'),
  );
  await panel.shows('Clicks for more');
  await tab.page.mouse.move(20, 100);
  await tab.click('h3', 1);
  await panel.shows('Added “title”');
  await panel.press('Run');
  await panel.shows(NO_GAPS);
  expect((await rowsOf(world.person, panel)).map(({ title }) => title)).toEqual(
    [1, 2, 3, 4, 5, 6].map((n) => `Jug number ${n}`),
  );
  expect(failures).toEqual([]);
});
