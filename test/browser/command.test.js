import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { BOOKS } from '../sites/books.js';
import { shop } from '../sites/shop.js';
import { BIN, commandFolder } from '../support/command.js';
import { csvRows } from '../support/csv.js';
import { serve } from '../support/serve.js';

const { gleaner, start, write, path, remove } = commandFolder();
const bundled = JSON.parse(readFileSync('examples/practice-shop.json', 'utf8'));
const travel = BOOKS.filter(({ category }) => category === 'Travel');
let server;

beforeAll(async () => {
  server = await serve(shop);
  write('shop.json', bundled);
  write('travel.json', { ...bundled, start: { urls: [server.url('/category/travel')], page: 'category' } });
});
afterAll(async () => {
  await server.close();
  remove();
});

test('the bundled recipe gives every book, as CSV on standard output without a byte-order mark', async () => {
  const { out, messages, status } = await gleaner('run', 'shop.json', '--start', server.url('/'));
  expect(out.startsWith('category,title,price,image,ISBN,publisher,_url,_scraped_at,_error\r\n')).toBe(true);
  expect(csvRows(out).map((row) => [row.category, row.ISBN])).toEqual(BOOKS.map((book) => [book.category, book.isbn]));
  expect(messages).toMatch(
    /^(?:Complete|Finished): 40 rows from 46 pages\. (?:Proof|Gleaner looked)[^\n]+\nEnded: no Next on the last page \(3 lists\)\.\n.*price: 34 of 40 filled.*\n2 cells /s,
  );
  expect(status).toBe(0);
});

test.for([
  ['rows.json', JSON.parse],
  ['rows.JSONL', (text) => text.trimEnd().split('\n').map(JSON.parse)],
])('%s is exact, with numbers and nulls', async ([file, parse]) => {
  expect(await gleaner('run', 'travel.json', '--out', file)).toMatchObject({ out: '', status: 0 });
  const wanted = travel.map(({ title, price }) => ({ title, price: price && Number(price.slice(1)), _error: null }));
  expect(parse(readFileSync(path(file), 'utf8'))).toMatchObject(wanted);
});

test('a CSV file has the mark that Excel needs, and a failed page is a row and exit status 1', async () => {
  const starts = ['/category/none', '/category/cooking'].flatMap((start) => ['--start', server.url(start)]);
  const { messages, status } = await gleaner('run', 'travel.json', ...starts, '--out', 'rows.csv');
  const text = readFileSync(path('rows.csv'), 'utf8');
  expect(text[0]).toBe('\uFEFF');
  expect(csvRows(text)[0]._error).toBe(`HTTP 404: ${server.url('/category/none')}`);
  expect(csvRows(text).map((row) => row.title)).toContain('家常菜一百道');
  expect(messages).toContain('Finished with gaps');
  expect(status).toBe(1);
});

test.for([
  [[], 'A command is missing'],
  [['run', 'none.json'], 'Cannot read none.json: no such file or directory.'],
  [['run', 'shop.json', '--retry-failed'], '--retry-failed needs --profile DIR'],
  [['run', 'shop.json', '--fast'], "Unknown option '--fast'"],
  [['run', 'shop.json', '--start', 'shop.example'], '--start must be an address'],
  [['run', 'shop.json', '--out', 'rows.pdf'], '“pdf” is not a format'],
  [['run', 'shop.json', '--out', 'none/rows.csv'], 'Cannot write none/rows.csv: no such file or directory.'],
  [['run', 'shop.json', '--out', 'shop.json'], 'it is the recipe'],
  [['run', 'shop.json', '--out', 'a.csv', '--report', './a.csv'], 'it is the file of --report'],
  [['run', 'shop.json', '--proxy', 'env:GLEANER_UNSET'], '--proxy reads the variable GLEANER_UNSET, which is not set.'],
])('%j is refused with exit status 2', async ([args, message]) => {
  expect(await gleaner(...args)).toEqual({ out: '', messages: expect.stringContaining(message), status: 2 });
});

test('a bad recipe is told where and why, and an earlier file is left alone', async () => {
  const bad = write('bad.json', { ...bundled, start: { ...bundled.start, page: 'hom' } });
  const { messages, status } = await gleaner('run', bad, '--out', write('kept.csv', 'earlier'));
  expect(messages).toContain('bad.json cannot be run.\nstart.page names the page type “hom”');
  expect([status, readFileSync(path('kept.csv'), 'utf8')]).toEqual([2, 'earlier']);
  expect(readdirSync(path('.')).filter((name) => name.startsWith('kept'))).toHaveLength(1);
});

