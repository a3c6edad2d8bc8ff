import { expect, test } from 'vitest';
import { BOOKS } from '../sites/books.js';
import { each, page } from '../sites/html.js';
import { shop } from '../sites/shop.js';
import { asNumber } from '../sites/shop-values.js';
import { csvRows } from '../support/csv.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*', '*://*.news.test/*', '*://*.blog.test/*');

async function pick({ tab, panel }, selector, nth, name) {
  await tab.click(selector, nth);
  await panel.shows(`Added “${name}”`);
}

async function openItems({ tab, panel }, path) {
  await panel.press('Open each item');
  await expect.poll(() => new URL(tab.page.url()).pathname).toBe(path);
  await world.person.pickerIsOn(panel);
}

test('categories, their pages and their books make one table, which is saved as it is made', async () => {
  const screens = await world.build(shop);
  const { tab, panel } = screens;
  await pick(screens, '.category a', 0, 'title');
  await panel.fill('Column name', 'category');
  await panel.keys('Enter');
  await openItems(screens, '/category/gardening');
  await pick(screens, '.card a', 0, 'title');
  await panel.shows('Follows Next');
  await openItems(screens, '/book/1');
  await pick(screens, '.facts td', 2, 'ISBN');
  await pick(screens, '.price', 0, 'price');
  await expect
    .poll(async () => (await panel.table())[0])
    .toEqual({ category: 'Gardening', title: 'A Year of Beans', ISBN: BOOKS[0].isbn, price: asNumber(BOOKS[0].price) });
  await panel.shot('panel-nested');
  const wide = await world.person.opened(undefined, () => panel.press('See the table at full width'));
  await expect.poll(async () => (await wide.table())[0]).toMatchObject({ category: 'Gardening', ISBN: BOOKS[0].isbn });
  await wide.shot('wide-preview');
  await wide.page.close();

  // The browser's own Back button walks the map too.
  await tab.page.goBack();
  await expect.poll(() => panel.text('.map [aria-current=page]')).toContain('Each category');
  await panel.page.close();

  // A book that the recipe has never seen is edited, and run, where the person is.
  await tab.page.goto(world.server.url('/book/30'));
  const popup = await world.person.popup();
  await popup.shows('Starts at 127.0.0.1');
  await popup.shot('popup-on-item');
  await popup.press('Run on this book page');
  await popup.shows(/(?:Complete|Finished) .* rows? 1 /);
  const one = await world.person.download(() => popup.press('Download CSV'));
  expect(csvRows(one.text)).toMatchObject([{ ISBN: BOOKS[29].isbn, _url: world.server.url('/book/30') }]);
  await popup.page.close();

  const again = await world.person.scrape('Edit on this page');
  await expect.poll(() => again.text('.map [aria-current=page]')).toContain('Each book 2 columns');
  await again.shows('Run starts at 127.0.0.1');
  await again.shows(BOOKS[29].isbn);
  await again.shot('panel-on-item');
  expect(tab.page.url()).toBe(world.server.url('/book/30'));
  await again.press('Run');
  await again.shows(NO_GAPS, 60_000);
  const { text } = await world.person.download(() => again.press('Download CSV'));
  const plain = ({ category, title, ISBN, price }) => [category, title.replace(/^'/, ''), ISBN, price];
  expect(csvRows(text).map(plain)).toEqual(
    BOOKS.map(({ category, title, isbn, price }) => [category, title, isbn, asNumber(price) ?? '']),
  );
});

test('items on another site are allowed from the panel, and that site goes when its pages do', async () => {
  const { server, person } = world;
  const stories = each(
    ['Tides', 'Comets', 'Lichen'],
    (name, i) =>
      `<li><a href="${server.url(`/post/${i}`, 'www.blog.test')}">All about ${name}</a> <i>${i + 2} points</i></li>`,
  );
  const screens = await world.build(
    (url) =>
      page(
        url.pathname === '/' ? `<ul>${stories}</ul>` : `<h1>Post</h1><p class="author">Writer of ${url.pathname}</p>`,
        { title: 'News' },
      ),
    '/',
    'news.test',
  );
  const { panel } = screens;
  await pick(screens, 'li a', 0, 'title');
  await panel.press('Open each item');
  await panel.shows('Gleaner cannot see this page yet.');
  await panel.shot('panel-barred');
  await panel.press('Allow blog.test');
  await panel.shows('What you click here joins the table.');
  await person.pickerIsOn(panel);
  await pick(screens, '.author', 0, 'author');
  await panel.press('Trial');
  await panel.shows('Trial finished');
  const { text } = await person.download(() => panel.press('Download CSV'));
  expect(csvRows(text).map((row) => row.author)).toEqual([0, 1, 2].map((i) => `Writer of /post/${i}`));

  const dashboard = await person.dashboard();
  await dashboard.shows('News news.test and blog.test');
  await screens.tab.page.bringToFront();
  await panel.press('Do not open the post pages');
  await dashboard.shows('News news.test ·');
});

test('someone who began on page 2 and goes back starts at page 1; off the list, the picker says so', async () => {
  const { server, person } = world;
  const screens = await world.build(shop, '/books?page=2');
  const { tab, panel } = screens;
  await pick(screens, '.card a', 0, 'title');
  await tab.page.goto(server.url('/book/1'));
  await panel.shows('This page has none of your list’s items.');
  await panel.shot('panel-lost');
  await tab.page.goto(server.url('/books?page=4'));
  await panel.shows('Run starts at');
  await tab.page.goto(server.url('/books'));
  await person.pickerIsOn(panel);
  await expect.poll(() => panel.text()).not.toContain('Run starts at');
  await panel.press('Run');
  await panel.shows(/(?:Complete|Finished) .* rows 40 /);
});

test('undoing every pick leaves no recipe behind', async () => {
  const screens = await world.build(page('<h1>Mug</h1>', { title: 'Passing' }));
  await pick(screens, 'h1', 0, 'title');
  const dashboard = await world.person.dashboard();
  await dashboard.shows('Passing');
  await screens.tab.page.bringToFront();
  await screens.panel.press('Undo');
  await expect.poll(() => dashboard.text()).not.toContain('Passing');
});
