// Where Gleaner cannot go it says what to do next, and a site cannot come into Gleaner.
import { expect, onTestFinished, test } from 'vitest';
import { deli, priceRecipe } from '../sites/deli.js';
import { heldBack, startRun } from '../support/live.js';
import { startChrome } from '../support/person.js';
import { serve } from '../support/serve.js';

async function open(site) {
  const [person, server] = [await startChrome(), await serve(site)];
  onTestFinished(async () => {
    await Promise.all([person.close(), server.close()]);
    expect(person.errors).toEqual([]);
  });
  return { person, server };
}

test('a scraped page can neither reach the worker nor load Gleaner’s pages, and a script in its process is refused', async () => {
  const { person, server } = await open(deli({}));
  const dashboard = await person.import(priceRecipe(server, 'Deli', 1));
  const tab = await person.visit(server.url('/ware/1'));
  await person.scrape();
  const fromPage = await tab.page.evaluate(
    async (id) => [
      typeof chrome.runtime,
      await fetch(`chrome-extension://${id}/dashboard.html`).then(
        () => 'loaded',
        () => 'blocked',
      ),
    ],
    person.id,
  );
  expect(fromPage).toEqual(['undefined', 'blocked']);

  const message = { id: 1, type: 'deleteRecipe', data: 1, timestamp: 1 };
  const [{ result }] = await person.inWorker(async (sent) => {
    const [{ id: tabId }] = await chrome.tabs.query({ url: 'http://127.0.0.1/*' });
    return chrome.scripting.executeScript({
      target: { tabId },
      func: (own) => chrome.runtime.sendMessage(own),
      args: [sent],
    });
  }, message);
  expect(result.err.message).toBe('Only Gleaner’s own pages can ask for this.');
  await dashboard.page.bringToFront();
  expect(await dashboard.text()).toContain('Deli');
  await dashboard.page.evaluate((own) => chrome.runtime.sendMessage(own), message);
  await expect.poll(() => dashboard.text('nav')).not.toContain('Deli');
});

test('on one of Chrome’s own pages, the popup says why not and leads to the practice shop', async () => {
  const { person } = await open();
  await person.visit('chrome://version');
  const popup = await person.popup();
  await popup.shows(/Chrome .*extensions/);
  await popup.shot('popup-closed');
  await (await person.opened('welcome', () => popup.press('Try the practice shop'))).shows('three clicks');
});

test('the panel says what to do when its tab goes to data or to another site', async () => {
  const site = deli({});
  const { person, server } = await open((url, request) =>
    url.pathname === '/wares.json'
      ? { headers: { 'content-type': 'application/json' }, body: '[{"a":1}]' }
      : site(url, request),
  );
  await person.visit(server.url('/ware/1'));
  const panel = await person.scrape();
  await person.visit(server.url('/wares.json'));
  await panel.shows('This page is data.');
  await panel.shot('panel-is-data');
  await person.visit(server.url('/ware/1', 'other.test'));
  await panel.shows('Gleaner cannot see this page yet.');
  await panel.shot('panel-barred');
});

test('the window that a run reads in says what it is for', async () => {
  const { site, open: answer } = heldBack(deli({}), ({ pathname }) => pathname === '/ware/1');
  const world = await open(site);
  await world.person.willAllow('*://127.0.0.1/*');
  const pages = { ware: { fields: [{ name: 'name', selector: 'h1' }], live: true } };
  const reading = await world.person.opened('reading', () => startRun(world, { pages, path: '/ware/1' }));
  await reading.shows('Gleaner');
  await reading.shot('reading');
  answer();
});
