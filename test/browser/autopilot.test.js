import { expect, test } from 'vitest';
import { appliances } from '../sites/appliances.js';
import { BOOKS } from '../sites/books.js';
import { each, page } from '../sites/html.js';
import { card, cards, THINGS } from '../sites/list-pages.js';
import { PER_PAGE, shop } from '../sites/shop.js';
import { ARTICLE, PARAGRAPHS, productPage } from '../sites/single-pages.js';
import { csvRows } from '../support/csv.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');
const names = (panel) => expect.poll(async () => Object.keys((await panel.table())[0] ?? {}));
const withoutMenus = (html) => `${html}<style>header nav, footer, .filters { display: none }</style>`;

function productShop({ pathname }) {
  const item = /^\/p\/(\d)$/.exec(pathname);
  if (item) return withoutMenus(productPage(THINGS[item[1]]));
  return pathname === '/' ? page(each(THINGS.slice(0, 3), (name, i) => card(name, i))) : undefined;
}

async function runFrom(panel) {
  await panel.press('Run');
  await panel.shows(NO_GAPS, 60_000);
  return csvRows((await world.person.download(() => panel.press('Download CSV'))).text);
}

test('from page 3, two clicks in the panel give the whole shop, typed', async () => {
  const { tab, panel } = await world.build(shop, '/books?page=3');
  await panel.shows('This is not the list’s first page.');
  await panel.shot('panel-later-page');
  await panel.press('Start at page 1');
  await expect.poll(async () => (await panel.table())[0]?.title).toBe(BOOKS[0].title);
  await expect.poll(async () => (await tab.outlines())?.item).toBeGreaterThan(0);
  const rows = await runFrom(panel);
  expect(rows.map(({ price, link }) => [price, link])).toEqual(
    BOOKS.map(({ id, price }) => [price ? String(Number(price.slice(1))) : '', world.server.url(`/book/${id}`)]),
  );
});

test('a table kept on the last page gets its Next from page 1', async () => {
  const { panel } = await world.build(shop, `/books?page=${Math.ceil(BOOKS.length / PER_PAGE)}`);
  await panel.press('Keep this table');
  await panel.press('Start at page 1');
  await expect.poll(async () => (await panel.table())[0]?.title).toBe(BOOKS[0].title);
  await panel.shows('Follows Next');
  expect(await runFrom(panel)).toHaveLength(BOOKS.length);
});

test('what an opened page offered stays after the browser’s Back', async () => {
  const { tab, panel } = await world.build(productShop);
  await panel.press('Open each item');
  await expect.poll(() => panel.record()).toHaveProperty('Height');
  await tab.page.goBack();
  await names(panel).toContain('Height');
});

test('another list is outlined and one click away; a click on what the table lacks adds it', async () => {
  const news = each(
    THINGS.slice(0, 4),
    (name, i) => `<li><a href="/n/${i}">How we make the ${name}</a> <time>2026-03-0${i + 1}</time></li>`,
  );
  const style =
    'body { font: 15px sans-serif } main { display: grid; grid-template-columns: repeat(4, 1fr); gap: 12px } .card > * { display: block } img { width: 60px; height: 40px }';
  const { tab, panel } = await world.build(
    page(`<h1>Kitchen</h1><main>${cards()}</main><h2>Journal</h2><ul>${news}</ul>`, {
      style,
    }),
  );
  await names(panel).toEqual(['title', 'price', 'image', 'link']);
  await expect.poll(() => tab.outlines()).toMatchObject({ other: 4, tags: ['another list of 4'] });
  await tab.pointAt('li a', 1);
  await expect.poll(async () => (await tab.outlines()).tip).toBe('Take this list instead, 4 rows');
  await tab.shot('page-other-list');
  await panel.shot('panel-other-list');
  await tab.click('li a', 1);
  await names(panel).toEqual(['title', 'date', 'link']);
  await panel.press('8 ×');
  await names(panel).toEqual(['title', 'price', 'image', 'link']);
  await tab.click('.note', 2);
  await names(panel).toEqual(['title', 'price', 'image', 'link', 'note']);
  await panel.press('Only this column');
  await names(panel).toEqual(['note']);
});

test('a click on one of the table’s own values drops no row, and the table can be had back', async () => {
  const { tab, panel } = await world.build(page(cards()));
  await panel.shows('Keep this table');
  await tab.click('h3 a', 2);
  await expect.poll(() => panel.table()).toEqual(THINGS.map((title) => ({ title })));
  await panel.press('Keep the whole table');
  await names(panel).toEqual(['title', 'price', 'image', 'link']);
});

test('an opened item brings its own details, and structured data is a choice away', async () => {
  const { tab, panel } = await world.build(productShop);
  await panel.press('Open each item');
  const offered = ['old price', 'brand', 'sku', 'currency', 'availability', 'Height', 'Fuel', 'gtin', 'description'];
  await expect.poll(async () => Object.keys(await panel.record())).toEqual(offered);
  await panel.shot('panel-item-offer');
  await tab.shot('page-item-offer');
  await panel.press('Keep this table');
  await names(panel).toEqual(['title', 'price', 'image', 'link', ...offered]);
  await panel.click('.found summary');
  await panel.shot('panel-data');
  await panel.press('Product.offers.price');
  await expect.poll(async () => (await panel.table())[0]['price 2']).toBe('25');
  await panel.press('sku');
  await panel.shows('Product.sku 009');
  await panel.shot('panel-data-column');
  expect(await runFrom(panel)).toMatchObject(
    THINGS.slice(0, 3).map((title) => ({
      title,
      brand: 'Lumen & Co',
      Height: `${title.length} cm`,
      gtin: '4006381333931',
    })),
  );
});

test('an article opens on its headline, author, date and text, also under Trusted Types', async () => {
  const headers = { 'content-security-policy': "require-trusted-types-for 'script'" };
  const body = withoutMenus(ARTICLE.replace('"headline"', '"articleSection":"Sea &amp; sky","headline"'));
  const { panel } = await world.build(({ pathname }) => (pathname === '/' ? { headers, body } : undefined));
  const row = {
    title: 'Harbour wall gives way',
    author: 'The Coast Desk',
    date: '2026-02-10T08:30:00Z',
    section: 'Sea & sky',
  };
  await expect.poll(() => panel.record()).toMatchObject(row);
  await panel.shot('panel-article');
  expect(await runFrom(panel)).toMatchObject([{ ...row, text: PARAGRAPHS.join('\n') }]);
});

test('one label’s column is left out by unticking it, and the More menu works by keyboard', async () => {
  const { panel } = await world.build(({ pathname }) => appliances(pathname), '/table');
  await panel.press('Open each item');
  await panel.shows('Acme');
  await panel.press('Keep this table');
  await panel.press('Volume');
  await panel.click('.readings label', 1);
  await names(panel).toEqual(['title', 'price', 'link', 'Maker', 'Weight', 'Weight (delivery)', 'Dispatch']);
  await panel.shot('panel-labels');
  await panel.press('More');
  await panel.keys('Tab');
  expect(await panel.text(':focus')).toContain('Start from a list');
  await panel.shot('panel-more');
  await panel.keys('Escape');
  await expect.poll(() => panel.text(':focus')).toBe('More');
  expect(await panel.text()).not.toMatch(/Start from a list|picker is off/);
});
