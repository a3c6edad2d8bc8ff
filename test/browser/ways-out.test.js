import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { catalogue, catalogueRecipe } from '../sites/catalogue.js';
import { BIN, commandFolder } from '../support/command.js';
import { rowsOf } from '../support/live.js';
import { freePort, listenTo } from '../support/redis.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*', '*://*.shop.test/*');
const KEY = 'k3y&0123456789';
const { site, rows } = catalogue({ pages: 2, perPage: 4 });

/** A stand-in for ScraperAPI, at /gateway. It takes two requests at once, and gives up on its first try of item 1. */
function gateway(state) {
  let [underWay, hasGivenUp] = [0, false];
  return async ({ pathname, searchParams }) => {
    if (pathname !== '/gateway') return 'A page';
    const target = new URL(searchParams.get('url'));
    if (searchParams.get('api_key') !== KEY) return { status: 401, body: `Bad key ${searchParams.get('api_key')}` };
    if (state.credits-- <= 0) return { status: 403, body: `No credits are left for ${KEY}.` };
    if (underWay >= 2) return { status: 429 };
    underWay++;
    await new Promise((resolve) => setTimeout(resolve, 60));
    underWay--;
    if (target.pathname !== '/item/1' || hasGivenUp) return site(target);
    hasGivenUp = true;
    return { status: 500 };
  };
}
const template = () => world.server.url('/gateway?api_key={key}&url={url}');

test('a gateway gets no cookies, pauses the run when it is out of credits, and its key goes nowhere', async () => {
  const { person, server } = world;
  const state = { credits: 3 };
  world.site = gateway(state);
  for (const host of ['127.0.0.1', 'shop.test'])
    await (await person.visit(server.url('/', host))).page.setCookie({ name: 'session', value: '1' });
  const dashboard = await person.import(catalogueRecipe(server.url('/list/1', 'shop.test'), { concurrency: 6 }));
  await dashboard.pressUnderMore('Gateway');
  for (const button of ['Fetch this recipe’s pages through it', 'Save']) await dashboard.press(button);
  await dashboard.shows('The gateway needs its key.');
  await dashboard.fill('Address of the gateway', template());
  await dashboard.fill('Key', KEY);
  await dashboard.shot('gateway');
  await dashboard.press('Save');
  server.requests.length = 0;
  await dashboard.press('Run');
  await dashboard.shows('The gateway will not go on (HTTP 403): No credits are left for ….');
  state.credits = Infinity;
  await dashboard.press('Continue');
  await dashboard.shows(NO_GAPS);
  expect(await rowsOf(person, dashboard)).toEqual(rows);
  expect(
    new Set(server.requests.map(({ host, path, headers }) => `${host} ${path.split('?')[0]} ${headers.cookie}`)),
  ).toEqual(new Set(['127.0.0.1 /gateway undefined']));
  await dashboard.press('Report');
  await dashboard.shows('The gateway is busy, so it gets no more than');
  const backup = gunzipSync(readFileSync((await person.download(() => dashboard.press('Back up'))).path));
  expect([String(backup).includes('/item/1'), /k3y|api_key/.test(backup)]).toEqual([true, false]);
});

test('links resolve against the address that a gateway has ended at, which must be on the run’s sites', async () => {
  const finals = { '/old': 'http://shop.test/new/list', '/gone': 'http://parked.test/' };
  world.site = ({ searchParams }) => {
    const { pathname, href } = new URL(searchParams.get('url'));
    return { headers: { 'sa-final-url': finals[pathname] ?? href }, body: '<a href="item">Jug</a>' };
  };
  const dashboard = await world.person.import({
    version: 1,
    name: 'Moved',
    start: { urls: ['http://shop.test/old', 'http://shop.test/gone'], page: 'list' },
    pages: { list: { fields: [{ name: 'link', selector: 'a', read: 'link' }] } },
    crawl: { delayMs: 0 },
  });
  await dashboard.pressUnderMore('Gateway');
  await dashboard.press('Fetch this recipe’s pages through it');
  await dashboard.fill('Address of the gateway', template());
  await dashboard.fill('Key', KEY);
  for (const button of ['Save', 'Run']) await dashboard.press(button);
  await dashboard.shows('Finished with gaps');
  expect(await rowsOf(world.person, dashboard)).toEqual([
    { link: 'http://shop.test/new/item' },
    { link: '', _error: expect.stringContaining('Redirected. parked.test is not one of the recipe’s sites') },
  ]);
});

