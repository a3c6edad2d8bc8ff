// Draws public/icon.svg at the sizes that Chrome wants, which takes no SVG for an extension's icon.
import { readFileSync } from 'node:fs';
import { launchChrome } from '../cli/launch-chrome.js';

const browser = await launchChrome();
const page = await browser.newPage();
await page.setContent(`<body style="margin: 0">${readFileSync('public/icon.svg', 'utf8')}`);
for (const size of [16, 32, 48, 128]) {
  await page.setViewport({ width: size, height: size });
  await page.screenshot({ path: `public/icon/${size}.png`, omitBackground: true });
}
await browser.close();
