import { expect, test } from 'vitest';
import { page } from '../sites/html.js';
import { rowsOf, startRun, windowCount } from '../support/live.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');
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
