import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { SITEMAP_PAGES } from '../sites/sitemap-pages.js';
import { selector as s, sitemapOf } from '../sites/sitemap-parts.js';
import { commandFolder } from '../support/command.js';
import { csvRows } from '../support/csv.js';
import { rowsOf } from '../support/live.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');
const folder = commandFolder();
afterAll(folder.remove);

const SHOP = [s('Link', 'product*', 'li a'), s('Text', 'price', 'p', 'product'), s('Image', 'photo', 'img', 'product')];
const shop = ({ pathname }) =>
  /^\/[ab]$/.test(pathname)
    ? `<ul>${[1, 2, 3].map((n) => `<li><a href="${pathname}${n}">Mug ${n}</a>`).join('')}</ul>`
    : `<h1>Mug</h1><p>${pathname.at(-1)} €</p><img src="/mug.png">`;

test.for(Object.keys(SITEMAP_PAGES))('%s', async (name) => {
  const { site, selectors, rows, websiteStateSetup } = SITEMAP_PAGES[name];
  world.site = site;
  const sitemap = sitemapOf(world.server.url('/'), selectors, { _id: name, websiteStateSetup });
  const dashboard = await world.person.import(sitemap, await world.sharedDashboard());
  await dashboard.choose('Pace', 'Fast');
  await dashboard.press('Run');
  await dashboard.shows('Ended: ', 40_000);
  const cells = (row) => Object.values(row).join(' ').replaceAll(world.server.url(''), '');
  expect((await rowsOf(world.person, dashboard)).map(cells)).toEqual(rows);
});

test('a template is pasted, asks for its address, is fetched, exports as Web Scraper does, and can be edited', async () => {
  const { person, server } = world;
  world.site = shop;
  const template = sitemapOf(['INSERT_URL_HERE'], [...SHOP, s('Magic', 'trick', 'p')], { _id: 'mugs' });
  const dashboard = await person.dashboard();
  await dashboard.press('Import');
  await dashboard.fill(
    'Recipe as JSON',
    `Try these:\n${JSON.stringify(template)}\nor ${JSON.stringify({ ...template, _id: 'other' })}`,
  );
  await dashboard.press('Review');
  await dashboard.shows(/Sitemap 1 of 2.*“trick” is left out.*SelectorMagic/);
  await dashboard.shot('import-sitemap');
  for (const button of ['Add recipe', 'Skip', 'Run']) await dashboard.press(button);
  await dashboard.fill('Addresses, one to a line', `${server.url('/a')}\n${server.url('/b')}`);
  await dashboard.shot('import-asks');
  server.requests.length = 0;
  await dashboard.press('Continue');
  await dashboard.shows('Ended: ');
  const inTabs = server.requests.filter(({ headers }) => headers['sec-fetch-mode'] === 'navigate');
  expect(inTabs).toEqual([]);

  await dashboard.press('Export');
  await dashboard.press('CSV like Web Scraper’s');
  await dashboard.shot('export-web-scraper');
  const rows = csvRows((await person.download(() => dashboard.press('Download'))).text);
  expect([rows.length, Object.entries(rows[3])]).toEqual([
    6,
    [
      ['web_scraper_order', expect.stringMatching(/^\d{10}-4$/)],
      ['web_scraper_start_url', server.url('/b')],
      ['product', 'Mug 1'],
      ['product-href', server.url('/b1')],
      ['price', '1 €'],
      ['photo-src', server.url('/mug.png')],
    ],
  ]);

  await person.visit(server.url('/a'));
  const panel = await person.scrape('Edit on this page');
  await expect
    .poll(async () => (await panel.table()).map(({ product }) => product))
    .toEqual(['Mug 1', 'Mug 2', 'Mug 3']);
  await panel.press('product');
  await panel.fill('Column name', 'title');
  await panel.keys('Enter');
  await panel.shows('Renamed “product” to “title”');
  await panel.shot('import-builder');
});

test('the command converts and runs sitemaps, and asks which one and where', async () => {
  world.site = shop;
  const both = ['one', 'two'].map((_id) =>
    JSON.stringify(sitemapOf('INSERT_URL_HERE', [...SHOP, s('Magic', 'trick', 'p')], { _id })),
  );
  const file = folder.write('maps.md', both.join('\n\n'));
  const converted = await folder.gleaner('convert', file, '--out', 'recipes');
  expect([converted.status, converted.messages]).toEqual([0, expect.stringContaining('two: “trick” is left out')]);
  expect(JSON.parse(readFileSync(folder.path('recipes/two.json'), 'utf8')).columns).toEqual([
    'product',
    'product-href',
    'price',
    'photo-src',
  ]);
  const refused = await Promise.all([folder.gleaner('run', file), folder.gleaner('run', 'recipes/one.json')]);
  expect(refused.map(({ status, messages }) => `${status} ${/--\w+/.exec(messages)}`)).toEqual([
    '2 --name',
    '2 --start',
  ]);
  const { out, status } = await folder.gleaner(
    'run',
    file,
    '--name',
    'two',
    '--start',
    world.server.url('/a'),
    '--format',
    'web-scraper-2025',
  );
  expect([status, csvRows(out).map((row) => row['web-scraper-start-url'] + row.price)]).toEqual([
    0,
    [1, 2, 3].map((n) => `${world.server.url('/a')}${n} €`),
  ]);
});
