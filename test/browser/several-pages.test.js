// The panel learns from other items' pages and from a list's second page.

import { expect, test } from 'vitest';
import { each, page } from '../sites/html.js';
import { rowsOf } from '../support/live.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');
const NAMES = ['Alder', 'Birch', 'Cedar', 'Damson', 'Elder', 'Fir', 'Gorse'];
const index = (names, title) =>
  page(
    `<main><h1>${title}</h1>${each(names, (name) => `<div class="entry"><h3><a href="/item/${name}">${name} trees</a></h3><span class="count">${name.length} views</span></div>`)}</main>`,
  );

test('a first thread with one post does not hide the others’ posts or their Next', async () => {
  const post = (name, n) =>
    `<article class="message"><h4 class="name">${NAMES[n]}</h4><time>${n + 1} March 2026</time><div class="text">Post ${n} about ${name}: I tried that last year.</div></article>`;
  function forum({ pathname, search }) {
    if (pathname === '/') return index(NAMES.slice(0, 3), 'Forum');
    const [, name] = /^\/item\/(\w+)$/.exec(pathname) ?? [];
    const posts = name === 'Alder' ? [0] : search ? [3, 4] : [0, 1, 2];
    const next = posts.length === 3 ? '<nav class="pager"><a rel="next" href="?page=2">Next</a></nav>' : '';
    return name && page(`<main><h1>${name} trees</h1>${each(posts, (n) => post(name, n))}${next}</main>`);
  }
  const { tab, panel } = await world.build(forum);
  await panel.press('Open each item');
  await panel.shows('Post 2 about Cedar');
  await panel.shot('panel-thread');
  await world.person.pickerIsOn(panel);
  await tab.click('.text');
  await panel.shows('Added');
  await panel.choose('Pace', 'Fast');
  await panel.press('Run');
  await panel.shows(NO_GAPS);
  expect(await rowsOf(world.person, panel)).toHaveLength(11);
});

test('before the site is allowed, other items that robots.txt permits are compared, and the person can step to them', async () => {
  const robots = { body: 'User-agent: *\nDisallow: /item/Gorse', headers: { 'content-type': 'text/plain' } };
  function desk({ pathname }) {
    if (pathname === '/robots.txt') return robots;
    const [, name] = /^\/item\/(\w+)$/.exec(pathname) ?? [];
    const ticket = `<h1>Tree desk</h1><div class="ticket"><h2>${name} trees</h2><div class="remark">${name} has fallen.</div></div>`;
    return pathname === '/' ? index(NAMES, 'Tree desk') : name && page(ticket);
  }
  const { tab, panel } = await world.build(desk, '/', 'stranger.test');
  await panel.press('Open each item');
  await expect.poll(() => panel.record()).toEqual({ remark: 'Alder has fallen.' });
  const opened = world.server.requests.flatMap(({ path }) => /^\/item\/(\w+)/.exec(path)?.[1] ?? []);
  expect(new Set(opened)).toEqual(new Set(['Alder', 'Cedar', 'Elder']));
  await panel.shot('panel-compared');
  await panel.press('Next item');
  await panel.shows('Item 2 of 7');
  await expect.poll(() => panel.record()).toEqual({ remark: 'Birch has fallen.' });
  expect(new URL(tab.page.url()).pathname).toBe('/item/Birch');
  await panel.press('Keep this table');
  await expect
    .poll(async () => (await panel.table()).map(({ remark }) => remark))
    .toEqual(NAMES.map((name) => (/Alder|Birch|Cedar|Elder/.test(name) ? `${name} has fallen.` : null)));
});

test('Run waits for the second page, whose old prices become a column', async () => {
  const card = (name, i, isOnSale) =>
    `<div class="card"><h3><a href="/item/${name}">${name} stool</a></h3>${isOnSale ? `<del>£3${i}.00</del> ` : ''}<span class="price">£1${i}.00</span></div>`;
  const shop = ({ pathname, search }) =>
    pathname === '/'
      ? page(
          `<main>${each(NAMES, (name, i) => card(search ? `Tall${name}` : name, i, search && i < 3))}</main>
          ${search ? '' : '<nav class="pager"><a rel="next" href="?page=2">Next</a></nav>'}`,
        )
      : undefined;
  const { panel } = await world.build(shop);
  await panel.shows('Keep this table');
  await panel.press('Run');
  await panel.shows(NO_GAPS);
  const rows = await rowsOf(world.person, panel);
  expect(
    rows
      .map((row) => row['old price'])
      .filter(Boolean)
      .map(Number),
  ).toEqual([30, 31, 32]);
});
