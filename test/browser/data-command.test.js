import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { market, marketRecipe } from '../sites/market.js';
import { commandFolder } from '../support/command.js';
import { serve } from '../support/serve.js';
import { sheetsIn } from '../support/workbook.js';

const server = await serve(market);
const folder = commandFolder();
afterAll(() => Promise.all([server.close(), folder.remove()]));

test('it cleans, writes a workbook, and saves files beside it at the run’s pace', async () => {
  const rules = {
    price: { type: 'number' },
    colour: { clean: [{ do: 'match', pattern: '(?<=: ).+' }] },
    photo: { save: true },
    crawl: { sites: ['cdn.test'], delayMs: 300 },
  };
  const { status, messages } = await folder.gleaner(
    'run',
    folder.write('r.json', marketRecipe('Market', server.url('/'), rules)),
    '--out',
    'wares.xlsx',
  );
  const [[header, , second, ...rest]] = sheetsIn(folder.path('wares.xlsx'));
  expect([second.slice(0, 3), second[header.indexOf('photo file')], rest.length]).toEqual([
    ['Ware 2', 277.5, 'Blau'],
    '0002 photo.svg',
    298,
  ]);
  expect(readdirSync(folder.path('wares files'))).toEqual(['0001 photo.svg', '0002 photo.svg', '0003 photo.svg']);
  expect(readFileSync(folder.path('wares files/0002 photo.svg'), 'utf8')).toContain('hsl(50 ');
  const times = server.requests.filter(({ path }) => path.startsWith('/img')).map(({ at }) => at);
  expect([times.length, times.at(-1) - times[0] > 600]).toEqual([4, true]);
  expect([status, messages]).toEqual([1, expect.stringContaining('The files are in “wares files”.')]);
});

test('files on a site that the recipe does not name are refused, and the report names it', async () => {
  server.requests.length = 0;
  const recipe = marketRecipe('Market', server.url('/'), { photo: { save: true } });
  const { out, messages } = await folder.gleaner('run', folder.write('r.json', recipe), '--format', 'tsv');
  expect(out.split('\r\n')[1]).toMatch(/^Ware 1\t.*File not saved\. cdn\.test is not one of the recipe’s sites/);
  expect(messages).toContain('To follow the links to cdn.test');
  expect(server.requests.filter(({ host }) => host === 'cdn.test')).toEqual([]);
});
