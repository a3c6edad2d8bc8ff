import { expect, test } from 'vitest';
import { each, page } from '../sites/html.js';
import { rowsOf } from '../support/live.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');

const range = (from, length) => Array.from({ length }, (_, i) => from + i);
const lamps = (from, length) =>
  each(
    range(from, length),
    (n) => `<div class="lamp"><h3><a href="/lamp/${n}">Lamp ${n}</a></h3><b>$${n}.50</b></div>`,
  );
const shop = (items, after = '') =>
  page(`<main><h1>Lamps</h1><div id="lamps">${items}</div>${after}</main>`, { style: '.lamp { height: 300px }' });
const pageNoOf = (url) => Number(url.searchParams.get('page') ?? 1);
const nextLink = (n) => (n < 2 ? '<a id="on" href="/?page=2">Next</a>' : '');
/** Adds the items once, when the list's last one comes into view. */
const onScroll = (items, script = '') => `<script>
  const observer = new IntersectionObserver(([{ isIntersecting }]) => {
    if (!isIntersecting) return;
    observer.disconnect();
    lamps.insertAdjacentHTML('beforeend', ${JSON.stringify(items)});
    ${script}
  });
  observer.observe(lamps.lastElementChild);
</script>`;
const build = (write) => world.build((url) => (url.pathname === '/' ? write(pageNoOf(url)) : undefined));

async function expectRunToGive(panel, rows, verdict = NO_GAPS) {
  await panel.choose('Pace', 'Fast');
  await panel.press('Run');
  await panel.shows(verdict);
  expect((await rowsOf(world.person, panel)).map(({ title }) => title)).toEqual(range(1, rows).map((n) => `Lamp ${n}`));
}

// This test comes first, since the site stays allowed afterwards.
test('a button is tried once the site is allowed, and cannot move a place that the session keeps', async () => {
  const script = `<button id="on">Next</button><script>on.onclick = async () => {
    lamps.innerHTML = await (await fetch('/forward', { method: 'POST' })).text();
    if (lamps.textContent.includes('Lamp 6')) on.disabled = true;
  }</script>`;
  let first = 1;
  const { panel } = await world.build(({ pathname }, { headers }) => {
    if (pathname === '/') return { headers: { 'set-cookie': 'session=1' }, body: shop(lamps(first, 3), script) };
    if (pathname !== '/forward') return;
    if (!headers.cookie) return { status: 401, body: '' };
    first = 4;
    return lamps(first, 3);
  });
  await panel.shows('Next is untried until you allow this site. A run checks it.');
  await panel.shot('panel-next-not-allowed');
  await panel.press('Try it');
  await panel.shows('Next is untried, as the site may keep your place.');
  await panel.shot('panel-next-in-session');
  expect(first).toBe(1);
  await expectRunToGive(panel, 6);
});

test('a Next whose address names no page is fetched without the login', async () => {
  const { panel } = await world.build(({ pathname, search }) =>
    pathname === '/'
      ? {
          headers: { 'set-cookie': 'session=1' },
          body: search ? shop(lamps(4, 3)) : shop(lamps(1, 3), '<a rel="next" href="/?ofs=50">Next</a>'),
        }
      : undefined,
  );
  await panel.shows('Next works: page 2 has 3 new rows.');
  expect(world.server.requests.filter(({ path }) => path === '/?ofs=50').map(({ headers }) => headers.cookie)).toEqual([
    undefined,
  ]);
});

test('a page that needs scrolling and Next gets both, and switching them off is no gap', async () => {
  const { tab, panel } = await build((n) => shop(lamps(8 * n - 7, 6), nextLink(n) + onScroll(lamps(8 * n - 1, 2))));
  await panel.shows('Scrolling brings more rows. Next works: page 2 has 6 new rows.');
  expect(await tab.page.evaluate(() => scrollY)).toBe(0);
  await panel.shot('panel-both-ways');
  await panel.press('Scrolls for more');
  await panel.press('Follows Next');
  await panel.shows('Only this page is read');
  await expectRunToGive(panel, 6, 'Stopped at its limit');
});

test('a list that scrolls in its own page 2 keeps its address, and only follows Next', async () => {
  const more = onScroll(lamps(7, 6), "history.replaceState(null, '', '?page=2')");
  const { tab, panel } = await build((n) => shop(lamps(6 * n - 5, 6), n < 2 ? nextLink(n) + more : ''));
  await panel.shows(/Next works: page 2 has 6 new rows\. Follows Next Scroll for more/);
  expect(await tab.page.evaluate(() => location.search)).toBe('');
  expect(await panel.text()).not.toContain('JavaScript draws');
  await expectRunToGive(panel, 12);
});

test('a Next whose address gives the same rows is clicked, but never in the person’s tab', async () => {
  const script = `<script>on.onclick = () => (lamps.innerHTML = ${JSON.stringify(lamps(4, 3))}, on.remove(), false)</script>`;
  const { tab, panel } = await build(() => shop(lamps(1, 3), nextLink(1) + script));
  await panel.shows(/Next works: page 2 has 3 new rows\..* Clicks for more/);
  await panel.shot('panel-next-clicked');
  expect(await tab.page.$eval('h3', ({ textContent }) => textContent)).toBe('Lamp 1');
  await expectRunToGive(panel, 6);
});

test('numbers that are javascript: links are clicked through', async () => {
  const pager = (n) =>
    `<p>${each([1, 2, 3], (i) => (i === n ? `<b>${i}</b>` : `<a href="javascript:void(location='/?page=${i}')">${i}</a>`))}</p>`;
  const { panel } = await build((n) => shop(lamps(3 * n - 2, 3), pager(n)));
  await panel.shows('Next works: page 2 has 3 new rows.');
  await expectRunToGive(panel, 9);
});

test('a list without a way forward is compared with its total', async () => {
  const { panel } = await build(() => shop(lamps(1, 4), '<p>4 results</p>'));
  await panel.shows('This is the whole list: 4 rows; the site says 4.');
});
