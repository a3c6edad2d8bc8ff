// The main job from end to end, on the practice shop: pick, page, open items, run, download, share.

import { basename } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BOOKS } from '../sites/books.js';
import { PER_PAGE, shop } from '../sites/shop.js';
import { asNumber } from '../sites/shop-values.js';
import { csvRows } from '../support/csv.js';
import { startChrome } from '../support/person.js';
import { NO_GAPS } from '../support/screen.js';
import { serve } from '../support/serve.js';

let server;
let person;
let tab;
let panel;
const firstPage = BOOKS.slice(0, PER_PAGE);
const inCsv = (text) => (/^[+-]/.test(text) ? `'${text}` : (text ?? ''));
const picked = ({ id, title, price }) => ({
  book: title,
  image: server.url(`/cover/${id}.svg`),
  price: asNumber(price),
});
const joined = (book) => ({ ...picked(book), ISBN: book.isbn, Publisher: book.publisher });

function csvOf(values, path) {
  const cells = Object.entries(values).map(([name, value]) => [name, inCsv(value)]);
  return {
    ...Object.fromEntries(cells),
    _url: server.url(path),
    _scraped_at: expect.stringMatching(/^\d{4}-.*Z$/),
    _error: '',
  };
}
const runCsv = (books) => books.map((book) => csvOf(joined(book), `/book/${book.id}`));

beforeAll(async () => {
  server = await serve(shop);
  person = await startChrome();
  await person.willAllow('*://127.0.0.1/*');
  tab = await person.visit(server.url('/books'));
});
afterAll(async () => {
  await person.close();
  await server.close();
});

