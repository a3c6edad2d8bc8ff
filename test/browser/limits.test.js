// What a run does with awkward answers, through the command, which has no code of its own for any of it.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { catalogue, catalogueRecipe } from '../sites/catalogue.js';
import { CHALLENGE } from '../sites/walls.js';
import { commandFolder } from '../support/command.js';
import { serve } from '../support/serve.js';

const { gleaner, write, path, remove } = commandFolder();
afterAll(remove);
let files = 0;

async function runRecipe(recipe, ...args) {
  const result = await gleaner('run', write(`${files++}.json`, recipe), '--format', 'json', ...args);
  return { ...result, rows: JSON.parse(result.out) };
}

/** Reads the heading of each of a site's pages. */
async function headings(pages, { onTestFinished }) {
  const server = await serve(({ pathname }) => pages[pathname.slice(1)]);
  onTestFinished(server.close);
  const urls = Object.keys(pages).map((name) => server.url(`/${name}`));
  const { rows, ...rest } = await runRecipe(headingsOf(urls));
  return { ...rest, cells: rows.map((row) => row.text ?? row._error.replace(/: http\S+$/, '')) };
}
const headingsOf = (urls) => ({
  version: 1,
  name: 'Headings',
  start: { urls, page: 'page' },
  pages: { page: { fields: [{ name: 'text', selector: 'h1' }] } },
  crawl: { delayMs: 0 },
});
const typed = (type, body, headers) => ({ body, headers: { 'content-type': type, ...headers } });
const bytes = (before, hex) =>
  Buffer.concat([Buffer.from(`${before}<h1>`), Buffer.from(hex, 'hex'), Buffer.from('</h1>')]);

// It waits out the real time limit, so the other tests run meanwhile.
test.concurrent('a request is given up after 30 s, and tried again', async ({ expect, onTestFinished }) => {
  let asked = 0;
  const server = await serve(({ pathname }) =>
    pathname === '/' ? { body: '<h1>At last</h1>', delayMs: asked++ ? 0 : 90_000 } : undefined,
  );
  onTestFinished(server.close);
  const { rows, messages } = await runRecipe(headingsOf([server.url()]));
  expect(rows).toMatchObject([{ text: 'At last' }]);
  expect(messages).toContain('No answer within 30 s; trying again');
});

test.concurrent('pages are decoded by their header, their meta tag or their byte-order mark', async (context) => {
  const { cells } = await headings(
    {
      sjis: typed('text/html; charset=Shift_JIS', bytes('', '93fa967b')),
      gbk: typed('text/html', bytes('<meta charset="gbk">', 'd6d0cec4')),
      latin: typed('text/html;charset="iso-8859-1"', bytes('', '80e9')),
      marked: typed('text/html; charset=windows-1252', '\uFEFF<h1>é</h1>'),
      wide: typed('text/html', Buffer.from('\uFEFF<h1>Ж</h1>', 'utf16le')),
    },
    context,
  );
  context.expect(cells).toEqual(['日本', '中文', '€é', 'é', 'Ж']);
});

test.concurrent('a page past a limit is refused by name, and one just within is read', async (context) => {
  const padded = (mb) => `<h1>Large</h1><!--${' '.repeat(mb * 2 ** 20)}-->`;
  const { cells, status } = await headings(
    {
      within: padded(14),
      packed: typed('text/html', gzipSync(padded(16)), { 'content-encoding': 'gzip' }),
      nested: `${'<div>'.repeat(100_000)}<h1>Deep</h1>`,
      loop: { status: 302, headers: { location: '/loop' } },
    },
    context,
  );
  context
    .expect(cells)
    .toEqual([
      'Large',
      'The page is larger than the limit of 15 MB',
      'The page nests its elements deeper than the limit of 10,000',
      'The page redirects without end',
    ]);
  context.expect(status).toBe(1);
});