test('without Chrome it says so', async () => {
  const { messages, status } = await start(process.execPath, [BIN, 'run', 'shop.json'], { CHROME_PATH: 'nowhere' });
  expect([messages, status]).toEqual(['gleaner: CHROME_PATH is “nowhere”, which is not a program.\n', 2]);
});

test('Ctrl-C writes the rows so far, and keeps the earlier table', async () => {
  server.requests.length = 0;
  const running = gleaner(
    'run',
    write('slow.json', { ...bundled, crawl: { delayMs: 400 } }),
    '--start',
    server.url('/'),
    '--out',
    write('cut.csv', 'earlier'),
  );
  await expect.poll(() => server.requests.length).toBeGreaterThan(3);
  running.child.kill('SIGINT');
  const { messages, status } = await running;
  expect(csvRows(readFileSync(path('cut.csv'), 'utf8'))[0]).toMatchObject({ title: 'A Year of Beans' });
  expect([status, readFileSync(path('cut.previous.csv'), 'utf8')]).toEqual([1, 'earlier']);
  expect(messages).toContain('is kept as cut.previous.csv.');
});

// util-linux's `script` gives the command a terminal.
test.runIf(process.platform === 'linux')('a terminal gets a progress line', async () => {
  const { out } = await start('script', [
    '-qec',
    `'${process.execPath}' '${BIN}' run travel.json --out seen.csv`,
    '/dev/null',
  ]);
  expect(out).toMatch(/\d+ pages? done, \d+ left, \d+ rows?, 0 failures/);
});

test.for(['/gone', '/back-soon'])('a run without rows, at %s, leaves an earlier file alone', async (page) => {
  const down = await serve(({ pathname }) => (pathname === '/back-soon' ? '<h1>Back soon</h1>' : undefined));
  onTestFinished(down.close);
  write('earlier.csv', 'title\nMoss\n');
  const { status, messages } = await gleaner('run', 'travel.json', '--start', down.url(page), '--out', 'earlier.csv');
  expect([status, readFileSync(path('earlier.csv'), 'utf8')]).toEqual([1, 'title\nMoss\n']);
  expect(messages).toContain('The run found no rows, so earlier.csv is as it was.');
});

test('a reader that has had enough does not end the run, and variables that were not asked for are not read', async () => {
  const env = { GLEANER_REDIS: 'not an address', GLEANER_PROXY: 'not an address' };
  const script = `"$0" "$1" run travel.json --report report.txt 2>&1 | true; exit "\${PIPESTATUS[0]}"`;
  expect((await start('bash', ['-c', script, process.execPath, BIN], env)).status).toBe(0);
  expect(readFileSync(path('report.txt'), 'utf8')).toMatch(/^(?:Complete|Finished)/);
});

// util-linux's `unshare` lets the command have a small disk that nobody else sees.
const ON_SMALL_DISK = ['-rm', 'sh', '-c', 'mount -t tmpfs -o size=$0 tmpfs small && exec "$@"'];

test.runIf(spawnSync('unshare', ['-rm', 'true']).status === 0).for([
  ['12m', ['--profile', 'small/p'], /because the disk is full|^gleaner: The disk/, 'the profile “small/p” is full'],
  ['500k', [], /^gleaner: The disk/, 'the temporary folder “small” is full'],
])('a full disk of %s is named', async ([size, args, cause, place]) => {
  const big = await serve(() => `<h1>${randomBytes(100_000).toString('base64')}</h1>`);
  onTestFinished(big.close);
  mkdirSync(path('small'), { recursive: true });
  const recipe = write('big.json', {
    ...bundled,
    start: { urls: [big.url('/[1-300]')], page: 'page' },
    pages: { page: { fields: [{ name: 'text', selector: 'h1' }] } },
    crawl: { delayMs: 0 },
  });
  const command = [...ON_SMALL_DISK, size, process.execPath, BIN, 'run', recipe, ...args];
  const { messages } = await start('unshare', command, args.length ? {} : { TMPDIR: 'small' });
  expect(messages).toMatch(cause);
  expect([messages.includes(place), messages.includes('Error')]).toEqual([true, false]);
});
