import { expect, test } from 'vitest';
import { detect } from '../../../lib/page/detect/detect';
import { extract } from '../../../lib/page/extract/extract';
import { listStructuredDataPaths } from '../../../lib/page/values/data/data-paths';
import { validateRecipe } from '../../../lib/recipe-io/validate/parse';
import { page } from '../../sites/html.js';
import { cards, inSite } from '../../sites/list-pages.js';
import { ARTICLE, jsonLd, PARAGRAPHS, productPage } from '../../sites/single-pages.js';
import { detected } from '../support/detected.js';
import { parsed } from '../support/parsed';

const url = 'https://shop.example/p/1';
const read = (html, field) => extract(parsed(html), { fields: [{ name: 'value', ...field }] }, url).fields[0];

test('a product gets what the page shows, and the rest from its structured data', async () => {
  const { rows, page: found } = await detected(productPage(), url);
  expect(rows).toEqual([
    {
      title: 'Tin lantern',
      price: '$19.00',
      'old price': '$25.00',
      brand: 'Lumen & Co',
      sku: '0011',
      currency: 'USD',
      availability: 'In stock',
      Height: '11 cm',
      Fuel: 'Candle',
      description: 'The Tin lantern lights a tent or a table, and folds flat to fit a pocket.',
      image: 'https://shop.example/i/lantern.jpg',
    },
  ]);
  expect(extract(parsed(productPage('Brass lamp', null)), found, url).fields.slice(0, 2)).toEqual([
    'Brass lamp',
    '$25.00',
  ]);
});

test('a price that agrees with the data today is still read from the page, for the day of a sale', async () => {
  const { page: found } = await detected(productPage('Brass lamp', null), url);
  expect(extract(parsed(productPage()), found, url).fields[1]).toBe('$19.00');
});

test('an article gets its headline, author, date and text, and no next story', async () => {
  expect(await detected(ARTICLE, url)).toMatchObject({
    rows: [
      {
        title: 'Harbour wall gives way',
        author: 'The Coast Desk',
        date: '2026-02-10T08:30:00Z',
        text: PARAGRAPHS.join('\n'),
      },
    ],
    next: null,
  });
});

test('a detail page gets fields, and its list stays a candidate', () => {
  const { page: found, lists } = detect(parsed(inSite(`<h1>Kitchen</h1>${cards()}`)), url, true);
  expect(found).toEqual({ fields: [{ name: 'title', selector: 'h1' }] });
  expect(lists[0]).toHaveLength(8);
});

test('reading the article leaves the page as it was', () => {
  const document = parsed(ARTICLE);
  const before = document.documentElement.outerHTML;
  extract(document, { fields: [{ name: 'text', read: 'article' }] }, url);
  expect(document.documentElement.outerHTML).toBe(before);
});

test('a selector narrows where the article is looked for, and a page without words has none', () => {
  const html = `<div><p>${PARAGRAPHS[0].repeat(9)}</p></div><div id="mine"><p>${PARAGRAPHS[1]}</p></div>`;
  expect(read(html, { read: 'article', selector: '#mine' })).toBe(PARAGRAPHS[1]);
  expect(read(page('<img src="a.png">'), { read: 'article' })).toBeNull();
});

const GRAPH = jsonLd({
  '@graph': [
    { '@type': 'Product', name: 'Other', sku: 'B-2', color: 'red' },
    { '@type': ['Thing', 'Product'], name: 'Jug', brand: { '@id': '#b' }, offers: [{ price: '4.50' }, { price: '6' }] },
    {
      '@id': '#b',
      '@type': 'Organization',
      name: 'Potters',
      address: { streetAddress: '1 Kiln Row', addressLocality: 'Stoke' },
    },
  ],
});
const MICRODATA = `<div itemscope itemtype="https://schema.org/Product"><b itemprop="name">Jug</b><img itemprop="image" src="/jug.png">
  <p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><meta itemprop="price" content="4.50"><i itemprop="name">Today</i></p></div>`;
const script = (text) => `<script type="application/ld+json">${text}</script>`;

