// The practice shop: categories, paged lists with an advert and some missing prices, and a page for each book.
import { BOOKS, SHELVES } from './books.js';
import { each, escaped, page } from './html.js';

/** @typedef {(typeof BOOKS)[number]} Book */

export const PER_PAGE = 12;
const CATEGORIES = Object.keys(SHELVES);
const COLOURS = ['#31576e', '#a4472f', '#5b6b33', '#6d4a72', '#b98425', '#2f6b62', '#8a3b4b'];

const STYLE = `
  * { box-sizing: border-box }
  body { margin: 0; font: 15px/1.4 system-ui, sans-serif; color: #2b2722; background: #fffdf9 }
  a { color: inherit } h1, h3, .logo { font-family: Georgia, serif } h1 { margin: 0; font-size: 26px }
  header, footer { display: flex; gap: 22px; align-items: baseline; padding: 14px 28px; background: #2b2722; color: #f5efe3 }
  header a { text-decoration: none } .logo { font-size: 20px; margin-right: auto } nav ul { display: flex; gap: 18px; margin: 0; list-style: none }
  main { max-width: 1000px; min-height: 80vh; margin: auto; padding: 20px 28px } .total, .stock, .crumbs { color: #6f675c; font-size: 13px }
  .grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)); gap: 22px 24px }
  .grid img { display: block; width: 100%; aspect-ratio: 5/4; object-fit: cover; border-radius: 4px }
  .grid h3 { margin: 10px 0 4px; font-size: 15px } .grid h3 a { text-decoration: none } .grid p { margin: 2px 0 } .price { font-weight: 700 }
  .advert { padding: 16px; border-radius: 4px; background: #f3e7c9 } .advert small { display: block; color: #6f675c }
  .pager { display: flex; gap: 8px; justify-content: center; margin: 28px } .pager > * { padding: 6px 12px; border: 1px solid #d8d0c1; border-radius: 4px; text-decoration: none }
  .pager [aria-current] { background: #2b2722; color: #fff }
  .product { display: grid; grid-template-columns: 260px 1fr; gap: 32px } .product img { width: 100% } .product .price { font-size: 22px }
  th, td { padding: 6px 24px 6px 0; border-top: 1px solid #e6dfd1; text-align: left } table { border-spacing: 0 }`;

/**
 * @param {string} title
 * @param {string} main
 */
function layout(title, main) {
  const menu = each(CATEGORIES, (name) => `<li><a href="/category/${name.toLowerCase()}">${name}</a></li>`);
  return page(
    `<header><a class="logo" href="/">Fernleaf Books</a><nav><ul><li><a href="/books">All books</a></li>${menu}</ul></nav></header>
    <main>${main}</main>
    <footer>A practice shop for Gleaner. Nothing here is for sale.</footer>`,
    { title: `${title} – Fernleaf Books`, style: STYLE },
  );
}

function home() {
  const tiles = each(CATEGORIES, (name) => {
    const books = BOOKS.filter(({ category }) => category === name);
    return `<div class="category"><img src="/cover/${books[0]?.id}.svg" alt="">
      <h3><a href="/category/${name.toLowerCase()}">${name}</a></h3><p class="total">${books.length} books</p></div>`;
  });
  return layout(
    'Categories',
    `<h1>Browse by category</h1><p class="total">Or see <a href="/books">all books</a>.</p><div class="grid">${tiles}</div>`,
  );
}

/** @param {Book} book */
function card({ id, title, price, stock }) {
  return `<article class="card"><img src="/cover/${id}.svg" alt="">
    <h3><a href="/book/${id}">${escaped(title)}</a></h3>
    ${price ? `<p class="price">${price}</p>` : ''}<p class="stock">${stock}</p></article>`;
}

/**
 * @param {string} heading
 * @param {Book[]} books
 * @param {URL} url
 */
function list(heading, books, url) {
  const [n, last] = [Number(url.searchParams.get('page') ?? 1), Math.ceil(books.length / PER_PAGE)];
  if (!(n >= 1 && n <= last)) return;
  const cards = books.slice((n - 1) * PER_PAGE, n * PER_PAGE).map(card);
  cards.splice(
    3,
    0,
    '<article class="card advert"><small>Advertisement</small><h3><a href="/club">Join the book club</a></h3><p>A book a month, to your door.</p></article>',
  );
  const to = (/** @type {number} */ at, text = String(at)) =>
    `<a href="${url.pathname}${at > 1 ? `?page=${at}` : ''}">${text}</a>`;
  const numbers = Array.from({ length: last }, (_, i) =>
    i + 1 === n ? `<span aria-current="page">${n}</span>` : to(i + 1),
  );
  const pager = [n > 1 ? to(n - 1, '‹ Previous') : '', ...numbers, n < last ? to(n + 1, 'Next ›') : ''];
  return layout(
    heading,
    `<h1>${heading}</h1><p class="total">${books.length} results</p><div class="grid">${cards.join('\n')}</div><div class="pager">${pager.join('')}</div>`,
  );
}

/** @param {Book} book */
function details({ id, title, category, price, stock, series, publisher, isbn, pages }) {
  // Only some books are in a series, so the other lines change their place.
  const facts = Object.entries({ Series: series, Publisher: publisher, ISBN: isbn, Pages: pages }).filter(
    ([, value]) => value,
  );
  return layout(
    title,
    `<p class="crumbs"><a href="/">Home</a> / <a href="/category/${category.toLowerCase()}">${category}</a></p>
    <div class="product"><img src="/cover/${id}.svg" alt=""><div>
      <h1>${escaped(title)}</h1>${price ? `<p class="price">${price}</p>` : ''}<p class="stock">${stock}</p>
      <p class="description">${pages} pages on ${category.toLowerCase()}, from ${publisher}.</p>
      <table class="facts">${each(facts, ([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`)}</table>
    </div></div>`,
  );
}

/** @param {Book} book */
function cover({ id }) {
  const [ground, sun] = [COLOURS[id % COLOURS.length], COLOURS[(id + 4) % COLOURS.length]];
  const body = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 150 120"><rect width="150" height="120" fill="#efe8da"/>
    <rect x="42" y="14" width="66" height="92" rx="2" fill="${ground}"/><rect x="46" y="14" width="2" height="92" fill="#0003"/>
    <circle cx="${70 + (id % 3) * 8}" cy="${62 + (id % 4) * 5}" r="${10 + (id % 5) * 2}" fill="${sun}" stroke="#fff8"/>
    <path d="M56 28h${30 + (id % 3) * 6}M56 35h${18 + (id % 4) * 5}" stroke="#fff" stroke-width="3"/></svg>`;
  return { body, headers: { 'content-type': 'image/svg+xml' } };
}

/** @param {URL} url */
export function shop(url) {
  const [, section, name = ''] = url.pathname.split('/');
  const book = BOOKS.find(({ id }) => id === Number.parseInt(name, 10));
  const category = CATEGORIES.find((each) => each.toLowerCase() === name);
  if (section === '') return home();
  if (section === 'books') return list('All books', BOOKS, url);
  if (section === 'category' && category)
    return list(
      category,
      BOOKS.filter((each) => each.category === category),
      url,
    );
  if (section === 'book' && book) return details(book);
  if (section === 'cover' && book) return cover(book);
  if (section === 'club') return layout('Book club', '<h1>The book club</h1><p>A book a month, to your door.</p>');
  if (section === 'robots.txt')
    return { body: 'User-agent: *\nDisallow: /basket\n', headers: { 'content-type': 'text/plain' } };
}
