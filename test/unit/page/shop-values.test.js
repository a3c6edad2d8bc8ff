import { describe, expect, test } from 'vitest';
import { detect } from '../../../lib/page/detect/detect';
import { setStyleSource } from '../../../lib/page/dom/computed-style';
import { extract } from '../../../lib/page/extract/extract';
import { PageStyles } from '../../../lib/page/parse/page-styles';
import { StyleSheetCache } from '../../../lib/page/parse/style-sheets';
import { proposePick } from '../../../lib/page/propose/propose-pick';
import { availabilityIn } from '../../../lib/page/values/shop/availability';
import { each, page } from '../../sites/html.js';
import {
  oldPriceOf,
  priceMarkup,
  priceOf,
  RATINGS,
  SALES,
  SCORES,
  STOCK,
  shopList,
  shopPage,
} from '../../sites/shop-values.js';
import { jsonLd } from '../../sites/single-pages.js';
import { parsed } from '../support/parsed';

const url = 'https://shop.example/p/4711';
const ITEMS = [0, 1, 2, 3, 4, 5];

function styled(html) {
  const document = parsed(html);
  setStyleSource(document, new PageStyles(document, url, new StyleSheetCache()));
  return document;
}
const offered = (html, isDetailPage) => detect(styled(html), url, isDetailPage).page;
function rowsOf(type, html) {
  const values = extract(styled(html), type, url);
  const [scope, items] = type.lists ? [type.lists[0], values.lists[0]] : [type, [values]];
  return items.map(({ fields }) => Object.fromEntries(scope.fields.map(({ name }, i) => [name, fields[i]])));
}
const column = (type, html, name) => rowsOf(type, html).map((row) => row[name]);
const read = (part, how) =>
  rowsOf({ fields: [{ name: 'value', selector: '.it', read: how }] }, shopPage(part))[0].value;

/** Returns the page type after a click on a title, and one on the innermost element of an item that has the text. */
function picked(html, item, text) {
  const document = styled(html);
  const click = (target, type) =>
    proposePick(target, { document, url, page: type, aim: { at: 'column' }, columnNames: [], isDetailPage: false }).edit
      .page;
  const parts = [...document.querySelectorAll('.tile')[item].querySelectorAll('*')];
  return click(
    parts.findLast((part) => part.textContent.includes(text)),
    click(document.querySelector('h3 a'), {}),
  );
}

describe.for(Object.entries(SALES))('a sale with %s', ([, sale]) => {
  const list = (isOnSale) => shopList((i) => priceMarkup(sale, i, isOnSale(i)), sale[2]);
  const [mixed, plain] = [list((i) => i % 3 === 1), list(() => false)];
  const item = (isOnSale) => shopPage(priceMarkup(sale, 0, isOnSale), sale[2]);

  test('is offered as a price and an old price', () => {
    const type = offered(mixed);
    expect(rowsOf(type, mixed)).toMatchObject(
      ITEMS.map((i) => ({ price: priceOf(i), 'old price': i % 3 === 1 ? oldPriceOf(i) : null })),
    );
    expect(type.lists[0].fields.map(({ name, type }) => `${name} ${type}`)).toEqual([
      'title undefined',
      'price number',
      'old price number',
      'link undefined',
    ]);
  });

  test('is read on a later page', () => {
    const type = offered(plain);
    expect(type.lists[0].fields.map(({ name }) => name)).toEqual(['title', 'price', 'link']);
    expect(column(type, mixed, 'price')).toEqual(ITEMS.map(priceOf));
  });

  test.for([0, 1])('is covered by a click on the price of item %i', (at) => {
    const type = picked(mixed, at, priceOf(at));
    expect(type.lists[0].fields[1]).toMatchObject({ name: 'price', type: 'number' });
    expect(column(type, mixed, 'price')).toEqual(ITEMS.map(priceOf));
  });

  test('is read on another item’s page', () => {
    expect(rowsOf(offered(item(false)), item(true))[0].price).toBe(priceOf(0));
    expect(rowsOf(offered(item(true)), item(true))[0]).toMatchObject({ price: priceOf(0), 'old price': oldPriceOf(0) });
    expect(rowsOf(offered(item(true)), item(false))[0]).toMatchObject({ price: priceOf(0), 'old price': null });
  });
});

