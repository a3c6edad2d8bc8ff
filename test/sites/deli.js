// A small shop whose prices change from day to day, and which gets a new design.

import { each, page } from './html.js';

const KINDS = [
  'Olive oil',
  'Wild honey',
  'Sea salt',
  'Black tea',
  'Plum jam',
  'Rye crackers',
  'Dried figs',
  'Aged vinegar',
  'Pine nuts',
  'Saffron',
];
export const WARES = Array.from({ length: 100 }, (_, i) => ({
  id: i + 1,
  name: `${KINDS[i % 10]} no. ${i + 1}`,
  price: 1299 + 9 * i,
  sku: `D-${1000 + 7 * i}`,
}));

const euros = (n) => `${n.toLocaleString('de', { minimumFractionDigits: 2 })} €`;

/** `state` may have `cheaper`, `soldOut` and `down`, each a list of ids, and `design`. */
export function deli(state = {}) {
  const has = (what, { id }) => state[what]?.includes(id);
  const isNew = () => state.design === 2;
  function prices(ware) {
    const now = euros(ware.price - (has('cheaper', ware) ? 100 : 0));
    const old = has('cheaper', ware) ? `<s>${euros(ware.price)}</s> ` : '';
    return isNew()
      ? `<div class="k3"><span class="k9">${now}</span></div>`
      : `<p class="price">${old}<b>${now}</b></p>`;
  }
  const card = (ware) =>
    isNew()
      ? `<div class="k1">${prices(ware)}<div><a href="/ware/${ware.id}">${ware.name}</a></div></div>`
      : `<article class="ware"><h3><a href="/ware/${ware.id}">${ware.name}</a></h3>${prices(ware)}</article>`;
  const detail = (ware) => {
    // The structured data misses the sale.
    const data = {
      '@type': 'Product',
      name: ware.name,
      offers: { '@type': 'Offer', price: ware.price, priceCurrency: 'EUR' },
    };
    return `<main><h1>${ware.name}</h1>${prices(ware)}
      <p class="stock">${has('soldOut', ware) ? 'Ausverkauft' : 'Auf Lager'}</p>
      <p class="shipping">Versand: <span>${euros(4.9)}</span></p><dl><dt>SKU</dt><dd>${ware.sku}</dd></dl></main>
      <script type="application/ld+json">${JSON.stringify(data)}</script>`;
  };
  return ({ pathname, searchParams }, request) => {
    const ware = WARES[Number(/^\/ware\/(\d+)$/.exec(pathname)?.[1]) - 1];
    const n = Number(searchParams.get('page') ?? 1);
    const next = n < 2 ? `<a ${isNew() ? 'class="k7"' : 'class="next"'} href="/?page=2">Weiter</a>` : '';
    const listing = `<main><h1>Feinkost</h1><div>${each(WARES.slice(6 * n - 6, 6 * n), card)}</div><nav>${next}</nav></main>`;
    if (ware ? has('down', ware) : pathname !== '/') return;
    const body = page(ware ? detail(ware) : listing, { lang: 'de', title: 'Feinkost' });
    const etag = `"${[...body].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1e9, 0)}"`;
    return request?.headers['if-none-match'] === etag ? { status: 304 } : { body, headers: { etag } };
  };
}

export const priceRecipe = (server, name, wares) => ({
  version: 1,
  name,
  start: { urls: [server.url(`/ware/[1-${wares}]`)], page: 'ware' },
  pages: {
    ware: {
      fields: [
        { name: 'name', selector: 'h1' },
        { name: 'price', selector: '.price b', type: 'number' },
      ],
    },
  },
  crawl: { delayMs: 0 },
});