test.for([
  ['the thing that the heading names', `<h1>Jug</h1>${GRAPH}`, 'Product.offers.price', '4.50'],
  ['no other thing’s value in its place', `<h1>Jug</h1>${GRAPH}`, 'Product.sku', null],
  ['an object named by its id', `<h1>Jug</h1>${GRAPH}`, 'Product.brand', 'Potters'],
  ['an address', GRAPH, 'Organization.address', '1 Kiln Row, Stoke'],
  ['a derived type', jsonLd({ '@type': 'BlogPosting', author: [{ name: 'The Desk' }] }), 'Article.author', 'The Desk'],
  ['microdata', MICRODATA, 'Product.offers.price', '4.50'],
  ['a picture in microdata', MICRODATA, 'Product.image', 'https://shop.example/jug.png'],
  ['Open Graph', '<meta property="og:title" content="A jug">', 'og:title', 'A jug'],
  ['a long number', script('{"@type":"Product","gtin":12345678901234567890}'), 'Product.gtin', '12345678901234567890'],
  [
    'JSON as sites write it',
    script('//<![CDATA[\n{"@type":"Product","name":"Two\nlines"};\n//]]>'),
    'Product.name',
    'Two lines',
  ],
  ['good data after broken data', script('{"@type":') + GRAPH, 'Product.sku', 'B-2'],
  ['markup as text', jsonLd({ '@type': 'Product', name: '<b>Big</b> &amp; blue' }), 'Product.name', 'Big & blue'],
  ['nothing from an object’s prototype', GRAPH, 'Product.constructor.name', null],
])('a data path reads %s', ([, html, path, value]) => {
  expect(read(html, { read: `data:${path}` })).toBe(value);
});

test('with “all” a path gives every value, and in a list it reads each item’s own', () => {
  expect(read(GRAPH, { read: 'data:Product.offers.price', all: true })).toEqual(['4.50', '6']);
  const list = { selector: 'body > div', fields: [{ name: 'name', read: 'data:Product.name' }] };
  const { lists } = extract(parsed(MICRODATA + MICRODATA.replace('Jug', 'Mug')), { lists: [list] }, url);
  expect(lists[0].map((item) => item.fields[0])).toEqual(['Jug', 'Mug']);
});

test('the paths of a page are listed with their values', () => {
  expect(
    listStructuredDataPaths(parsed(MICRODATA).documentElement, url).map(({ path, value }) => `${path} ${value}`),
  ).toEqual([
    'Product.name Jug',
    'Product.image https://shop.example/jug.png',
    'Product.offers.price 4.50',
    'Product.offers.name Today',
  ]);
});

test('only the article and data need no selector', () => {
  const recipe = (field) => ({
    version: 1,
    name: 'A',
    start: { urls: [url], page: 'a' },
    pages: { a: { fields: [{ name: 'x', ...field }] } },
  });
  expect(validateRecipe(recipe({ read: 'data:og:title' }))).toEqual(recipe({ read: 'data:og:title' }));
  expect(() => validateRecipe(recipe({ read: 'link' }))).toThrow(/selector.*is missing/);
});

test('a manual keeps its sections about cookies and printing, and its warnings', () => {
  const section = (name, i) =>
    `<section id="${name.toLowerCase().replace(' ', '-')}"><h2>${name}<a class="headerlink" href="#${i}">¶</a></h2><p>${PARAGRAPHS[i]}</p></section>`;
  const html = `<main><h1>Manual</h1>${['Cookie handling', 'Print output'].map(section).join('')}<aside class="admonition"><p>${PARAGRAPHS[3]}</p></aside><p>The copyright ran out in 1998.</p></main>`;
  expect(read(html, { read: 'article' }).split('\n')).toEqual([
    'Cookie handling',
    PARAGRAPHS[0],
    'Print output',
    PARAGRAPHS[1],
    PARAGRAPHS[3],
    'The copyright ran out in 1998.',
  ]);
});

test('without structured data, an article still beats its comments and a sold-out product its neighbours', async () => {
  const bare = (html) => html.replace(/<script.*?<\/script>/s, '');
  expect((await detected(bare(ARTICLE), url)).rows).toMatchObject([{ title: 'Harbour wall gives way' }]);
  expect((await detected(bare(productPage()).replace('Add to cart<', 'Sold out<'), url)).rows).toMatchObject([
    { price: '$19.00' },
  ]);
});

test('an old price is known through its wrappers', () => {
  const amount = (name, text) =>
    `<span class="${name}"><span><span><span class="price">${text}</span></span></span></span>`;
  expect(read(amount('old-price', '$99') + amount('special-price', '$29'), { selector: '.price', read: 'price' })).toBe(
    '$29',
  );
});

test('a recipe keeps an ingredient that comes twice, and the steps of its sections', () => {
  const steps = [
    { '@type': 'HowToSection', name: 'Soup', itemListElement: [{ text: 'Chop.' }, { name: 'Heat', text: 'Boil.' }] },
  ];
  const html = jsonLd({ '@type': 'Recipe', recipeIngredient: ['salt', 'leeks', 'salt'], recipeInstructions: steps });
  expect(read(html, { read: 'data:Recipe.recipeIngredient', all: true })).toEqual(['salt', 'leeks', 'salt']);
  expect(read(html, { read: 'data:Recipe.recipeInstructions', all: true })).toEqual(['Chop.', 'Boil.']);
});