describe('the practice shop', { sequential: true }, () => {
  test('“Scrape this page” opens the panel with a table, before any pick', async () => {
    const popup = await person.popup();
    await popup.shot('popup-first');
    await popup.page.close();
    panel = await person.scrape();
    await expect
      .poll(async () => (await panel.table()).map((row) => row.title))
      .toEqual(firstPage.map((book) => book.title));
    expect(await person.inWorker(() => chrome.permissions.getAll())).toMatchObject({
      origins: expect.not.arrayContaining(['*://*/*']),
    });
    await panel.shot('panel-offer');
  });

  test('one click on a title gives a row for each book, and none for the advert', async () => {
    await tab.pointAt('.card h3 a', 1);
    await expect.poll(() => tab.outlines()).toMatchObject({ tip: '12 titles, Compost, Plainly' });
    await tab.shot('page-hover');
    await tab.click('.card h3 a', 1);
    await expect.poll(() => panel.table()).toEqual(firstPage.map(({ title }) => ({ title })));
    expect(tab.page.url()).toBe(server.url('/books'));
  });

  test('a price and a picture are named columns, and a missing price shifts nothing', async () => {
    await tab.click('.price', 0);
    await panel.shows('10 of 12 filled');
    await panel.press('Show a gap');
    await expect.poll(async () => (await tab.outlines()).tags).toContain('No price here (1 of 2)');
    await panel.shot('panel-price');
    await tab.shot('page-gap');
    await tab.click('.card img', 2);
    const wanted = firstPage.map(({ id, title, price }) => ({
      title,
      price: asNumber(price),
      image: server.url(`/cover/${id}.svg`),
    }));
    await expect.poll(() => panel.table()).toEqual(wanted);
  });

  test('columns can be moved, renamed, picked again and removed', async () => {
    const names = async () => Object.keys((await panel.table())[0] ?? {});
    await panel.press('Move left');
    await expect.poll(names).toEqual(['title', 'image', 'price']);
    await panel.press('title');
    await panel.fill('Column name', 'price');
    await panel.keys('Enter');
    await panel.shows('Another column is named “price”.');
    await panel.fill('Column name', 'book');
    await panel.keys('Enter');
    await expect.poll(names).toEqual(['book', 'image', 'price']);

    await panel.press('price');
    await panel.press('Pick again');
    await panel.shows('Click the right value for “price”.');
    await tab.click('.stock', 0);
    await expect
      .poll(async () => (await panel.table()).map((row) => row.price))
      .toEqual(firstPage.map(({ stock }) => (stock === 'Only 2 left' ? 'Low stock' : stock)));
    await panel.press('Remove column');
    await expect.poll(names).toEqual(['book', 'image']);
    await panel.press('Undo');
    await panel.press('Undo');
    await expect.poll(() => panel.table()).toEqual(firstPage.map(picked));
  });

  test('this page’s rows download with no run', async () => {
    const asked = server.requests.length;
    const { text, path } = await person.download(() => panel.press('This page’s CSV'));
    expect(csvRows(text)).toEqual(firstPage.map((book) => csvOf(picked(book), '/books')));
    expect(basename(path)).toMatch(/^All books Fernleaf Books \d{4}-\d\d-\d\d one page\.csv$/);
    expect(server.requests).toHaveLength(asked);
    await panel.press('Dismiss');
  });

  test('Next and “Open each item” join the item’s page to the same table', async () => {
    await panel.press('Follows Next');
    await panel.press('Point at Next');
    await panel.shows('Click the link to the next page');
    await tab.click('.pager a:last-child');
    await panel.shows('Follows Next');
    await panel.press('Open each item');
    await panel.shows('Keep this table');
    expect(tab.page.url()).toBe(server.url('/book/2'));
    await person.pickerIsOn(panel);
    await panel.shot('panel-opened');
    await tab.click('.facts td', 1);
    await panel.shows('Added “ISBN”.');
    await tab.click('.facts td', 0);
    const waiting = (book) => ({ ...picked(book), ISBN: null, Publisher: null });
    const compared = [1, 2, 3].map((third) => firstPage[Math.round((third * (PER_PAGE - 1)) / 3)].id).concat(1, 2);
    await expect
      .poll(() => panel.table())
      .toEqual(firstPage.map((book) => (compared.includes(book.id) ? joined(book) : waiting(book))));
    await panel.shot('panel-detail');
    await tab.shot('page-detail');
  });

  test('the map takes the tab to each page', async () => {
    await panel.press('Go to the start page');
    await expect.poll(() => tab.page.url()).toBe(server.url('/books'));
    await person.pickerIsOn(panel);
    await panel.press('Go to the book page');
    await expect.poll(() => tab.page.url()).toBe(server.url('/book/2'));
  });

  test('a trial from the panel reads two pages and five items', async () => {
    await person.pickerIsOn(panel);
    await panel.press('Trial');
    await panel.shows('Trial finished');
    await panel.shot('panel-trial');
    const { text } = await person.download(() => panel.press('Download CSV'));
    expect(csvRows(text)).toEqual(runCsv([...BOOKS.slice(0, 3), ...BOOKS.slice(PER_PAGE, PER_PAGE + 2)]));
  });

  test('a run from the popup shows its progress, pauses, continues, and outlives the popup and the tab', async () => {
    server.requests.length = 0;
    let popup = await person.popup();
    await popup.press('Run');
    await popup.shows(/Running about \d+ s left rows \d+( of 40)? pages done \d+ left \d+ failures 0/);
    await expect.poll(() => person.inWorker(() => chrome.action.getBadgeText({}))).toMatch(/^[1-9]\d*$/);
    await popup.shot('popup-running');
    await popup.press('Pause');
    await popup.shows('Paused');
    await expect.poll(() => person.inWorker(() => chrome.offscreen.hasDocument())).toBe(false);
    await popup.press('Continue');
    await popup.shows('Running');
    await popup.page.close();
    await tab.page.close();
    person.tab = undefined;

    await expect.poll(() => person.inWorker(() => chrome.action.getBadgeText({})), { timeout: 60_000 }).toBe('✓');
    const pages = server.requests.map(({ path }) => path).filter((path) => path.startsWith('/book'));
    expect(pages).toHaveLength(BOOKS.length + 4);
    expect(new Set(pages).size).toBe(pages.length);

    tab = await person.visit(server.url('/'));
    popup = await person.popup();
    await popup.shows('The site has no value for “price” in 6 rows.');
    const { text } = await person.download(() => popup.press('Download CSV'));
    expect(text.startsWith('\uFEFFbook,image,price,ISBN,Publisher,_url,_scraped_at,_error\r\n')).toBe(true);
    expect(csvRows(text)).toEqual(runCsv(BOOKS));
  });

  test('the dashboard shows the rows, keeps the earlier run, and downloads', async () => {
    for (const target of person.browser.targets())
      if (target.url().endsWith('popup.html')) await (await target.asPage()).close();
    const popup = await person.popup();
    await popup.shot('popup-finished');
    const dashboard = await person.opened('dashboard', () => popup.press('See rows'));
    await expect.poll(() => dashboard.table()).toMatchObject(BOOKS.map(joined));
    await dashboard.shot('dashboard');
    const { text } = await person.download(() => dashboard.press('Download CSV'));
    expect(csvRows(text)).toEqual(runCsv(BOOKS));
    await dashboard.shows('2 cells got an apostrophe before text that a spreadsheet could run as a formula');
    await dashboard.press('Trial finished');
    await expect.poll(() => dashboard.table()).toHaveLength(5);
    panel = dashboard;
  });

  test('a colleague imports the shared file and gets the same rows', async () => {
    const { path } = await person.download(() => panel.press('Share as file'));
    const colleague = await startChrome();
    try {
      await colleague.willAllow('*://127.0.0.1/*');
      const dashboard = await colleague.dashboard();
      await dashboard.shot('dashboard-empty');
      await dashboard.press('Import');
      await dashboard.shot('import');
      const [chooser] = await Promise.all([dashboard.page.waitForFileChooser(), dashboard.press('Choose a file')]);
      await chooser.accept([path]);
      await dashboard.shows('2 requests at a time to each host, 0.5 s apart.');
      await dashboard.shot('import-review');
      await dashboard.press('Add recipe');
      await dashboard.shot('dashboard-no-runs');
      await dashboard.press('Run');
      await dashboard.shows(NO_GAPS, 60_000);
      const { text } = await colleague.download(() => dashboard.press('Download CSV'));
      expect(csvRows(text)).toEqual(runCsv(BOOKS));
      expect([...person.errors, ...colleague.errors]).toEqual([]);
    } finally {
      await colleague.close();
    }
  });
});
