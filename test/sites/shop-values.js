// The ways in which shops write prices, ratings, availability and product codes.
import { each, page } from './html.js';

const NAMES = ['Bowl', 'Kettle', 'Ladle', 'Teapot', 'Whisk', 'Sieve'];
export const shopList = (part, style = '') =>
  `${page(`<main><h1>Homeware</h1><ul>${each(NAMES, (name, i) => `<li class="tile"><h3><a href="/p/${i}">${name}</a></h3>${part(i)}</li>`)}</ul></main>`)}<style>${style}</style>`;
export const shopPage = (part, style = '') =>
  `${page(`<main><div class="product"><h1>Bowl</h1>${part}<button>Add to cart</button></div></main>`)}<style>${style}</style>`;

const regular = (now) => `<p><span class="price">${now}</span></p>`;

/** Each has a price's markup without and with a sale, and a style sheet if it needs one. */
export const SALES = {
  'del and ins': [regular, (now, old) => `<p><span class="price"><del>${old}</del> <ins>${now}</ins></span></p>`],
  'a bare new price': [regular, (now, old) => `<p><span class="price"><s>${old}</s> ${now}</span></p>`],
  'the same class for both': [
    regular,
    (now, old) =>
      `<p><span class="price price--compare">${old}</span> <span class="price price--reduced">${now}</span></p>`,
  ],
  'other classes altogether': [regular, (now, old) => `<div><b class="was">${old}</b><b class="now">${now}</b></div>`],
  'words alone': [regular, (now, old) => `<p><span class="price">Was ${old} Now ${now}</span></p>`],
  'a saving first': [
    regular,
    (now, old) => `<p><span class="price">Save £10.00</span> <s>${old}</s> <span class="price">${now}</span> -25%</p>`,
  ],
  'a regular price that is only outdone': [
    (now) => `<div class="prices"><span class="regular-price">${now}</span></div>`,
    (now, old) =>
      `<div class="prices"><span class="regular-price">${old}</span><span class="special-price">${now}</span></div>`,
  ],
  'a discount between the two': [
    (now) => `<div class="prices"><span class="price">${now}</span></div>`,
    (now, old) =>
      `<div class="prices"><span class="regular-price">${old}</span> <span class="discount-amount">-£10.00</span> <span class="price">${now}</span></div>`,
  ],
  'the price without tax after it': [
    (now) => `<p class="price">${now} <span>Ex Tax: £9.00</span></p>`,
    (now, old) => `<p class="price"><b>${now}</b> <s>${old}</s> <span>Ex Tax: £9.00</span></p>`,
  ],
  'an equal price to compare with': [
    (now) => `<p class="price"><s>${now}</s> <span>${now}</span></p>`,
    (now, old) => `<p class="price"><s>${old}</s> <span>${now}</span></p>`,
  ],
  'a hidden price to compare with': [
    (now) => `<p class="price"><s hidden>£99.00</s> <span>${now}</span></p>`,
    (now, old) => `<p class="price"><s>${old}</s> <span>${now}</span></p>`,
  ],

  'a heading for its size': [
    (now) => `<div class="price"><h4>${now}</h4></div>`,
    (now, old) => `<div class="price"><h4>${now}</h4><p>${old} <i>-20%</i></p></div>`,
  ],
  'a strike by the style sheet': [
    (now) => `<p><span class="a">${now}</span></p>`,
    (now, old) => `<p><span class="a b">${old}</span><span class="c">${now}</span></p>`,
    '.b { text-decoration: line-through }',
  ],
  'both blocks in every card': [
    (now) =>
      `<div class="price"><div class="price__regular"><span>${now}</span></div><div class="price__sale"><s></s> <span>${now}</span></div></div>`,
    (now, old) =>
      `<div class="price price--on-sale"><div class="price__regular"><span>${old}</span></div><div class="price__sale"><s>${old}</s> <span>${now}</span></div></div>`,
    '.price__sale, .price--on-sale .price__regular { display: none } .price--on-sale .price__sale { display: block }',
  ],
};

export const priceOf = (i) => `£${19 + 10 * i}.00`;
export const oldPriceOf = (i) => `£${29 + 10 * i}.00`;
/** Returns the markup of the price of item `i`. */
export const priceMarkup = ([plain, reduced], i, isOnSale) => (isOnSale ? reduced : plain)(priceOf(i), oldPriceOf(i));

export const SCORES = [3, 5, 1, 4, 2, 4];
const five = (write) => each([1, 2, 3, 4, 5], write);
export const RATINGS = {
  glyphs: (n) => `<span>${'★'.repeat(n)}${'☆'.repeat(5 - n)}</span>`,
  'glyphs and a count': (n) => `<span class="rating">${'★'.repeat(n)}${'☆'.repeat(5 - n)} (${n + 2})</span>`,
  'a word in a class': (n) =>
    `<p class="star-rating ${['One', 'Two', 'Three', 'Four', 'Five'][n - 1]}">${five(() => '<i class="icon-star"></i>')}</p>`,
  'tenths in a class': (n) => `<span class="stars stars-${n}0"></span>`,
  'only a class with the score': (n) => `<div><span class="rating-${n}"></span></div>`,
  'filled icons': (n) => `<div>${five((k) => `<i class="fa fa-star${k > n ? '-o' : ''}"></i>`)}</div>`,
  'marked glyphs': (n) => `<div class="stars">${five((k) => `<span class="${k > n ? '' : 'on'}">★</span>`)}</div>`,
  drawings: (n) =>
    `<div class="rating">${five((k) => `<svg class="${k > n ? 'text-gray-300' : 'text-yellow-400'}"><path d="M0 0"/></svg>`)}</div>`,
  'a bar': (n) => `<div class="rating-box"><div class="fill" style="width: ${20 * n}%"></div></div>`,
  'a bar with its percentage': (n) =>
    `<div class="rating-box"><span style="width:${20 * n}%"><span>${20 * n}%</span></span></div>`,
  'icons under an outline': (n) =>
    `<div class="rating">${five((k) => `<span class="stack">${k > n ? '' : '<i class="fa-star"></i>'}<i class="fa-star-o"></i></span>`)}</div>`,
  'a bar over glyphs': (n) => `<div class="stars"><span style="width:${20 * n}%">★★★★★</span></div>`,
  'a label': (n) => `<div role="img" aria-label="Rated ${n} out of 5 stars"></div>`,
  'a title': (n) => `<img src="/s${n}.png" width="80" title="${n},0 von 5 Sternen">`,
};

export const STOCK = [
  ['In stock (22 available)', 'In stock'],
  ['Ausverkauft', 'Out of stock'],
  ['Availability: Only 2 left in stock.', 'Low stock'],
  ['Sofort lieferbar, Lieferzeit 1-3 Tage', 'In stock'],
  ['Précommande', 'Pre-order'],
  ['In stock: 0', 'In stock: 0'],
];

/** Returns a price such as "£9.50" as a column of numbers shows it. */
export const asNumber = (price) => price && String(Number(price.slice(1)));
