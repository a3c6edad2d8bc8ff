import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fieldsIn } from '../../../lib/core/recipe/scopes';
import { detect } from '../../../lib/page/detect/detect';
import { extract } from '../../../lib/page/extract/extract';
import { proposePick } from '../../../lib/page/propose/propose-pick';
import { parsed } from '../support/parsed';

const url = 'https://shop.example/';
const times = (n, write) => Array.from({ length: n }, (_, i) => write(i)).join('');

/** The page type that these clicks make. Each is [selector, nth]. */
function clicked(html, clicks, more = {}, start = {}) {
  const document = parsed(html);
  const targets = clicks.map(([selector, nth = 0]) => document.querySelectorAll(selector)[nth]);
  return targets.reduce((page, target) => {
    const names = fieldsIn(page).map(({ name }) => name);
    return proposePick(target, {
      document,
      url,
      page,
      columnNames: names,
      pageTypeNames: [],
      aim: { at: 'column' },
      anchor: targets[0],
      ...more,
    }).edit.page;
  }, start);
}
const rowsOf = (html, page) => extract(parsed(html), page, url).lists[0].map((item) => item.fields);

test('selectors outlast a redeploy that changes hashed and utility classes', () => {
  const shop = (hash, pad) =>
    `<div class="css-${hash}">${times(4, (i) => `<div class="${pad} Card_root__${hash}"><b class="sc-${hash}" data-testid="name">Item ${i}</b><span class="${pad} css-9${hash} cost">$${i}</span></div>`)}</div>`;
  const page = clicked(shop('a1B2c', 'p-2'), [['b'], ['span']]);
  expect(JSON.stringify(page)).not.toMatch(/a1B2c|p-2|nth/);
  expect(rowsOf(shop('Zx9Qw', 'px-4'), page)).toEqual([0, 1, 2, 3].map((i) => [`Item ${i}`, `$${i}`]));
});

test.for([
  ['a table', (label, value) => `<tr><th>${label}</th><td class="v">${value}</td></tr>`, 'table'],
  ['a definition list', (label, value) => `<dt>${label}</dt><dd class="v">${value}</dd>`, 'dl'],
  ['captioned lines', (label, value) => `<li><span>${label}:</span> <span class="v">${value}</span></li>`, 'ul'],
])('a value in %s is found by its label', ([, line, tag]) => {
  const facts = (...pairs) => `<h1>Mug</h1><${tag}>${pairs.map((pair) => line(...pair)).join('')}</${tag}>`;
  const page = clicked(facts(['Colour', 'Blue'], ['Weight', '300 g'], ['Made in', 'Stoke']), [['.v', 1]], {
    isDetailPage: true,
  });
  const read = (html) => extract(parsed(html), page, url).fields;
  expect(page.fields[0].name).toBe('Weight');
  expect(read(facts(['Shipping Weight', '1 kg'], ['Size', 'L'], ['Weight', '450 g']))).toEqual(['450 g']);
  expect(read(facts(['Colour', 'Red'], ['Size', 'L']))).toEqual([null]);
});

test('a struck-out price is not the price', () => {
  const html = times(
    4,
    (i) =>
      `<div class="card"><h3>Item ${i}</h3>${i % 2 ? '<del><span class="amount">$99</span></del>' : ''}<span class="amount">$${i}</span></div>`,
  );
  expect(rowsOf(html, clicked(html, [['h3'], ['.amount']])).map((row) => row[1])).toEqual(['$0', '$1', '$2', '$3']);
});

test('a list split over sections of different depth is one list', () => {
  const story = (i) =>
    `<article class="story"><img src="/${i}.jpg"><h2>Story ${i}</h2><time>May ${i + 1}</time><p>Text</p></article>`;
  const html = `<div class="band"><div><section>${times(3, story)}</section></div></div>${times(2, (n) => `<div class="band"><div>${times(3, (i) => story(3 + 3 * n + i))}</div></div>`)}`;
  expect(rowsOf(html, clicked(html, [['h2']]))).toHaveLength(9);
});

