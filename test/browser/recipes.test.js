import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shop } from '../sites/shop.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');

const recipe = (name, more) => ({
  version: 1,
  name,
  start: { urls: [world.server.url('/books')], page: 'list' },
  pages: { list: { lists: [{ selector: '.card:not(.advert)', fields: [{ name: 'title', selector: 'h3' }] }] } },
  ...more,
});
const listed = (dashboard) =>
  dashboard.page.$$eval('nav[aria-label=Recipes] b', (names) => names.map((name) => name.textContent));

async function drop(dashboard, name, content) {
  const path = join(world.person.folder, name);
  writeFileSync(path, content);
  const session = await dashboard.page.createCDPSession();
  const drag = { x: 600, y: 400, data: { items: [], files: [path], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, ...drag });
}

test('a dropped file is reviewed before it is stored, and Cancel stores nothing', async () => {
  const dashboard = await world.person.dashboard();
  await drop(
    dashboard,
    'hasty.json',
    JSON.stringify(recipe('<b>Hasty</b>', { crawl: { robots: false, delayMs: 0, concurrency: 8, sites: ['*'] } })),
  );
  for (const words of [
    'What “<b>Hasty</b>” will do',
    'any public site',
    '8 requests at a time to each host, with no pause',
    'Ignored',
    'Clicks and typing None',
  ]) {
    await dashboard.shows(words);
  }
  await dashboard.press('Cancel');
  expect(await listed(dashboard)).toEqual([]);
});

test('a bad file is told where and why, and changes nothing', async () => {
  const dashboard = await world.person.dashboard();
  await drop(dashboard, 'bad.json', JSON.stringify(recipe('Bad')).replace('"h3"', '"h3["'));
  await dashboard.shows('“bad.json” was not imported. pages.list.lists[0].fields[0].selector is not valid CSS: “h3[”');
  await dashboard.shot('import-bad');
  expect(await listed(dashboard)).toEqual([]);
});

test('a recipe is copied, pasted, renamed, duplicated and deleted', async () => {
  const dashboard = await world.person.import(recipe('Books'));
  await dashboard.pressUnderMore('Copy to clipboard');
  await dashboard.shows('Copied.');
  await dashboard.keys('Control', 'v');
  await dashboard.press('Add recipe');
  await expect.poll(() => listed(dashboard)).toEqual(['Books 2', 'Books']);
  await dashboard.fill('Recipe name', 'Novels');
  await dashboard.keys('Enter');
  await expect.poll(() => listed(dashboard)).toEqual(['Novels', 'Books']);
  await dashboard.pressUnderMore('Duplicate');
  await expect.poll(() => listed(dashboard)).toEqual(['Novels copy', 'Novels', 'Books']);
  await dashboard.pressUnderMore('Delete recipe');
  await dashboard.shows('Delete “Novels copy”?');
  await dashboard.press('Delete for good');
  await expect.poll(() => listed(dashboard)).toEqual(['Novels', 'Books']);
});

test('an edit as JSON is checked first, and an earlier run keeps its own columns', async () => {
  world.site = shop;
  const dashboard = await world.person.import(recipe('Edited'));
  await dashboard.press('Run');
  await dashboard.shows('12 rows; the site says 40');
  await dashboard.pressUnderMore('Edit as JSON');
  await dashboard.fill('Recipe as JSON', '{\n  "version": 1,,\n}');
  await dashboard.press('Save');
  await dashboard.shows('Nothing was changed. The recipe is not valid JSON: at line 2, column 16');
  await dashboard.shot('edit-json');
  await dashboard.fill('Recipe as JSON', JSON.stringify(recipe('Edited')).replace('"title"', '"name"'));
  await dashboard.press('Save');
  await expect.poll(async () => (await dashboard.table())[0]).toMatchObject({ title: 'A Year of Beans' });
  await dashboard.press('Run');
  await expect.poll(async () => (await dashboard.table())[0]).toMatchObject({ name: 'A Year of Beans' });
  await dashboard.press('Delete run');
  await dashboard.press('Delete for good');
  await expect.poll(async () => (await dashboard.table())[0]).toMatchObject({ title: 'A Year of Beans' });
});

test('“Edit on the page” opens the builder on the recipe’s start page', async () => {
  world.site = shop;
  const dashboard = await world.person.import(recipe('Picked again'));
  // The builder needs the site's permission, which a run asks for.
  await dashboard.press('Run');
  await dashboard.shows('12 rows');
  const panel = await world.person.opened('sidepanel', () => dashboard.press('Edit on the page'));
  await expect.poll(() => panel.table()).toHaveLength(12);
});
