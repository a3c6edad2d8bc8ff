// What a tab does by itself, and a fetch must be made to do.
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { commandFolder } from '../support/command.js';
import { serve } from '../support/serve.js';

const { gleaner, write, path, remove } = commandFolder();
afterAll(remove);

async function run(name, site, paths, pages) {
  const server = await serve(site);
  onTestFinished(server.close);
  const start = { urls: paths.map((each) => server.url(each)), page: 'page' };
  const recipe = { version: 1, name, start, pages, crawl: { delayMs: 0 } };
  const file = path(`${name} rows.json`);
  const { messages } = await gleaner('run', write(`${name}.json`, recipe), '--out', file);
  expect(existsSync(file), messages).toBe(true);
  return JSON.parse(readFileSync(file, 'utf8').replaceAll(new URL(server.url()).origin, ''));
}

const fields = [{ name: 'text', selector: 'h1' }];
const refresh = (content) => `<meta http-equiv="refresh" content="${content}"><h1>Stub</h1>`;

test.for([false, true])('a refresh is followed as a redirect, with live: %s', async (live) => {
  const pages = {
    '/robots.txt': { body: 'User-agent: *\nDisallow: /private', headers: { 'content-type': 'text/plain' } },
    '/now': refresh('0; url=/new/1'),
    '/soon': refresh('5; url=/new/2'),
    '/header': { body: '<h1>Stub</h1>', headers: { refresh: '5; url=/new/3' } },
    '/late': refresh('900; url=/logout'),
    '/action': refresh('9; url=/logout'),
    '/robots': refresh('9; url=/private'),
  };
  const asked = [];
  const site = ({ pathname }) => asked.push(pathname) && (pages[pathname] ?? '<h1>New</h1>');
  const rows = await run(`refresh-${live}`, site, Object.keys(pages).slice(1), {
    page: { fields, ...(live && { live }) },
  });
  expect(rows.slice(0, 4).map(({ text, _url }) => `${text} ${_url}`)).toEqual([
    'New /new/1',
    'New /new/2',
    'New /new/3',
    'Stub /late',
  ]);
  expect(rows.slice(4).map(({ _error }) => _error)).toEqual([
    expect.stringContaining('action'),
    expect.stringContaining('robots.txt'),
  ]);
  expect(asked.filter((each) => /logout|private/.test(each))).toEqual([]);
});

test('a session cookie’s value makes no new page, and files get their page as Referer', async () => {
  const id = 'k3j4h5g6f7d8s9a0';
  const referrers = {};
  const site = ({ pathname }, { headers }) => {
    if (pathname.endsWith('.txt')) {
      referrers[pathname] = headers.referer && new URL(headers.referer).pathname;
      return { body: 'Notes', headers: { 'content-type': 'text/plain' } };
    }
    const links = ['/a', '/b'].map((each) => `<li><a href="${each}?v=${id}">Part</a>`).join('');
    return {
      body: `<h1>${pathname}</h1><ul>${links}</ul><p><a href="${pathname}.txt">Notes</a>`,
      headers: { 'set-cookie': `visit=${id}`, ...(pathname === '/b' && { 'referrer-policy': 'no-referrer' }) },
    };
  };
  const pages = {
    page: { lists: [{ selector: 'li', links: [{ selector: 'a', to: 'part' }] }] },
    part: { fields: [...fields, { name: 'notes', selector: 'p a', read: 'link', save: true }] },
  };
  const rows = await run('session', site, ['/'], pages);
  expect(rows.map(({ _url }) => _url)).toEqual(['/a', '/b']);
  expect([referrers['/a.txt'], referrers['/b.txt']]).toEqual(['/a', undefined]);
  expect(rows.map(({ _error }) => _error)).toEqual([null, null]);
});

test('each `#page=` is a page of its own in a tab', async () => {
  const body = `<ul></ul><a rel="next"></a><script>
    const n = Number(location.hash.slice(6) || 1);
    document.querySelector('ul').innerHTML = '<li>Item ' + n;
    if (n < 3) Object.assign(document.querySelector('a'), { href: '#page=' + (n + 1), text: 'Next' });
  </script>`;
  const page = {
    live: true,
    lists: [{ selector: 'li', fields: [{ name: 'text', selector: ':scope' }] }],
    next: { selector: 'a[href]' },
  };
  const rows = await run('fragments', () => body, ['/'], { page });
  expect(rows.map(({ text, _url }) => `${text} ${_url}`)).toEqual(['Item 1 /', 'Item 2 /#page=2', 'Item 3 /#page=3']);
});