test('the panel and the tree view fetch through the recipe’s gateway', async () => {
  const { person, server } = world;
  world.site = (url) => site(url.pathname === '/gateway' ? new URL(url.searchParams.get('url')) : url);
  const start = server.url('/list/1', 'build.test');
  const dashboard = await person.import(catalogueRecipe(start));
  await dashboard.pressUnderMore('Gateway');
  await dashboard.press('Fetch this recipe’s pages through it');
  await dashboard.fill('Address of the gateway', template());
  await dashboard.fill('Key', KEY);
  await dashboard.press('Save');
  await dashboard.page.waitForSelector('dialog', { hidden: true });
  await dashboard.page.evaluate(() => location.assign(`${location.hash}&data=list`));
  await dashboard.shows('This is a web page');
  await person.visit(start);
  await person.scrape('Edit on this page');
  const fetched = () =>
    server.requests
      .filter(({ headers, path }) => !headers['upgrade-insecure-requests'] && path !== '/favicon.ico')
      .map(({ host, path }) => `${host} ${new URL(path, start).searchParams.get('url')}`)
      .sort();
  // The panel tries the Next link too.
  const others = ['/list/2', '/robots.txt'].map((path) => server.url(path, 'build.test'));
  const viaGateway = [start, start, ...others].map((url) => `127.0.0.1 ${url}`);
  await expect.poll(fetched).toEqual(viaGateway);
});

test('the command takes the gateway’s key from the environment, and stops at a bad one', async () => {
  const folder = commandFolder();
  onTestFinished(folder.remove);
  world.site = gateway({ credits: Infinity });
  const recipe = folder.write('r.json', catalogueRecipe(world.server.url('/list/1', 'shop.test')));
  const run = (key) =>
    folder.start(process.execPath, [BIN, 'run', recipe, '--gateway', '--format', 'json'], {
      GLEANER_GATEWAY: template(),
      GLEANER_GATEWAY_KEY: key,
    });
  const [good, bad] = await Promise.all([run(KEY), run('wrong-key')]);
  expect(JSON.parse(good.out)).toMatchObject(rows);
  expect([good.status, bad.status, bad.messages]).toEqual([
    0,
    1,
    expect.stringContaining('does not accept the key (HTTP 401): Bad key …'),
  ]);
});

test('fetched and live pages go through a proxy that wants a password', async () => {
  const folder = commandFolder({ proxied: true });
  const port = await freePort();
  const settings = [
    `Port ${port}`,
    'Listen 127.0.0.1',
    'BasicAuth ann secret',
    'LogLevel Info',
    'FilterDefaultDeny Yes',
    `Filter "${folder.path(folder.write('hosts', '^127\\.0\\.0\\.1$\n'))}"`,
  ];
  const proxy = spawn('tinyproxy', ['-d', '-c', folder.path(folder.write('proxy.conf', `${settings.join('\n')}\n`))]);
  onTestFinished(() => proxy.kill() && folder.remove());
  await listenTo(proxy)('Accepting connections');
  world.site = site;
  const recipe = catalogueRecipe(world.server.url('/list/2'));
  recipe.pages.item.live = true;
  const run = (password) =>
    folder.gleaner(
      'run',
      folder.write('r.json', recipe),
      '--format',
      'json',
      '--proxy',
      `http://ann:${password}@127.0.0.1:${port}`,
    );
  const good = await run('secret');
  expect(JSON.parse(good.out)).toMatchObject(rows.slice(4));
  expect(world.server.requests.filter(({ headers }) => !headers.via?.includes('tinyproxy'))).toEqual([]);
  // The relay that adds the password must not fail pages at speed.
  const quick = catalogueRecipe(world.server.url('/list/1'), { concurrency: 8, delayMs: 0 });
  const many = await folder.start(process.execPath, [BIN, 'run', folder.write('q.json', quick), '--proxy', 'env:VIA'], {
    VIA: `http://ann:secret@127.0.0.1:${port}`,
  });
  expect(many.status, many.messages).toBe(0);
  expect((await run('50%off')).messages).toContain('write % as %25');
  const bad = await run('secret2');
  expect([bad.status, bad.messages.includes('secret'), bad.messages]).toEqual([
    2,
    false,
    expect.stringContaining('wants another user name or password'),
  ]);
});
