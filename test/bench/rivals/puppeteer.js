// The loop that a person would write: one tab, which waits for the rows of each page.
import { launchTestChrome } from '../../support/chrome.js';

const browser = await launchTestChrome({ ignoreDefaultArgs: [] });
const page = await browser.newPage();
async function open(url, awaited) {
  await page.goto(url, { waitUntil: 'domcontentloaded' });
  await page.waitForSelector(awaited);
}

const rows = [];
for (let url = process.argv[2]; url; ) {
  await open(url, '.card');
  const { cards, next } = await page.evaluate(() => ({
    cards: [...document.querySelectorAll('.card')].map((card) => ({
      title: card.querySelector('h3').textContent,
      price: card.querySelector('.price').textContent,
      link: card.querySelector('a').href,
    })),
    next: document.querySelector('a.next')?.href,
  }));
  for (const { link, ...card } of cards) {
    await open(link, '.sku');
    const own = await page.evaluate(() => ({
      sku: document.querySelector('.sku').textContent,
      description: document.querySelector('.description').textContent,
    }));
    rows.push({ ...card, ...own });
  }
  url = next;
}
console.log(JSON.stringify({ rows, endedAt: Date.now() }));
await browser.close();
