// Takes the README's picture of the builder, in a real window. It needs ImageMagick as well as the window test's programs.
import { setTimeout as sleep } from 'node:timers/promises';
import { shop } from '../sites/shop.js';
import { openDesktop } from '../support/desktop.js';
import { startChrome } from '../support/person.js';
import { serve } from '../support/serve.js';

const [width, height] = [1280, 800];
const [desktop, server] = [await openDesktop(width, height), await serve(shop)];
const ignoreDefaultArgs = ['--enable-automation'];
const person = await startChrome({
  headless: false,
  env: desktop.env,
  width,
  height,
  ignoreDefaultArgs,
  args: ['--test-type'],
});
try {
  const tab = await person.visit(server.url('/books', 'fernleaf.test'));
  await (await person.browser.pages())[0].close();
  const panel = await person.scrape();
  await tab.click('.card h3 a', 0);
  await panel.shows('Added “title”');
  await tab.click('.price', 0);
  await panel.shows('10 of 12 filled');
  await tab.pointAt('.card img', 1);
  await sleep(600);
  desktop.run('import', '-window', 'root', 'docs/builder.png');
} finally {
  await person.close();
  await server.close();
  desktop.close();
}
