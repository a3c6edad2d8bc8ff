import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { BOOKS } from '../sites/books.js';
import { shop } from '../sites/shop.js';
import { hasDesktop, openDesktop } from '../support/desktop.js';
import { startChrome } from '../support/person.js';
import { serve } from '../support/serve.js';

/** Chrome ignores keys on a prompt that has only just appeared. */
const PROMPT_GUARD_MS = 2500;

test.runIf(hasDesktop)('in a real window, the run starts after Chrome’s prompt has closed the popup', async () => {
  const desktop = await openDesktop(1360, 900);
  onTestFinished(desktop.close);
  const server = await serve(shop);
  onTestFinished(server.close);
  const person = await startChrome({ headless: false, env: desktop.env, width: 1360, height: 900 });
  onTestFinished(() => person.close());
  const sites = async () => (await person.inWorker(() => chrome.permissions.getAll())).origins;

  const tab = await person.visit(server.url('/books', 'www.fernleaf.test'));
  const panel = await person.scrape();
  await tab.click('.card h3 a', 0);
  await panel.shows('Added “title”');
  await panel.page.close();
  await sleep(500);

  const popup = await person.popup();
  server.requests.length = 0;
  await popup.press('Run');
  await expect.poll(() => popup.page.isClosed()).toBe(true);
  await sleep(PROMPT_GUARD_MS);
  expect(server.requests).toEqual([]);
  expect(await sites()).not.toContain('*://*.fernleaf.test/*');
  desktop.run('xdotool', 'key', 'Tab', 'Return');

  await expect.poll(() => person.inWorker(() => chrome.action.getBadgeText({}))).toBe('✓');
  expect((await sites()).filter((site) => site.startsWith('*'))).toEqual(['*://*.fernleaf.test/*']);
  const dashboard = await person.dashboard();
  await expect.poll(() => dashboard.table()).toMatchObject(BOOKS.map(({ title }) => ({ title })));
});