test('whatever the cards lack, each value stays in its own row', () => {
  const card = fc.record({ price: fc.boolean(), note: fc.boolean(), badge: fc.boolean() });
  const property = fc.property(
    fc.array(card, { minLength: 3, maxLength: 9 }),
    fc.boolean(),
    fc.nat(),
    (drawn, wrapped, start) => {
      const cards = drawn.toSpliced(start % drawn.length, 0, { price: true, note: true });
      const inner = ({ price, note, badge }, i) =>
        `${badge ? '<span class="badge">New</span>' : ''}<h3><a href="/${i}">Thing ${i}</a></h3>${price ? `<span class="cost">$${i}.00</span>` : ''}${note ? `<span class="note">Note ${i}</span>` : ''}`;
      const html = `<ul>${cards.map((each, i) => `<li>${wrapped ? `<div class="body">${inner(each, i)}</div>` : inner(each, i)}</li>`).join('')}</ul>`;
      const page = clicked(html, [['h3 a', start % cards.length], ['.cost'], ['.note']]);
      expect(rowsOf(html, page)).toEqual(
        cards.map(({ price, note }, i) => [`Thing ${i}`, price ? `$${i}.00` : null, note ? `Note ${i}` : null]),
      );
    },
  );
  fc.assert(property, { seed: 7, numRuns: 200 });
});

const cards = (write, n = 4) =>
  times(n, (i) => `<div class="card"><h3><a href="/item/${i}">Item ${i}</a></h3>${write(i)}</div>`);
const lastCells = (html, page) => rowsOf(html, page).map((row) => row.at(-1));

test.for([
  ['its own element', (now) => `<p class="price"><span class="amount">${now}</span></p>`, '.amount'],
  ['the wrapper', (now) => `<p class="price">${now}</p>`, '.price'],
])('a price picked as %s stays the price when a later page has a sale', ([, plain, click]) => {
  const page = clicked(
    cards((i) => plain(`$${i}`)),
    [['h3'], [click]],
  );
  const sale = (i) =>
    `<p class="price"><del><span class="amount">$99</span></del> <ins><span class="amount">$${i}</span></ins></p>`;
  expect(lastCells(cards(sale), page)).toEqual(['$0', '$1', '$2', '$3']);
});

test('a click on a sale price takes the plain prices too', () => {
  const html = cards((i) => `<p class="price">${i % 2 ? `<del>$99</del> <ins>$${i}</ins>` : `$${i}`}</p>`);
  expect(lastCells(html, clicked(html, [['h3'], ['ins']]))).toEqual(['$0', '$1', '$2', '$3']);
});

const DISHES = [
  ['Starters', 'Soup', 'Olives', 'Bread'],
  ['Mains', 'Pie', 'Stew', 'Trout'],
  ['Puddings', 'Tart', 'Sorbet', 'Cheese'],
];
const dishes = (names) =>
  names
    .map((name) => `<li class="dish"><span class="name">${name}</span><span class="price">$${name.length}</span></li>`)
    .join('');
const MENU = DISHES.map(
  ([course, ...names]) =>
    `<section class="course"><header><h2>${course}</h2></header><ul>${dishes(names)}</ul></section>`,
).join('');

test.for([
  ['sections', MENU],
  ['flat siblings', `<ul>${DISHES.map(([course, ...names]) => `<h2>${course}</h2>${dishes(names)}`).join('')}</ul>`],
])('each item gets the heading of its own group: %s', ([, html]) => {
  const wanted = DISHES.flatMap(([course, ...names]) => names.map((name) => [name, course]));
  expect(rowsOf(html, clicked(html, [['.name'], ['h2', 1]]))).toEqual(wanted);
});

test('with the heading picked first, the items become a list inside each group', () => {
  const page = clicked(MENU, [['h2'], ['.name', 4], ['.price']]);
  const groups = extract(parsed(MENU), page, url).lists[0].map(({ fields, lists }) => [
    ...fields,
    ...lists[0].map((dish) => dish.fields.join(' ')),
  ]);
  expect(groups).toEqual(
    DISHES.map(([course, ...names]) => [course, ...names.map((name) => `${name} $${name.length}`)]),
  );
  expect(rowsOf(MENU, detect(parsed(MENU), url).page)).toHaveLength(9);
});

