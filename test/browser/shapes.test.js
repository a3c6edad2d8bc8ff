import { expect, test } from 'vitest';
import { itemsOn, PAGERS, pagedList } from '../sites/pagers.js';
import { COMPANY_FIRST, ROW_SHAPES } from '../sites/row-shapes.js';
import { csvRows } from '../support/csv.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');

async function runFrom(panel) {
  await panel.press('Run');
  await panel.shows(NO_GAPS);
  return csvRows((await world.person.download(() => panel.press('Download CSV'))).text);
}

// The unit tests click every shape. These go all the way, through the overlay, the panel and a download.
test.for(['a price has a hidden twin', 'the picture is a CSS background'])('%s', async (name) => {
  const { html, clicks, rows } = ROW_SHAPES[name];
  const { tab, panel } = await world.build(html);
  for (const [i, [selector, nth]] of clicks.entries()) {
    await tab.click(selector, nth);
    await panel.shows(`Added “${Object.keys(rows[0])[i]}”`);
  }
  const wanted = rows.map((row) => (row.image ? { ...row, image: world.server.url(row.image) } : row));
  const asText = (row, blank) =>
    Object.fromEntries(Object.entries(row).map(([column, value]) => [column, value?.toString() ?? blank]));
  await expect.poll(() => panel.table()).toEqual(wanted.map((row) => asText(row, null)));
  // A run parses the fetched page, with no styles or layout, and must read it as the preview did.
  expect(await runFrom(panel)).toMatchObject(wanted.map((row) => asText(row, '')));
});

test('“Open each item” follows the job, although the company’s link comes first', async () => {
  const { tab, panel } = await world.build(COMPANY_FIRST);
  await tab.click('.company', 0);
  await panel.shows('Added “company”');
  await panel.press('Open each item');
  await expect.poll(() => tab.page.url()).toBe(world.server.url('/job/0'));
});

test.for(['numbers with no Next'])('paging: %s', async (name) => {
  const [pager, next] = PAGERS[name];
  const { tab, panel } = await world.build((url) => (url.pathname === '/' ? pagedList(pager, url) : undefined));
  await tab.click('h3', 0);
  await panel.shows('Added “title”');
  await panel.press('Follows Next');
  await panel.press('Point at Next');
  await panel.shows('Click the link to the next page');
  await tab.click(next);
  await panel.shows('Follows Next');
  expect((await runFrom(panel)).map((row) => row.title)).toEqual([1, 2, 3, 4].flatMap(itemsOn));
});
