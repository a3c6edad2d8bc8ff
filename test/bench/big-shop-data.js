import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const PER_PAGE = 20;

export const bookAt = (id) => ({
  title: `The book of ${id}`,
  price: `$${10 + (id % 90)}.99`,
  sku: `SKU-${String(id).padStart(7, '0')}`,
  description: `Volume ${id} of a long series, in cloth, with ${id % 400} plates and an index.`,
});

/** Starts a shop of about that many pages. With `apiMs`, a script draws them from an API that takes that long. */
export async function openBigShop(wanted, apiMs) {
  const live = apiMs === undefined ? undefined : true;
  const listPages = Math.round(wanted / (PER_PAGE + 1));
  const child = spawn(
    process.execPath,
    [fileURLToPath(new URL('big-shop.js', import.meta.url)), listPages, ...(live ? [apiMs] : [])],
    {
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  );
  const origin = String((await once(child.stdout, 'data'))[0]).trim();
  const pages = listPages * (PER_PAGE + 1);
  return {
    origin,
    pages,
    listPages,
    close: () => child.stdin.end(),
    recipe: {
      version: 1,
      name: 'Big shop',
      start: { urls: [`${origin}/list/1`], page: 'list' },
      pages: {
        list: {
          live,
          lists: [
            {
              selector: '.card',
              fields: [
                { name: 'title', selector: 'h3' },
                { name: 'price', selector: '.price' },
              ],
              links: [{ selector: 'h3 a', to: 'book' }],
            },
          ],
          next: { selector: 'a.next' },
        },
        book: {
          live,
          fields: [
            { name: 'sku', selector: '.sku' },
            { name: 'description', selector: '.description' },
          ],
        },
      },
      crawl: { concurrency: 6, delayMs: 0 },
    },
    /** Throws unless each page was asked for once and these are the shop's rows. Gives when the first was asked for. */
    async check(who, rows) {
      const served = await (await fetch(`${origin}/served`)).json();
      const got = rows
        .map(({ title, price, sku, description }) => ({ title, price, sku, description }))
        .sort((a, b) => (a.sku < b.sku ? -1 : 1));
      const wanted = Array.from({ length: listPages * PER_PAGE }, (_, id) => bookAt(id));
      if (served.pages !== pages) throw new Error(`${who} asked for ${served.pages} pages of ${pages}.`);
      if (JSON.stringify(got) !== JSON.stringify(wanted))
        throw new Error(`${who} gave other rows: ${JSON.stringify(got[0])}`);
      return served.firstAt;
    },
  };
}
