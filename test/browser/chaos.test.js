import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import puppeteer from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { catalogue, catalogueRecipe } from '../sites/catalogue.js';
import { csvRows } from '../support/csv.js';
import { startChrome } from '../support/person.js';
import { NO_GAPS, until } from '../support/screen.js';
import { serve } from '../support/serve.js';

const seed = Number(process.env.SEED ?? 1);
const FAILURES = [{ status: 500 }, { status: 502 }, { status: 503 }, { status: 429 }, { reset: true }];

const whole = (rows) => rows.map((row) => ({ ...row, _error: '' }));

async function downloaded(person) {
  const dashboard = await person.dashboard();
  await dashboard.shows(NO_GAPS, 90_000);
  return csvRows((await person.download(() => dashboard.press('Download CSV'))).text);
}

async function closeTarget({ browser }, ending) {
  const target = await browser.waitForTarget((each) => each.url().endsWith(ending));
  if (target.type() === 'service_worker') return (await target.worker()).close();
  const session = await browser.target().createCDPSession();
  await session.send('Target.closeTarget', { targetId: target._targetId });
}

test(`kills at random moments and a tenth of the answers failing change no row (seed ${seed})`, {
  timeout: 240_000,
}, async () => {
  const { site, rows } = catalogue({ pages: 15, perPage: 15 });
  const dice = fc.sample(fc.noBias(fc.nat(10 * FAILURES.length - 1)), { seed, numRuns: 5000 });
  const failedInARow = new Map();
  const server = await serve((url) => {
    // A fourth failure in a row would rightly fail the page.
    const failure = (failedInARow.get(url.pathname) ?? 0) < 3 ? FAILURES[dice.pop()] : undefined;
    failedInARow.set(url.pathname, failure ? (failedInARow.get(url.pathname) ?? 0) + 1 : 0);
    return failure ?? site(url);
  });
  onTestFinished(server.close);
  const profile = mkdtempSync(join(tmpdir(), 'gleaner-chaos-'));
  let person = await startChrome({ profile });
  onTestFinished(async () => {
    await person.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  await person.willAllow('*://127.0.0.1/*');
  const dashboard = await person.import(catalogueRecipe(server.url('/list/1'), { concurrency: 4, delayMs: 30 }));
  await dashboard.press('Run');
  await dashboard.shows('Running');
  await dashboard.page.close();

  const kills = {
    worker: () => closeTarget(person, 'background.js'),
    offscreen: () => closeTarget(person, 'offscreen.html'),
    update: () => person.browser.installExtension(resolve('dist/extension')),
    async crash() {
      await person.crash();
      person = await startChrome({ profile });
      await person.willAllow('*://127.0.0.1/*');
      await person.visit('about:blank');
      const asked = server.requests.length;
      await sleep(1500);
      expect(server.requests).toHaveLength(asked);
      const popup = await person.popup();
      await popup.shows('Chrome closed during this run.');
      await popup.shot('popup-crashed');
      await popup.press('Continue');
      await popup.shows('Running');
      await popup.page.close();
    },
  };
  const twice = [...Object.keys(kills), ...Object.keys(kills)];
  const [order] = fc.sample(fc.shuffledSubarray(twice, { minLength: twice.length }), { seed, numRuns: 1 });
  for (const kill of order) {
    const moment = server.requests.length + 5 + (dice.shift() % 12);
    await until(() => server.requests.length >= moment, `the run to go on before “${kill}”, of ${order}`, 45_000);
    await sleep(dice.shift() * 2);
    await kills[kill]();
  }
  expect(await downloaded(person)).toMatchObject(whole(rows));
});

test('with no debugger attached, a run sits out a wait longer than the worker’s idle limit', async () => {
  const { site, rows } = catalogue();
  let refused = false;
  const server = await serve((url) => {
    if (url.pathname !== '/list/2' || refused) return site(url);
    refused = true;
    return { status: 503, headers: { 'retry-after': '45' } };
  });
  onTestFinished(server.close);
  // A debugger keeps the worker alive, and only one on a socket can leave and come back.
  const person = await startChrome({ pipe: false });
  const [first, browserWSEndpoint] = [person.browser, person.browser.wsEndpoint()];
  onTestFinished(() => person.close().finally(() => first.close()));
  await person.willAllow('*://127.0.0.1/*');
  const dashboard = await person.import(catalogueRecipe(server.url('/list/1')));
  await dashboard.press('Run');
  await dashboard.shows('asked for a break. Waiting until');
  await dashboard.page.close();
  await first.disconnect();

  await until(() => server.requests.some(({ path }) => path === '/item/6'), 'the last page', 70_000);
  const [before, after] = server.requests.filter(({ path }) => path === '/list/2');
  expect(after.at - before.at).toBeGreaterThanOrEqual(45_000);
  person.browser = await puppeteer.connect({ browserWSEndpoint, defaultViewport: null });
  expect(await downloaded(person)).toMatchObject(whole(rows));
});