test.concurrent('a PDF or a picture is reported, and not downloaded in full', async ({ expect, onTestFinished }) => {
  const kinds = { '/a': ['application/pdf', '%PDF-'], '/b': ['image/png', ''], '/c': ['text/html', '%PDF-'] };
  let written = 0;
  // Each is endless, so a run that read on would never finish.
  const server = createServer((request, response) => {
    const [type, start] = kinds[request.url] ?? [];
    if (!type) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': type }).write(start.padEnd(2000));
    const more = setInterval(() => response.write(' '.repeat(10_000), () => written++), 20);
    response.on('close', () => clearInterval(more));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close());
  const { rows } = await runRecipe(
    headingsOf(Object.keys(kinds).map((each) => `http://127.0.0.1:${server.address().port}${each}`)),
  );
  expect(rows.map((row) => /but (.*):\s/.exec(row._error)[1])).toEqual(['a PDF file', 'a picture', 'a PDF file']);
  expect(written * 10_000).toBeLessThan(15 * 2 ** 20);
});

test('"*" reads other sites without the login, and never a local address or another scheme', async ({
  onTestFinished,
}) => {
  const server = await serve(({ hostname, pathname }, { headers }) => {
    const links = [
      server.url('/own', 'shop.test'),
      server.url('/far', 'far.test'),
      server.url('/hop', 'far.test'),
      server.url('/local'),
      server.url('/local', 'localhost'),
      'ftp://shop.test/',
    ];
    const cookie = { 'set-cookie': 'who=me' };
    if (pathname === '/list/1')
      return { body: links.map((url) => `<li><a href="${url}">Link</a></li>`).join(''), headers: cookie };
    if (pathname === '/hop') return { status: 302, headers: { location: server.url('/local') } };
    return { body: `<p class="sku">${hostname} ${headers.cookie ?? 'anonymous'}</p>`, headers: cookie };
  });
  onTestFinished(server.close);
  const { rows, status } = await runRecipe(catalogueRecipe(server.url('/list/1', 'shop.test'), { sites: ['*'] }));
  const barred = expect.stringContaining('may not lead into a private network');
  expect(rows.map((row) => row.sku ?? row._error)).toEqual([
    'shop.test who=me',
    'far.test anonymous',
    barred,
    barred,
    barred,
    expect.stringContaining('Only http and https'),
  ]);
  expect(server.requests.filter((request) => request.path === '/local')).toEqual([]);
  expect(status).toBe(1);
});

test('robots.txt and Retry-After are obeyed, and the report lists each page by its reason', async ({
  onTestFinished,
}) => {
  const { site } = catalogue();
  let busy = true;
  const server = await serve((url) => {
    if (url.pathname === '/robots.txt') return typed('text/plain', 'User-agent: *\nDisallow: /item/2');
    if (url.pathname === '/item/3') return;
    if (url.pathname === '/item/4') return '<h1>Item 4</h1>';
    if (url.pathname !== '/list/1' || !busy) return site(url);
    busy = false;
    return { status: 429, headers: { 'retry-after': '2' } };
  });
  onTestFinished(server.close);
  const { messages, status } = await runRecipe(catalogueRecipe(server.url('/list/1')), '--report', 'report.txt');
  const [first, second] = server.requests.filter((request) => request.path === '/list/1');
  expect(second.at - first.at).toBeGreaterThanOrEqual(2000);
  expect(server.requests.map((request) => request.path)).not.toContain('/item/2');
  expect(messages.replaceAll(server.url(''), '').split('Log:')[0]).toBe(`Finished with gaps: 6 rows from 6 pages.
Gap: 1 page failed.
  /item/3
Gap: 1 page was refused.
  /item/2
Gap: 1 page held nothing of what was picked.
  /item/4
Ended: no Next on page 2.
6 rows; the site says 6.
Columns:
  name: 6 of 6 filled
  sku: 3 of 6 filled
Failed: HTTP 404 (1 page)
  /item/3
Refused: The site’s robots.txt asks crawlers not to read this page (1 page)
  /item/2
Empty: Nothing that was picked is on the page (1 page)
  /item/4
`);
  expect(messages).toContain('HTTP 429; trying again in 2 s');
  const advice = 'After a run with --profile DIR, --retry-failed reads only such pages again.\n';
  expect([readFileSync(path('report.txt'), 'utf8') + advice, status]).toEqual([messages, 1]);
});

test.for([200, 403, 503])(
  'a challenge with status %i ends the command with its rows so far',
  async (code, { onTestFinished }) => {
    const { site, rows: all } = catalogue({ pages: 3 });
    const server = await serve((url) => (url.pathname === '/list/3' ? { status: code, body: CHALLENGE } : site(url)));
    onTestFinished(server.close);
    const { rows, messages, status } = await runRecipe(catalogueRecipe(server.url('/list/1')));
    expect(rows.map((row) => row.name)).toEqual(all.slice(0, 6).map((row) => row.name));
    expect(messages).toContain(`Open the page, then Continue.\n  ${server.url('/list/3')}`);
    expect(status).toBe(1);
  },
);

test('--skip-walls goes on past a challenge', async ({ onTestFinished }) => {
  const { site } = catalogue();
  const server = await serve((url) => (url.pathname === '/item/1' ? CHALLENGE : site(url)));
  onTestFinished(server.close);
  const { rows, status } = await runRecipe(catalogueRecipe(server.url('/list/1')), '--skip-walls');
  expect([rows.map((row) => row.sku), status]).toEqual([[null, 'SKU-2', 'SKU-3', 'SKU-4', 'SKU-5', 'SKU-6'], 1]);
});

test.concurrent('a body that is cut short or empty is requested again', async ({ expect, onTestFinished }) => {
  const whole = '<!doctype html><html><body><main><h1>$35.50</h1></main></body></html>';
  const cut = whole.slice(0, whole.indexOf('5.50'));
  const firstAnswers = {
    '/length': [`Content-Length: ${whole.length}`, cut],
    '/closed': ['Connection: close', cut],
    '/chunked': ['Transfer-Encoding: chunked', `${cut.length.toString(16)}\r\n${cut}\r\n`],
    '/gzip': ['Content-Encoding: gzip', gzipSync(whole, { level: 0 }).subarray(0, 15 + cut.length)],
    '/empty': ['Content-Length: 0', ''],
  };
  const paths = Object.keys(firstAnswers);
  const server = await serve(({ pathname }, { socket }) => {
    const [header, body] = firstAnswers[pathname] ?? [];
    if (!header) return paths.includes(pathname) ? whole : undefined;
    delete firstAnswers[pathname];
    socket.write(`HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n${header}\r\n\r\n`);
    socket.end(body);
    return new Promise(() => {});
  });
  onTestFinished(server.close);
  const { rows } = await runRecipe(headingsOf(paths.map((each) => server.url(each))));
  expect(rows).toMatchObject(paths.map(() => ({ text: '$35.50', _error: null })));
});