test('a card’s figures do not become a list of their own', () => {
  const html = cards((i) =>
    ['votes', 'answers', 'views']
      .map((what) => `<div class="stat"><b>${i + what.length}</b><span>${what}</span></div>`)
      .join(''),
  );
  expect(lastCells(html, clicked(html, [['h3'], ['b', 2]]))).toEqual(['5', '6', '7', '8']);
});

test.for([
  [
    'a recommended product’s price',
    '<h1>Mug</h1><span class="price">$5</span>',
    '.price',
    '<h1>Jug</h1><div class="card"><span class="price">$18</span></div>',
    null,
  ],
  [
    'a badge above the heading',
    '<h1>Mug</h1><div class="note">Maker</div>',
    '.note',
    '<div class="note">New</div><h1>Jug</h1><div class="note">Other</div>',
    'Other',
  ],
])('on another item’s page, %s does not fill in', ([, example, click, other, wanted]) => {
  const page = clicked(`<main>${example}</main>`, [[click]], { isDetailPage: true });
  expect(extract(parsed(`<main>${other}</main>`), page, url).fields).toEqual([wanted]);
});

test('a column can be taught a second layout', () => {
  const layouts = [
    '<h1>Mug</h1><span class="price">$5</span>',
    '<h1>Jug</h1><div class="deal"><b class="now">$7</b></div>',
  ];
  const page = clicked(
    layouts[1],
    [['.now']],
    { isDetailPage: true },
    clicked(layouts[0], [['.price']], { isDetailPage: true }),
  );
  expect(layouts.map((html) => extract(parsed(html), page, url).fields)).toEqual([['$5'], ['$7']]);
});

test('look-alikes in a fixed order are empty, not shifted, in a later item that lacks one', () => {
  const meta = (...words) => `<div class="meta">${words.map((word) => `<span>${word}</span>`).join(' ')}</div>`;
  const page = clicked(
    cards((i) => meta(`Firm ${'ABCD'[i]}`, ['Oslo', 'Lima', 'Pune', 'Bern'][i])),
    [['h3'], ['span', 0], ['span', 1]],
  );
  expect(
    rowsOf(
      cards((i) => (i ? meta('Firm E', 'Kobe') : meta('Cork')), 2),
      page,
    ),
  ).toEqual([
    ['Item 0', null, null],
    ['Item 1', 'Firm E', 'Kobe'],
  ]);
});

test('leaving out one value leaves the same place on later pages alone', () => {
  const first = cards((i) => `<p class="price">$${i}</p>`);
  const page = clicked(first, [
    ['h3', 1],
    ['.price', 1],
    ['.price', 0],
  ]);
  expect(lastCells(first, page)).toEqual([null, '$1', '$2', '$3']);
  expect(lastCells(first.replaceAll('/item/', '/item/1'), page)).toEqual(['$0', '$1', '$2', '$3']);
});

test('a second list on a page stays apart from the first', () => {
  const html = `<h1>Mug</h1><section>${times(2, (i) => `<div class="review"><h4>Review ${i}</h4><p>Good</p></div>`)}</section>
    <section>${times(2, (i) => `<div class="question"><b>Question ${i}</b><p>Yes</p></div>`)}</section>`;
  const { lists } = extract(parsed(html), clicked(html, [['h4'], ['b']], { isDetailPage: true }), url);
  expect(lists.map((items) => items.flatMap((item) => item.fields))).toEqual([
    ['Review 0', 'Review 1'],
    ['Question 0', 'Question 1'],
  ]);
});

test('a few tags are taken together', () => {
  const tags = [['oak'], ['pine', 'red'], ['red', 'big', 'oak'], ['big', 'oak', 'pine', 'red']];
  const html = cards((i) => `<p>${tags[i].map((tag) => `<a class="tag">${tag}</a>`).join(' ')}</p>`);
  expect(lastCells(html, clicked(html, [['h3'], ['.tag', 1]]))).toEqual(tags);
});

test('a headline that mentions an amount is no price', () => {
  const titles = ['Trust sells five hotels for $47 million', 'The latest deals', 'Harbour inn reopens'];
  const html = times(
    3,
    (i) => `<div class="story"><h3><a href="/s/${i}">${titles[i]}</a></h3><time>May ${i + 1}</time></div>`,
  );
  expect(rowsOf(html, clicked(html, [['h3 a']])).flat()).toEqual(titles);
});