test.for([
  ['<p class="it">From £5.00</p>', 'From £5.00', null],
  ['<p class="it">£5 – £20</p>', '£5 – £20', null],
  ['<p class="it"><del>£9 – £30</del> <ins>£5 – £20</ins></p>', '£5 – £20', '£9 – £30'],
  ['<p class="it"><s>1.299,00 €</s>999,00 € inkl. MwSt.</p>', '999,00 €', '1.299,00 €'],
  ['<p class="it"><s>$19</s> $12<sup>99</sup> / month</p>', '$12.99 / month', '$19'],
  ['<p class="it">UVP 39,99 € 29,99 € (5,99 € / kg)</p>', '29,99 €', '39,99 €'],
  ['<p class="it"><s>29€99</s> 19€99</p>', '19,99 €', '29,99 €'],
  ['<p class="it"><s>￥30,000</s> ￥27,980 280 points</p>', '￥27,980', '￥30,000'],
  ['<p class="it">As low as $21.50</p>', 'As low as $21.50', null],
  ['<p class="it">US $9 <s>US $12</s></p>', 'US $9', 'US $12'],
  ['<p class="it">Sale price is $9 <s>$12</s></p>', '$9', '$12'],
  ['<p class="it"><s>$27.50 CAD</s> $19.00 CAD</p>', '$19.00 CAD', '$27.50 CAD'],
  ['<p class="it">Price on request</p>', 'Price on request', null],
  ['<p><span class="it">£12.00</span> <span>(£10.00)</span></p>', '£12.00', null],
  ['<p class="price"><span class="it incl-vat">£12.00</span> <span class="excl-vat">£10.00</span></p>', '£12.00', null],
  ['<p class="price"><span class="it">£12.00</span> <span>€11.00</span></p>', '£12.00', null],
  ['<p class="price">New <span class="it">£12.00</span> Used <span>£8.00</span></p>', '£12.00', null],
  ['<p class="price"><span class="it">£12.00</span> <span>+ £3.00 shipping</span></p>', '£12.00', null],
  ['<ul><li><span class="it">£12.00</span></li><li><s>£20.00</s> <ins>£8.00</ins></li></ul>', '£12.00', null],
  ['<p class="it original-price">£12.00</p>', '£12.00', null],
  ['<p class="it"><s>£12.00</s></p>', null, '£12.00'],
])('the prices of %s', ([part, current, old]) => {
  expect([read(part, 'current-price'), read(part, 'old-price')]).toEqual([current, old]);
});

test('a recommended product’s sale does not fill a missing price', () => {
  const other = '<ul><li><a href="/p/2">Mug</a><p><del>£9.00</del> <ins>£7.00</ins></p></li></ul>';
  expect(read(`<p>Sold out</p>${other}`, 'current-price')).toBeNull();
});

test('a list that marks only what is sold out has an availability, which is never a button’s words', () => {
  const action = (i) =>
    i === 2 ? '<div class="stock"><span>Out-of-Stock</span></div>' : '<button><span>Add to cart</span></button>';
  const html = shopList((i) => `<p class="price">${priceOf(i)}</p><div class="actions">${action(i)}</div>`);
  const wanted = ITEMS.map((i) => (i === 2 ? 'Out of stock' : null));
  expect(column(offered(html), html, 'availability')).toEqual(wanted);
  const fields = [
    { name: 'title', selector: 'h3' },
    { name: 'availability', selector: '.actions span', read: 'availability' },
  ];
  expect(column({ lists: [{ selector: '.tile', fields }] }, html, 'availability')).toEqual(wanted);
});

test.for([
  ['<dl><dt>Price:</dt><dd>£25.00</dd><dt>Gift box:</dt><dd>£2.00</dd></dl>', '£25.00'],
  ['<p>£25.00</p><p>Free delivery over £50.00</p>', '£25.00'],
  ['<p>Sold out</p><dl><dt>Shipping:</dt><dd>£3.00</dd></dl>', null],
])('a recipe made by a sale’s label reads %s', ([part, price]) => {
  const type = offered(shopPage('<dl><dt>Deal price:</dt><dd>£19.00</dd></dl>'));
  expect(column(type, shopPage(part), 'price')).toEqual([price]);
});

