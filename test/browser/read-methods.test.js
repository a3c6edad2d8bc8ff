import { expect, test } from 'vitest';
import { page } from '../sites/html.js';
import { rowsOf, startRun, windowCount } from '../support/live.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*', '*://*.register.test/*', '*://*.lamps.test/*');
const NUMBERS = Array.from({ length: 8 }, (_, i) => i + 1);
const fields = [{ name: 'price', selector: 'b' }];
const prices = NUMBERS.map((n) => ({ price: `${n} euros` }));

test('pages that the site gives only to its own tabs are fetched from inside one', async () => {
  world.site = ({ pathname }, { headers }) => {
    const [, kind, n] = pathname.split('/');
    if (!kind) return page(NUMBERS.map((each) => `<p><a href="/go/${each}">Ware</a>`).join(''));
    if (kind === 'robots.txt') return;
    if (!headers.referer) return { status: 403, body: 'Come by a link' };
    if (kind === 'go') return { status: 302, headers: { location: `/ware/${n}` } };
    return page(`<b>${n} euros</b>`);
  };
  const list = { lists: [{ selector: 'p', links: [{ selector: 'a', to: 'ware' }] }] };
  const dashboard = await startRun(world, { pages: { list, ware: { fields } } });
  await dashboard.shows('fetched from inside a tab of the site');
  await dashboard.shows('Finished');
  await dashboard.shot('run-tab-fetch');
  expect(await rowsOf(world.person, dashboard)).toEqual(prices);
  const wares = world.server.requests.filter(({ path }) => path.startsWith('/ware/'));
  expect(wares.map(({ headers }) => headers['sec-fetch-mode'])).toEqual(Array(8).fill('same-origin'));
  await expect.poll(() => windowCount(world.person)).toBe(1);
});

test('a list is read again if its last page shows that a script has begun to change its values', async () => {
  world.site = ({ searchParams }) => {
    const n = Number(searchParams.get('page') ?? 1);
    const price = n < 4 ? `<b>${n} euros</b>` : `<b data-now="${n} euros">99 euros</b>`;
    const next = n < 8 ? `<a class="next" href="/?page=${n + 1}">Next</a>` : '';
    const script = "for (const each of document.querySelectorAll('[data-now]')) each.textContent = each.dataset.now";
    return page(`<ul><li>Ware ${n} ${price}</ul>${next}<script>${script}</script>`);
  };
  const pages = { list: { lists: [{ selector: 'li', fields }], next: { selector: '.next' } } };
  const dashboard = await startRun(world, { pages });
  await dashboard.shows('“price” is “8 euros” in a tab, and “99 euros” when fetched');
  await dashboard.shows('Finished');
  expect(await rowsOf(world.person, dashboard)).toEqual(prices);
});

test('a run without the login says that a site needs a window, and reads it once it may', async () => {
  world.site = ({ pathname }) =>
    page(`<script>document.body.innerHTML = '<a href="/a">A</a><a href="/b">B</a><b>${pathname}</b>'</script>`);
  const pages = { page: { fields, links: [{ selector: 'a', to: 'page', all: true }] } };
  const dashboard = await startRun(world, { pages, crawl: { login: false } });
  await dashboard.shows('The “page” pages need a window');
  await dashboard.shot('run-needs-window');
  await dashboard.press('Use my login and run again');
  await dashboard.shows('The “page” pages are read in a window');
  await expect.poll(() => rowsOf(world.person, dashboard)).toEqual(['/', '/a', '/b'].map((price) => ({ price })));
});

test('Find a word reads a site that scripts draw, with no further click', async () => {
  const { person, server } = world;
  const links = '<a href="/">Home</a> <a href="/care">Care</a> <a href="/terms">Terms</a>';
  world.site = ({ pathname }) => {
    const text = pathname === '/terms' ? 'The warranty lasts two years.' : 'We make lamps by hand.';
    return page(`<script>document.body.innerHTML = '${links}<p>${text}</p>'</script>`, { title: pathname });
  };
  // On a site of its own, the popup shows no other test's run.
  await person.visit(server.url('/', 'lamps.test'));
  const popup = await person.popup();
  await popup.press('Find a word');
  await popup.fill('Word to find', 'warranty');
  await popup.press('Find');
  await popup.shows(/“warranty” on .{0,190} (?:Complete|Finished) /);
  expect(await rowsOf(person, popup)).toEqual([{ title: '/terms', snippet: expect.stringContaining('The warranty') }]);
});

test('a run in the person’s tab says that it began on a later page, and which items have no address', async () => {
  world.site = ({ searchParams }) => {
    const from = searchParams.has('later') ? 4 : 0;
    const rows = NUMBERS.slice(from, from + 4).map(
      (n) => `<li><a href="javascript:show(${n})">Ware ${n}</a> <b>${n} euros</b>`,
    );
    const pager = `<button ${from ? '' : 'disabled'}>Previous</button> <button id="next" disabled>Next</button>`;
    const script = 'function show() { document.forms[0].submit(); }';
    return page(`<form method="post"><ul>${rows.join('')}</ul></form>${pager}<script>${script}</script>`);
  };
  const { person, server } = world;
  const next = { selector: '#next', by: 'click' };
  const links = [{ selector: 'a', to: 'ware', by: 'click' }];
  const ware = { fields: [{ name: 'code', selector: 'h1' }] };
  const dashboard = await startRun(world, { pages: { list: { lists: [{ selector: 'li', fields, links }] }, ware } });
  await dashboard.shows('4 items open their pages with no address');
  await dashboard.shot('run-unopened');

  const start = { urls: [server.url('/', 'register.test')], page: 'list' };
  const pages = { list: { lists: [{ selector: 'li', fields }], next } };
  await person.import({ version: 1, name: 'Register', start, pages }, dashboard);
  await person.visit(server.url('/?later', 'register.test'));
  const popup = await person.popup();
  await popup.press('Run on this tab as it is now');
  await popup.shows('Stopped at its limit');
  await popup.shows('the run began on a later page of its list');
  await popup.shot('popup-later-page');
});
