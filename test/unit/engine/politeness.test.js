import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { PACES } from '../../../lib/engine/crawl/paces';
import { politeReader } from '../../../lib/engine/crawl/polite-reader';
import { retryDelayMs } from '../../../lib/engine/crawl/retry';
import { Throttle } from '../../../lib/engine/crawl/throttle';

let pace;
let sent;
beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
  pace = new Throttle(() => Date.now());
  sent = [];
});
afterEach(() => vi.useRealTimers());

const http = (status, more) => ({ status, problem: { reason: 'http', message: `HTTP ${status}` }, ...more });
const trouble = (reason) => ({ problem: { reason, message: reason } });

/** A run on a simulated clock. `answer(path, tries)` gives an end, with `ms` for how long it takes. */
function run(answer = () => {}, settings = {}, more = {}) {
  const controller = new AbortController();
  const pauses = [];
  const send = async (url) => {
    const { host, pathname: path } = new URL(url);
    sent.push({ host, path, at: Date.now() });
    const { ms = 10, ...end } = answer(
      path,
      sent.filter((each) => each.host === host && each.path === path).length,
      host,
    ) ?? { status: 200 };
    await new Promise((resolve) => setTimeout(resolve, ms));
    return { finalUrl: url, ...end };
  };
  const pause = (cause) => {
    pauses.push(cause);
    controller.abort();
  };
  const hooks = { signal: controller.signal, now: () => Date.now(), log() {}, onHold() {}, pause };
  const read = politeReader({
    read: ({ url }) => send(url),

    pace,
    settings: { ...PACES.Fast, robots: false, ...settings },
    ...hooks,
    ...more,
  });
  const get = (path, request) =>
    read({ kind: 'page', url: new URL(path, 'https://a.example').href, page: {}, ...request }, () => {}).then(
      (end) => end.problem?.reason ?? 'read',
      () => 'paused',
    );
  return { get, pauses, all: (...paths) => Promise.all(paths.map((path) => get(path))) };
}
const settled = async (promise) => (await Promise.all([promise, vi.runAllTimersAsync()]))[0];
const times = (path) => sent.filter((each) => !path || each.path === path).map(({ at }) => at);
const paths = (n, start = '/') => Array.from({ length: n }, (_, i) => `${start}${i}`);

describe('pace', () => {
  test.for([
    ['Gentle', [0, 2000, 4000, 6000, 8000, 10000, 12000]],
    ['Normal', [0, 500, 1200, 1700, 2400, 2900, 3600]],
    ['Fast', [0, 0, 0, 0, 0, 0, 1200]],
  ])('%s starts requests that take 1.2 s at %j', async ([name, wanted]) => {
    await settled(run(() => ({ ms: 1200 }), PACES[name]).all(...paths(7)));
    expect(times()).toEqual(wanted);
  });

  test('two runs share a host, in turn and at the gentler pace', async () => {
    const [gentle, fast] = [run(undefined, PACES.Gentle), run(undefined, PACES.Fast)];
    await settled(Promise.all([gentle.get('/0'), fast.get('/1'), fast.get('/2'), gentle.get('/3')]));
    expect(sent.map(({ path, at }) => [path, at])).toEqual([0, 1, 2, 3].map((n) => [`/${n}`, 2000 * n]));
  });

  test('slow hosts do not hold up a quick one', async () => {
    const { all } = run((_, __, host) => ({ ms: host.startsWith('slow') ? 25_000 : 10 }));
    const slow = paths(20, 'https://slow').flatMap((host) => paths(6, `${host}.example/`));
    await settled(all(...slow, ...paths(20, '/quick')));
    expect(times('/quick19')[0]).toBeLessThan(1000);
  });
});

