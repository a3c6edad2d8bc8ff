// A plain catalogue of any size, for tests of the crawl itself.
import { each, page } from './html.js';

export function catalogue({ pages = 2, perPage = 3, total = pages * perPage } = {}) {
  const ids = Array.from({ length: pages * perPage }, (_, i) => i + 1);
  return {
    rows: ids.map((id) => ({ name: `Item ${id}`, sku: `SKU-${id}` })),
    site(url) {
      const [, kind, number] = url.pathname.split('/');
      const n = Number(number);
      if (kind === 'item') return page(`<h1>Item ${n}</h1><p class="sku">SKU-${n}</p>`);
      if (kind !== 'list') return;
      const items = each(
        ids.slice((n - 1) * perPage, n * perPage),
        (id) => `<li><a href="/item/${id}">Item ${id}</a> <i>In stock</i></li>`,
      );
      return page(
        `<p class="count">${total} results</p><ul>${items}</ul>${n < pages ? `<a class="next" href="/list/${n + 1}">Next</a>` : ''}`,
      );
    },
  };
}

export const catalogueRecipe = (start, crawl, name = 'Catalogue') => ({
  version: 1,
  name,
  start: { urls: [start], page: 'list' },
  pages: {
    list: {
      lists: [{ selector: 'li', fields: [{ name: 'name', selector: 'a' }], links: [{ selector: 'a', to: 'item' }] }],
      next: { selector: '.next' },
    },
    item: { fields: [{ name: 'sku', selector: '.sku' }] },
  },
  crawl: { delayMs: 0, ...crawl },
});