test('a missing price of another kind is not filled with the regular one', () => {
  expect(read('<p class="price">£25.00</p>', 'current-price')).toBeNull();
});

test.for([
  '<span class="price"><span>136</span></span>',
  '<span class="x1" data-testid="product-price">136</span>',
  '<p data-price="13600"><span>136</span></p>',
  '<form><b>136</b><input type="hidden" name="price" value="136.00"></form>',
])('a price whose currency a style sheet adds is found in %s', (part) => {
  const html = shopPage(`<p>24</p>${part}`);
  expect(column(offered(html), html, 'price')).toEqual(['136']);
});

test('a product is one row though the cards below it have the only first-level headings', () => {
  const card = (i) =>
    `<li><a href="/p/${i}"><img src="/${i}.jpg"><h1>Mug ${i}</h1><p class="price">${priceOf(i)}</p></a></li>`;
  const html = `<title>Linen shirt - Shop</title><meta property="og:title" content="[Shop] Linen shirt">
    <div><h2>Linen shirt</h2><p class="price">£25.00</p><button>Add to your basket</button></div>
    <ul>${each([...Array(40).keys()], card)}</ul>`;
  expect(rowsOf(offered(html), html)).toMatchObject([{ title: 'Linen shirt', price: '£25.00' }]);
});

test('a list price above the price on an opened page is passed over', () => {
  const html = shopPage(
    '<p><b>List price:</b> <span>£30.00</span></p><h2>Buy new</h2><p><b>Price:</b> <span>£25.00</span></p>',
  );
  expect(column(offered(html, true), html, 'price')).toEqual(['£25.00']);
});

test('a product is one row however long its reviews are', () => {
  const review = (i) =>
    `<div class="comment"><a class="author" href="/user/${i}">Reader ${i}</a> <time datetime="2024-03-1${i}">1${i} March 2024</time><p>${`It has held soup ${i + 2} times, and it still looks as it did on the first day. `.repeat(4)}</p></div>`;
  const html = page(
    `<main><div><h1>Bowl</h1><p class="price">£5.00</p><button>Add to cart</button></div><div id="comments">${each(ITEMS, review)}</div></main>`,
  );
  expect(rowsOf(offered(html), html)).toMatchObject([{ title: 'Bowl', price: '£5.00' }]);
});

test('the older way to read a price keeps its values', () => {
  expect(read('<p class="it">Was £29.00 Now £19.00</p>', 'price')).toBe('Was £29.00 Now £19.00');
});

test.for(Object.entries(RATINGS))('a rating as %s is a number', ([, write]) => {
  const html = shopList((i) => `${write(SCORES[i])}<p class="price">${priceOf(i)}</p>`);
  const type = offered(html);
  expect(column(type, html, 'rating')).toEqual(SCORES.map(String));
  expect(type.lists[0].fields.map(({ name }) => name)).toEqual(['title', 'price', 'rating', 'link']);
  expect(type.lists[0].fields[2].type).toBe('number');
  const item = (n) => shopPage(`${write(n)}<p class="price">£5.00</p>`);
  expect(column(offered(item(3)), item(4), 'rating')).toEqual(['4']);
});

test.for([
  ['<i class="it stars-45"></i>', '4.5'],
  ['<i class="it icon star-4-5"></i>', '4.5'],
  ['<p class="it">★★★½</p>', '3.5'],
  ['<p class="it">★★★★☆ 4.2</p>', '4.2'],
  ['<p class="it"><i class="fas fa-star"></i><i class="fas fa-star-half"></i><i class="far fa-star"></i></p>', '1.5'],
  [`<p class="it">${each([1, 2, 3, 4, 5], (n) => `<i class="vote${n}" title="${n} stars"></i>`)}</p>`, null],
])('the rating of %s', ([part, score]) => {
  expect(read(part, 'rating')).toBe(score);
});

