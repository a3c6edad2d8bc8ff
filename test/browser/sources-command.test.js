import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { garden, PRODUCTS } from '../sites/garden.js';
import { commandFolder } from '../support/command.js';
import { csvRows } from '../support/csv.js';
import { serve } from '../support/serve.js';

const site = garden(gzipSync);
const FILES = {
  '/bomb.gz': gzipSync(Buffer.alloc(51 * 2 ** 20, ' ')),
  '/cut.gz': gzipSync('http://a.test/\n'.repeat(100)).subarray(0, 20),
  '/index.xml': (origin) =>
    `<sitemapindex>${['bomb.gz', 'cut.gz', 'maps/products.xml.gz'].map((name) => `<sitemap><loc>${origin}/${name}</loc></sitemap>`).join('')}</sitemapindex>`,
};
const server = await serve((url) => {
  const file = FILES[url.pathname];
  return file ? { body: typeof file === 'function' ? file(url.origin) : file } : site(url);
});
const folder = commandFolder();
afterAll(() => Promise.all([server.close(), folder.remove()]));

const recipe = (start) => ({
  version: 1,
  name: 'Plants',
  start: { ...start, page: 'plant' },
  pages: { plant: { fields: [{ name: 'name', selector: 'h1' }] } },
  crawl: { delayMs: 0, exclude: ['*/99'] },
});

test('a sitemap’s files that are too large or damaged are named, and the rest is read', async () => {
  const { out, status } = await folder.gleaner(
    'run',
    folder.write('map.json', recipe({ sitemap: server.url('/index.xml') })),
  );
  expect(csvRows(out).map(({ name, _error }) => name || _error.split(':')[0])).toEqual([
    'The file is larger than the limit of 50 MB',
    'The gzip file is damaged or cut short',
    ...PRODUCTS.map(({ name }) => name),
  ]);
  expect(status).toBe(1);
});

test('--start-file takes a large workbook in place of a sitemap, and is never written over', async () => {
  const note = 'x'.repeat(30_000);
  const rows = Array.from({ length: 24 }, (_, i) => [server.url(`/products/${i % 12}`), `0${i}`, note + i]);
  writeFileSync(folder.path('list.xlsx'), await writeWorkbook([['page', 'name', 'note'], ...rows]).toBuffer());
  const run = (...args) =>
    folder.gleaner(
      'run',
      folder.write('list.json', recipe({ sitemap: 'https://shop.example/' })),
      '--start-file',
      'list.xlsx',
      ...args,
    );
  const { out, status } = await run();
  expect([status, csvRows(out).length]).toEqual([0, 24]);
  expect(csvRows(out)[13]).toMatchObject({ 'name (given)': '013', note: `${note}13`, name: 'Basil' });
  expect(await run('--report', 'list.xlsx')).toMatchObject({
    status: 2,
    messages: expect.stringContaining('it is the start file'),
  });
});

test('detect gives a recipe for an API and a feed', async () => {
  const { out } = await folder.gleaner('detect', '--json', server.url('/api/linked'), server.url('/feed'));
  const [api, feed] = out.trim().split('\n').map(JSON.parse);
  expect([api.rows[0].id, api.next]).toEqual([PRODUCTS[0].id, server.url('/api/linked?p=6')]);
  expect([feed.recipe.name, feed.rows[2].author]).toEqual(['Garden news', 'Café 3']);
});
