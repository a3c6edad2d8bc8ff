// A catalogue of 1,400 products on 60 pages. Their specifications have different labels, and three have no SKU.
import { each, page } from './html.js';

const KINDS = ['Tent', 'Stove', 'Rucksack', 'Lantern', 'Sleeping bag', 'Compass', 'Flask'];
const LINES = ['Fell', 'Harbour', 'Moor', 'Ridge', 'Tarn'];
const PAGES = 60;
const STYLE = `body { margin: 20px 32px; font: 15px/1.5 system-ui } nav a { margin-right: 14px } h2 { margin: 0; font-size: 15px }
  .products { display: grid; grid-template-columns: repeat(auto-fill, minmax(170px, 1fr)); gap: 10px; padding: 0; list-style: none }
  .product { padding: 12px; border: 1px solid #ccc } th { padding-right: 24px; text-align: left }`;

export const GEAR = Array.from({ length: 1400 }, (_, i) => ({
  name: `${LINES[i % 5]} ${KINDS[i % 7]} ${100 + i}`,
  price: 19.5 + (i % 180),
  sku: i % 500 === 77 ? '' : `0${4100 + i}`,
  specs: {
    Weight: `${200 + i} g`,
    ...(i % 2 ? { Colour: 'Green' } : { Material: 'Canvas' }),
    ...(i % 300 === 299 && { Warranty: '5 years' }),
  },
}));

const layout = (title, main) =>
  page(`<nav><a href="/">Hillside Outfitters</a><a href="/about">About</a></nav><main>${main}</main>`, {
    title,
    style: STYLE,
  });
const pounds = (price) => `£${price.toFixed(2)}`;
const firstOf = (n) => Math.ceil(((n - 1) * GEAR.length) / PAGES);

function listing(n) {
  const cards = each(
    GEAR.slice(firstOf(n), firstOf(n + 1)),
    ({ name, price }, i) =>
      `<li class="product"><h2><a href="/gear/${firstOf(n) + i}">${name}</a></h2><span class="price">${pounds(price)}</span></li>`,
  );
  const next = n < PAGES ? `<a href="/?page=${n + 1}">Next</a>` : '';
  return layout(
    'Hillside Outfitters',
    `<h1>All gear</h1><p class="count">1,400 products</p><ul class="products">${cards}</ul><nav class="pager">Page ${n} of ${PAGES} ${next}</nav>`,
  );
}

function detail({ name, price, sku, specs }) {
  const rows = each(Object.entries(specs), ([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`);
  return layout(
    name,
    `<h1>${name}</h1><p class="price">${pounds(price)}</p>${sku && `<p>SKU: <span class="sku">${sku}</span></p>`}<h2>Specifications</h2><table class="specs">${rows}</table>`,
  );
}

export function outfitter({ pathname, searchParams }) {
  if (pathname === '/') return listing(Number(searchParams.get('page') ?? 1));
  const gear = GEAR[/^\/gear\/(\d+)$/.exec(pathname)?.[1]];
  return gear && detail(gear);
}
