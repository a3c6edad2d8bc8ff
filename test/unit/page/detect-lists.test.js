import { expect, test } from 'vitest';
import { detect } from '../../../lib/page/detect/detect';
import { extract } from '../../../lib/page/extract/extract';
import { redeploy } from '../../bench/redeploy.js';
import { each, page } from '../../sites/html.js';
import { card, cards, inSite, LIST_PAGES, THINGS } from '../../sites/list-pages.js';
import { detected } from '../support/detected.js';
import { parsed } from '../support/parsed';

const url = 'https://shop.example/all';
const typesIn = ({ page: { lists } }) => Object.fromEntries(lists[0].fields.map(({ name, type }) => [name, type]));

test.for(Object.keys(LIST_PAGES))('%s', async (name) => {
  const { html, rows } = LIST_PAGES[name];
  const found = await detected(html);
  expect(found.rows).toEqual(rows);
  expect(Object.keys(found.rows[0])).toEqual(Object.keys(rows[0]));
  expect((await detected(html)).recipe).toEqual(found.recipe);
});

test('a long aside beside the main content is not the list', async () => {
  const book = (i) => `<article><h3><a href="/book/${i}">Book ${i}</a></h3><p class="price">$${i + 5}.99</p></article>`;
  const note = (i) => `<div><b>Note ${i}</b><p>${`Words of note ${i}. `.repeat(20)}</p></div>`;
  const times = (length, write) => Array.from({ length }, (_, i) => write(i)).join('');
  const { rows } = await detected(
    `<main><h1>Books</h1>${times(20, book)}<a href="/all/2">Next</a></main><aside>${times(80, note)}</aside>`,
  );
  expect(rows.map(({ title }) => title)).toEqual(Array.from({ length: 20 }, (_, i) => `Book ${i}`));
});

test('a code before a value is not taken for its label', async () => {
  const text = 'A long series, in cloth, with plates, a preface and an index.';
  const { page: found } = await detected(
    `<main><h1>Book</h1><p class="sku">SKU-0007</p><p class="description">${text}</p></main>`,
  );
  expect(found.fields.find(({ name }) => name === 'description').selector).not.toContain('SKU');
});

test('amounts and dates get a type, and ids do not', async () => {
  const table = await detected(LIST_PAGES['a table with a header, a line across it and a sum'].html);
  expect(typesIn(table)).toEqual({ Name: undefined, 'No.': undefined, Weight: 'number', 'Kept since': 'date' });
  expect(typesIn(await detected(inSite(cards()))).price).toBe('number');
});

test.for([
  ['currencies that differ', (i) => `<span class="price">${i % 2 ? '$' : '£'}${i + 5}</span>`, 'price'],
  ['ranges', (i) => `<span class="price">$${i + 5} – $${i + 20}</span>`, 'price'],
  ['a time of day', (i) => `<time>3 May 2020, 1${i}:30</time>`, 'date'],
  ['units that differ', (i) => `<span class="size">${i + 1} ${i % 2 ? 'kg' : 'g'}</span>`, 'size'],
])('a type would lose %s, so the column stays text', async ([, value, name]) => {
  const html = inSite(
    each(THINGS, (thing, i) => `<div class="card"><h3><a href="/${i}">${thing}</a></h3>${value(i)}</div>`),
  );
  expect(typesIn(await detected(html))).toHaveProperty([name], undefined);
});

test.for([
  ['rank', (i) => i + 1],
  ['id', (i) => `00${i + 1}`],
])('rising numbers may be called %s', async ([name, write]) => {
  const html = each(THINGS, (thing, i) => `<li><span>${write(i)}</span> <h3><a href="/p/${i}">${thing}</a></h3></li>`);
  expect(Object.keys(typesIn(await detected(page(`<ul>${html}</ul>`), url)))).toContain(name);
});

test('forty values in a card make at most ten columns, none of them numbered', async () => {
  const facts = (i) =>
    each(
      [...Array(40).keys()],
      (n) => `<p class="x${n}q7z9k">word${'abcdefgh'[i]} ${'abcdefghij'[n % 10].repeat(1 + n)}</p>`,
    );
  const { rows } = await detected(inSite(each(THINGS, (name, i) => card(name, i, facts(i)))));
  const names = Object.keys(rows[0]);
  expect(names).toEqual(expect.arrayContaining(['title', 'price', 'image', 'link']));
  expect(names.length).toBeLessThanOrEqual(10);
  expect(names.join()).not.toMatch(/\d/);
});

test('the other lists are candidates, after the main one', () => {
  const { lists } = detect(parsed(LIST_PAGES['a longer carousel of recommendations'].html), url);
  expect(lists.slice(0, 2).map((items) => items.length)).toEqual([4, 16]);
});

test('the recipe outlasts new hashes, a banner and the loss of the first item', () => {
  const item = (name, i) =>
    `<div class="sc-1x9k2p-0 bXkLmq Tile_root__a1B2c"><h3 class="css-1q2w3e"><a href="/p/${i}">${name}</a></h3><span class="sc-8f7d6s-1 lkqtha">$${i + 4}</span></div>`;
  const document = parsed(inSite(`<h1>Results</h1><div class="css-7h6g5f">${each(THINGS, item)}</div>`));
  const { page: found, lists } = detect(document, url);
  const [before] = extract(document, found, url).lists;
  expect(redeploy(document, lists[0])).toEqual({ hashed: true });
  expect(before).toHaveLength(THINGS.length);
  expect(extract(document, found, url).lists[0]).toEqual(before.slice(1));
});

test('large sections that each hold a table are not the items', async () => {
  const row = (n) => `<tr><td><a href="/p/${n}"><b>Part ${n}</b></a></td><td><i>$${n}</i></td></tr>`;
  const section = (name, s) =>
    `<section><h2>${name}</h2><img src="/${s}.png"><p>Since 2026-01-0${s + 1}</p><table>${each([...Array(100).keys()], (i) => row(100 * s + i))}</table></section>`;
  expect((await detected(page(each(THINGS, section)), url)).rows).toHaveLength(100 * THINGS.length);
});

test('a list of 5,000 is found whole', async () => {
  const { rows } = await detected(inSite(each([...Array(5000).keys()], (i) => card(`Thing ${i}`, i))));
  expect(rows).toHaveLength(5000);
});

test.for([
  ['an empty page', ''],
  ['a frameset', '<frameset><frame src="a"></frameset>'],
  ['a page of menus', inSite('')],
  ['one word', page('Hello')],
])('%s gives one row', async ([, html]) => {
  expect((await detected(html)).rows).toHaveLength(1);
});