test('availability is given in the same words, and doubtful words stay', () => {
  const html = shopList((i) => `<p class="price">${priceOf(i)}</p><p class="stock">${STOCK[i][0]}</p>`);
  expect(column(offered(html), html, 'availability')).toEqual(STOCK.map(([, words]) => words));
  const stated = [
    'https://schema.org/OutOfStock',
    'SoldOut',
    'LimitedAvailability',
    'PreOrder',
    'BackOrder',
    'instock',
  ];
  expect(stated.map(availabilityIn)).toEqual([
    'Out of stock',
    'Out of stock',
    'Low stock',
    'Pre-order',
    'Back order',
    'In stock',
  ]);
  const doubtful = [
    'In stock soon',
    '400 left',
    'In stock on 3 May',
    'Out of stock online, available in stores',
    'Available in 3 colours',
  ];
  expect(doubtful.filter(availabilityIn)).toEqual([]);
});

test.for([false, true])('availability and the code are given once (on an opened page: %s)', (isDetailPage) => {
  const rows = each(
    [
      ['Item no.', 'A-17'],
      ['Availability', 'In stock (3 available)'],
      ['Height', '4 cm'],
      ['Glaze', 'Blue'],
    ],
    ([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`,
  );
  const data = jsonLd({
    '@type': 'Product',
    name: 'Bowl',
    offers: { price: 5, availability: 'https://schema.org/InStock' },
  });
  const html = shopPage(
    `<p class="price">£5.00</p><p class="instock availability">In stock</p><table>${rows}</table>${data}`,
  );
  const [row] = rowsOf(offered(html, isDetailPage), html);
  expect(row).toMatchObject({ sku: 'A-17', availability: 'In stock' });
  expect(JSON.stringify(row).match(/in stock|A-17/gi)).toHaveLength(2);
});

test('availability whose class changes with it is read on every page', () => {
  const item = (name, text) => shopPage(`<p class="price">£5.00</p><p class="${name}">${text}</p>`);
  expect(column(offered(item('in-stock', 'In stock')), item('out-of-stock', 'Sold out'), 'availability')).toEqual([
    'Out of stock',
  ]);
});

test.for([
  (code) => `<p>Art.-Nr.: ${code}</p>`,
  (code) => `<p>Réf. ${code}</p>`,
  (code) => `<div><span>Codice articolo</span> <span>${code}</span></div>`,
  (code) => `<p><b>Артикул</b>: ${code}<br><b>Цвет</b>: синий</p>`,
  (code) => `<dl><dt>Product code</dt><dd>${code}</dd><dt>Model</dt><dd>X1</dd></dl>`,
  (code) => `<p><b>Product Code - </b>${code}</p>`,
  (code) => `<p>商品番号：${code}</p>`,
  (code) => `<span class="sku">${code}</span>`,
  (code) => `<meta property="product:retailer_item_id" content="${code}">`,
  (code) => `<form data-sku="${code}"></form>`,
])('a product’s code is found in %s', (write) => {
  const item = (code) => shopPage(`<p class="price">£5.00</p>${write(code)}`);
  expect(column(offered(item('004-17')), item('B77X'), 'sku')).toEqual(['B77X']);
});

test('a product with a code is one row, however long its size chart is', () => {
  const chart = `<table><tr><th>Size</th><th>Chest</th><th>Waist</th></tr>${each([...Array(40).keys()], (n) => `<tr><td>Size ${n}</td><td>${80 + n} cm</td><td>${60 + n} cm</td></tr>`)}</table>`;
  const html = page(
    `<h1>Menu</h1><div><h1>Linen shirt</h1><p class="price">£25.00</p><p>Item no. 4711</p>${chart}</div>`,
  ).replace(/<title>.*?<\/title>|(?=<h1>Menu)/, '<title>Linen shirt | Shop</title>');
  expect(rowsOf(offered(html), html)).toMatchObject([{ title: 'Linen shirt', price: '£25.00', sku: '4711' }]);
});

test('a list whose items each have a code stays a list', () => {
  const html = shopList((i) => `<p>SKU: A-${i}</p><p class="price">${priceOf(i)}</p>`);
  expect(rowsOf(offered(html), html)).toHaveLength(6);
});