describe('retries', () => {
  test('a page that answers 503 twice is read at the third try', async () => {
    expect(await settled(run((_, tries) => (tries < 3 ? http(503) : undefined)).get('/'))).toBe('read');
  });

  test.for([
    [http(500), 4],
    [trouble('timeout'), 4],
    [trouble('network'), 4],
    [http(404), 1],
    [trouble('too-large'), 1],
  ])('%j is asked for %i times', async ([end, tries]) => {
    expect(await settled(run(() => end).get('/'))).toBe(end.problem.reason);
    expect(sent).toHaveLength(tries);
  });

  test('the wait doubles, with up to half as much again of jitter', () => {
    expect([1, 2, 3].map((tries) => [retryDelayMs(tries, () => 0), retryDelayMs(tries, () => 1)])).toEqual([
      [500, 750],
      [1000, 1500],
      [2000, 3000],
    ]);
  });

  test.for([
    [http(429, { retryAfter: '20' })],
    [http(503, { retryAfter: 'Fri, 01 Jan 2027 00:00:20 GMT', date: 'Fri, 01 Jan 2027 00:00:00 GMT' })],
    [http(503, { retryAfter: 'Thu, 01 Jan 1970 00:00:20 GMT' })],
  ])('Retry-After holds the whole host, and no other: %j', async ([end]) => {
    const { all } = run((path, tries) => (path === '/0' && tries === 1 ? end : undefined), { concurrency: 1 });
    await settled(all('/0', '/1', 'https://b.example/x', 'https://b.example/y'));
    expect(times('/1')[0]).toBeGreaterThanOrEqual(20_000);
    expect(times('/1')[0]).toBeLessThan(21_000);
    expect(times('/y')).toEqual([10]);
  });

  test('429 slows the host, and it recovers as pages are read', async () => {
    await settled(
      run((path, tries) => (path === '/0' && tries === 1 ? http(429) : undefined), { concurrency: 1 }).all(
        ...paths(40),
      ),
    );
    const gaps = times()
      .slice(1)
      .map((at, i) => at - times()[i]);
    expect(gaps[1]).toBeGreaterThan(200);
    expect(gaps.at(-1)).toBe(10);
  });
});

describe('robots.txt', () => {
  const obeying = (robots, settings) =>
    run((path, tries) => (path === '/robots.txt' ? robots(tries) : undefined), { robots: true, ...settings });
  const file = (text) => () => ({ status: 200, text });

  test('the longest rule of our own group wins, and the file is read once', async () => {
    const text = 'User-agent: *\nDisallow: /\n\nUser-agent: gleaner\nDisallow: /a\nAllow: /a/open\nDisallow: /*.pdf$';
    expect(await settled(obeying(file(text)).all('/a/x', '/a/open', '/b.pdf', '/b'))).toEqual([
      'robots',
      'read',
      'robots',
      'read',
    ]);
    expect(sent.map(({ path }) => path)).toEqual(['/robots.txt', '/a/open', '/b']);
  });

  test('Crawl-delay spaces the requests', async () => {
    await settled(obeying(file('User-agent: *\nCrawl-delay: 3')).all(...paths(3)));
    expect(times()).toEqual([0, 3000, 6000, 9000]);
  });

  test.for([401, 403, 404])('%i allows everything', async (status) => {
    expect(await settled(obeying(() => http(status)).get('/'))).toBe('read');
  });

  test.for([http(500), http(501), trouble('timeout')])('%j holds the host until it answers', async (end) => {
    expect(await settled(obeying((tries) => (tries < 6 ? end : file('')())).get('/'))).toBe('read');
    expect(sent.at(-2).path).toBe('/robots.txt');
  });

  test('while it never answers no page is asked for, and it is tried again later', async () => {
    const { get } = obeying((tries) => (tries <= 6 ? http(500) : file('')()));
    expect(await settled(get('/'))).toBe('no-robots');
    expect(times('/')).toEqual([]);
    vi.advanceTimersByTime(61_000);
    expect(await settled(get('/'))).toBe('read');
  });
});

describe('pauses', () => {
  test.for([
    [trouble('offline'), 'offline'],
    [trouble('login'), 'wall'],
    [trouble('challenge'), 'wall'],
    [http(429, { retryAfter: '3600' }), 'wait'],
  ])('%j pauses the run, and no more is asked', async ([end, kind]) => {
    const { all, pauses } = run(() => end, { concurrency: 1 });
    expect(await settled(all('/0', '/1'))).toEqual(['paused', 'paused']);
    expect([pauses[0].kind, sent.length]).toEqual([kind, 1]);
  });

  test('a host that was never found fails; one that vanishes means that we are offline', async () => {
    const { get } = run((path) => (path === '/there' ? undefined : trouble('unreachable')));
    expect(await settled(get('/0'))).toBe('unreachable');
    await settled(get('/there'));
    expect(await settled(get('/1'))).toBe('paused');
  });

  test('a login form does not pause a page that only back links found, or a run told to skip them', async () => {
    expect(await settled(run(() => trouble('login')).get('/', { visit: { viaBackLink: true } }))).toBe('login');
    expect(await settled(run(() => trouble('login'), {}, { skipWalls: true }).get('/'))).toBe('login');
  });
});
