// Takes the pictures of the README and the guide, in a real window. It needs ImageMagick as well as the tests' programs.

import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { shop } from '../sites/shop.js';
import { NO_GAPS } from '../support/screen.js';
import { newcomer } from '../support/window.js';

const FOLDER = 'docs/pictures';

mkdirSync(FOLDER, { recursive: true });
const { person, server, photograph, allow, close } = await newcomer('guide', shop);
async function take(name) {
  const path = `${FOLDER}/${name}.png`;
  await photograph(path);
  execFileSync('mogrify', ['-strip', '+dither', '-colors', '256', path]);
}
try {
  const tab = await person.visit(server.url('/books', 'fernleaf.test'));
  const popup = await person.popup();
  await take('popup');
  const panel = await person.opened('sidepanel', () => popup.press('Scrape this page'));
  await person.pickerIsOn(panel);
  await panel.shows('Next works');
  await take('table');
  await panel.press('Open each item');
  await panel.shows('ISBN');
  await person.pickerIsOn(panel);
  await take('item');
  await panel.press('Run');
  await allow();
  await panel.shows(NO_GAPS, 60_000);
  await tab.page.goBack();
  await take('finished');
  await (await person.opened('dashboard', () => panel.press('See rows'))).shows('Moss');
  await take('dashboard');
} finally {
  await close();
}
