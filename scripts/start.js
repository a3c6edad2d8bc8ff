import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { shop } from '../test/sites/shop.js';
import { serve } from '../test/support/serve.js';
import { prepare } from './prepare.js';

const RECIPE = 'examples/practice-shop.json';
const CSV = 'out/practice-shop.csv';

prepare();
const bundled = new URL(JSON.parse(readFileSync(RECIPE, 'utf8')).start.urls[0]);
// The bundled recipe names a port. If that is taken, any other will do.
const server = await serve(shop, Number(bundled.port)).catch(() => serve(shop));
mkdirSync('out', { recursive: true });
const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
process.exitCode = await (hasDisplay ? openChrome() : runRecipe());
await server.close();

async function openChrome() {
  const { launchChrome } = await import('../cli/launch-chrome.js');
  const browser = await launchChrome({
    headless: false,
    userDataDir: resolve('out/profile'),
    args: ['--window-size=1360,900'],
  });
  await browser.installExtension(resolve('dist/extension'));
  const [tab = await browser.newPage()] = await browser.pages();
  await tab.goto(server.url('/books'));
  console.log(`
The practice shop is at ${server.url()}, and Chrome is open on it.
Click the puzzle piece in the toolbar, then Gleaner, then “Scrape this page”.
Close Chrome or press Ctrl-C to end.`);
  await new Promise((closed) => browser.once('disconnected', closed));
  return 0;
}

async function runRecipe() {
  console.log(`There is no display, so ${RECIPE} runs in a headless Chrome.`);
  const args = ['dist/cli/gleaner.js', 'run', RECIPE, '--start', server.url(bundled.pathname), '--out', CSV];
  const [status] = await once(spawn(process.execPath, args, { stdio: 'inherit' }), 'exit');
  return status ?? 2;
}
