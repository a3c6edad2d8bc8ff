import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { catalogue, catalogueRecipe } from '../sites/catalogue.js';
import { page } from '../sites/html.js';
import { BIN, commandFolder } from '../support/command.js';
import { listenTo, startRedis } from '../support/redis.js';
import { until } from '../support/screen.js';
import { serve } from '../support/serve.js';

async function setUp(site, options) {
  const folder = commandFolder();
  const [server, redis] = await Promise.all([serve(site), startRedis(folder.path(''), options)]);
  const started = [];
  onTestFinished(async () => {
    for (const { child } of started) child.kill('SIGKILL');
    await Promise.all([...started, server.close(), redis.kill()]);
    await folder.remove();
  });
  function gleaner(...args) {
    const ended = folder.start(process.execPath, [BIN, ...args, '--redis', 'env:QUEUE'], {
      QUEUE: redis.url,
      NODE_EXTRA_CA_CERTS: options?.tls ? redis.certificate : undefined,
      TMPDIR: folder.path(''),
    });
    started.push(ended);
    return Object.assign(ended, { says: listenTo(ended.child) });
  }
  return { folder, server, redis, gleaner };
}

const rowsIn = (out) =>
  JSON.parse(out).map(({ _url, _scraped_at, _error, ...row }) => (_error ? { ...row, _error } : row));

test('over TLS, a run waits for workers, keeps its pace with two, and leaves no job behind', async () => {
  const { site, rows } = catalogue({ pages: 2, perPage: 4 });
  const { folder, server, redis, gleaner } = await setUp(site, { tls: true });
  const run = gleaner(
    'run',
    folder.write('r.json', catalogueRecipe(server.url('/list/1'), { concurrency: 4, delayMs: 250 })),
    '--format',
    'json',
  );
  await run.says('Waiting for a worker');
  expect(server.requests).toEqual([]);
  const workers = [gleaner('worker'), gleaner('worker')];
  const { out, status, messages } = await run;
  expect([status, rowsIn(out)]).toEqual([0, rows]);
  const times = server.requests.slice(1).map(({ at }) => at);
  expect([times.length, times.at(-1) - times[0] > 9 * 250 - 300]).toEqual([10, true]);
  await Promise.all(workers.map(({ says }) => says('Ready')));
  const { pid } = workers[0].child;
  const chrome = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim();
  const visible = [`${pid}/cmdline`, `${chrome}/cmdline`, `${chrome}/environ`];
  expect(visible.filter((file) => readFileSync(`/proc/${file}`, 'utf8').includes('%40same'))).toEqual([]);
  for (const { child } of workers) child.kill('SIGTERM');
  const ends = await Promise.all(workers);
  expect(ends.map((each) => each.status)).toEqual([0, 0]);
  expect(messages + ends.map((each) => each.messages)).not.toMatch(/same/);
  expect(
    redis
      .ask('keys', '*')
      .split('\n')
      .filter((key) => !/^$|errands:(meta|events|id|marker|stalled-check)$/.test(key)),
  ).toEqual([]);
});

test('a worker keeps a site’s cookie within one run, and an action needs --allow', async () => {
  let visitors = 0;
  const { folder, server, gleaner } = await setUp(({ pathname }, { headers: { cookie = 'none' } }) => ({
    headers: pathname === '/' ? { 'set-cookie': `visitor=${++visitors}` } : {},
    body: `<h1>${cookie}</h1><a href="/orders/7/cancel">7</a>`,
  }));
  const cookieAs = (name) => [{ name, selector: 'h1' }];
  const recipe = folder.write('r.json', {
    version: 1,
    name: 'Cookies',
    start: { urls: [server.url('/')], page: 'first' },
    pages: {
      first: { fields: cookieAs('first'), links: [{ selector: 'a', to: 'second' }] },
      second: { fields: cookieAs('second') },
    },
    crawl: { delayMs: 0 },
  });
  gleaner('worker');
  const refused = await gleaner('run', recipe, '--format', 'json');
  expect([refused.status, refused.messages]).toEqual([1, expect.stringContaining('add --allow "cancel"')]);
  expect(server.requests.map(({ path }) => path)).toEqual(['/robots.txt', '/']);
  const { out } = await gleaner('run', recipe, '--format', 'json', '--allow', 'cancel');
  expect(rowsIn(out)).toEqual([{ first: 'none', second: 'visitor=2' }]);
});

test('no row is lost or doubled when a worker, Redis and the run are killed in a live list', async () => {
  const names = Array.from({ length: 40 }, (_, i) => `Item ${i + 1}`);
  const script = `let n = 0;
    async function more() {
      const next = await (await fetch('/more?n=' + n++)).json();
      document.querySelector('ul').innerHTML += next.map((name) => '<li><a href="/item/' + name.slice(5) + '">' + name + '</a>').join('');
      if (n === 10) document.querySelector('button').remove();
    }
    more();`;
  const { site: items, rows } = catalogue({ pages: 1, perPage: 40 });
  const { folder, server, redis, gleaner } = await setUp((url) => {
    const n = Number(url.searchParams.get('n'));
    if (url.pathname === '/more') return { body: JSON.stringify(names.slice(4 * n, 4 * n + 4)), delayMs: 250 };
    return url.pathname === '/'
      ? page(`<ul></ul><button onclick="more()">More</button><script>${script}</script>`)
      : items(url);
  });
  const recipe = catalogueRecipe(server.url('/'));
  recipe.pages.list.next = { selector: 'button', by: 'click' };
  const args = ['run', folder.write('r.json', recipe), '--format', 'json', '--profile', 'p'];
  const reached = (n) => until(() => server.requests.some(({ path }) => path === `/more?n=${n}`), `load ${n}`, 60_000);

  const first = gleaner('worker');
  const killed = gleaner(...args);
  await reached(2);
  first.child.kill('SIGKILL');
  gleaner('worker');
  await reached(4);
  await redis.kill();
  await sleep(500);
  await redis.start();
  await reached(7);
  killed.child.kill('SIGKILL');
  await killed;
  await sleep(1000);
  const { out, status, messages } = await gleaner(...args);
  expect([status, rowsIn(out), messages]).toEqual([0, rows, expect.stringContaining('Continuing the unfinished run')]);
  await expect.poll(() => redis.ask('keys', '*calls*').trim()).toBe('');
});

test('a wrong password or address is named, and never printed', async () => {
  const { folder, redis } = await setUp(() => {});
  const tries = [
    redis.url.replace('same', 'secret'),
    'redis://:secret@127.0.0.1:1',
    'redis:secret',
    'redis://secret:1/x@127.0.0.1',
    'env:redis://:secret@127.0.0.1',
  ];
  const ends = await Promise.all(tries.map((url) => folder.gleaner('worker', '--redis', url)));
  expect(
    ends.map(({ status, messages }) => [
      status,
      messages.includes('secret'),
      /password is wrong|ECONNREFUSED|must be an address|name of a variable/.exec(messages)?.[0],
    ]),
  ).toEqual([
    [2, false, 'password is wrong'],
    [2, false, 'ECONNREFUSED'],
    [2, false, 'must be an address'],
    [2, false, 'must be an address'],
    [2, false, 'name of a variable'],
  ]);
  expect((await folder.gleaner('run', 'redis://:open secret@127.0.0.1')).messages).toMatch(
    /^(?!.*secret).*Cannot read/,
  );
});
