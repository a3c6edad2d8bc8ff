import { afterAll, expect, test } from 'vitest';
import { BOOKS } from '../sites/books.js';
import { LIST_PAGES } from '../sites/list-pages.js';
import { PER_PAGE, shop } from '../sites/shop.js';
import { productPage } from '../sites/single-pages.js';
import { commandFolder } from '../support/command.js';
import { serve } from '../support/serve.js';

const { gleaner, write, remove } = commandFolder();
const robots = { body: 'User-agent: *\nDisallow: /private', headers: { 'content-type': 'text/plain' } };
const server = await serve((url) => (url.pathname === '/robots.txt' ? robots : shop(url)));
afterAll(async () => {
  remove();
  await server.close();
});

const linesOf = (out) => out.trimEnd().split('\n').map(JSON.parse);
const saved = (url, html) =>
  `<!DOCTYPE html>\n<!-- saved from url=(${String(url.length).padStart(4, '0')})${url} -->\n${html}`;

test('the printed recipe runs as it is', async () => {
  const { out, messages, status } = await gleaner('detect', server.url('/books'));
  expect(messages).toMatch(/12 rows of title, price.*\nThe next page is .*page=2\nIt has 12 new rows/);
  expect(status).toBe(0);
  const run = await gleaner('run', write('books.json', out), '--format', 'jsonl');
  expect(linesOf(run.out).map(({ title }) => title)).toEqual(BOOKS.map(({ title }) => title));
});

test('--json gives a line for each input, in order, and a saved page loads nothing', async () => {
  const { html, rows } = LIST_PAGES['two results'];
  const loading = `<img src="${server.url('/spy.png')}"><iframe src="${server.url('/spy')}"></iframe><link rel="stylesheet" href="${server.url('/spy.css')}">`;
  server.requests.length = 0;
  const { out, status } = await gleaner(
    'detect',
    write('list.html', saved('https://shop.example/all', html + loading)),
    server.url('/books'),
    server.url('/private'),
    server.url('/gone'),
    write('one.html', saved('https://shop.example/p/1', productPage())),
    '--json',
  );
  const [list, books, refused, gone, product] = linesOf(out);
  expect(list).toEqual({
    recipe: expect.objectContaining({ start: { urls: ['https://shop.example/all'], page: 'start' } }),
    rows,
    next: null,
  });
  expect(books).toMatchObject({
    rows: BOOKS.slice(0, PER_PAGE).map(({ price }) => ({ price })),
    next: server.url('/books?page=2'),
  });
  expect(refused).toEqual({ recipe: null, rows: [], next: null, error: expect.stringContaining('robots.txt') });
  expect(gone.error).toBe('HTTP 404.');
  expect(product.rows).toMatchObject([{ title: 'Tin lantern', price: '$19.00' }]);
  expect(server.requests.map(({ path }) => path).join()).not.toMatch(/spy|private/);
  expect(status).toBe(1);
});

test('--url names a file’s address, and files that are no saved page are refused by cause', async () => {
  const bare = write('bare.html', LIST_PAGES['two results'].html);
  const named = await gleaner('detect', bare, '--url', 'https://other.example/', '--json');
  expect(linesOf(named.out)[0].rows[0].link).toBe('https://other.example/p/0');

  const files = {
    'empty.html': '',
    'paper.html': '%PDF-1.7',
    'page.mhtml': 'From: <Saved by Blink>\r\n',
    'deep.html': saved('https://a.example/', '<div>'.repeat(100_000)),
    'huge.html': 'x'.repeat(16 * 2 ** 20),
  };
  const { out, status } = await gleaner(
    'detect',
    bare,
    ...Object.entries(files).map(([name, text]) => write(name, text)),
    '--json',
  );
  expect(linesOf(out).map(({ error }) => error)).toEqual(
    [/--url/, /empty/, /PDF/, /Webpage, Complete/, /nests/, /15 MB/].map((cause) => expect.stringMatching(cause)),
  );
  expect(status).toBe(2);
});

test.for([
  [[], /takes addresses or saved pages/],
  [['shop.example/all'], /no such file.*must start with http/],
  [['https://a.example/', '--out', 'a.csv'], /does not take --out/],
  [['https://a.example/', '--url', 'https://b.example/'], /no file is given/],
])('detect %j is bad input', async ([args, cause]) => {
  expect(await gleaner('detect', ...args)).toEqual({ out: '', messages: expect.stringMatching(cause), status: 2 });
});
