// The offer and a click are checked against other pages of the same kind.

import { expect, test } from 'vitest';
import { itemsToCompare, linkedItems } from '../../../lib/engine/preview/linked-items';
import { detectAcrossItems, detectAcrossList } from '../../../lib/page/detect/several/detect-across';
import { extract } from '../../../lib/page/extract/extract';
import { holdEdit } from '../../../lib/page/propose/hold-edit';
import { proposePick } from '../../../lib/page/propose/propose-pick';
import { SampledPages } from '../../../lib/runtime/content/picker/sampled-pages';
import { each } from '../../sites/html';
import { ORIGIN, recipeOf } from '../support/memory-run';
import { parsed } from '../support/parsed';

const NAMES = ['Alder', 'Birch', 'Cedar', 'Damson'];
const pagesOf = (htmls, row) =>
  htmls.map((html, i) => ({ document: parsed(html), url: `${ORIGIN}/item/${i + 1}`, row: row?.(i) }));
const named = ({ fields = [] }, values) => Object.fromEntries(fields.map(({ name }, i) => [name, values.fields[i]]));
const recordOn = (page, { document, url }) => named(page, extract(document, page, url));
const rowsOn = (page, { document, url }) =>
  extract(document, page, url).lists[0].map((item) => named(page.lists[0], item));
const offerOn = ([own, ...others]) => detectAcrossItems(own, others).page;
function records(write, row) {
  const pages = pagesOf(NAMES.map(write), row);
  const page = offerOn(pages);
  return pages.map((one) => recordOn(page, one));
}

const ticket = (name, i) => `<title>Desk</title><meta name="description" content="The help desk">
  <div id="top"><h1>Help desk</h1><p><b>Hours:</b> nine to five</p></div>
  <div id="work"><div class="ticket state-${i}">
    <div class="tools"><a href="/item/${i}">Previous</a> | ${i + 1} of 40 | <a href="/item/${i + 2}">Next</a></div>
    <div class="subject">${name} has fallen</div>
    <div class="about"><p><strong>Description</strong></p><div class="wiki"><p>Seen by ${i + 2} people.</p></div></div>
    <div class="ward">Ward ${name}</div><p class="hint">Log in to reply.</p>
  </div></div>`;

test('what repeats on every page is left out, and what differs is offered', () => {
  expect(records(ticket, (i) => ({ Subject: `${NAMES[i]} has fallen` }))).toEqual(
    NAMES.map((name, i) => ({ Description: `Seen by ${i + 2} people.`, ward: `Ward ${name}` })),
  );
});

test('a shell, a copy and a page of another kind leave the offer as one page gives it', () => {
  const own = ticket('Alder', 0);
  const others = ['<div id="app"></div>', own, '<section><h2>Gone</h2><p>Try the search.</p></section>'];
  expect(offerOn(pagesOf([own, ...others]))).toEqual(offerOn(pagesOf([own])));
});

test('a text is one cell, however many paragraphs it has', () => {
  const lines = (name, i) => ['Dear all,', `${name} is down.`, 'Regards'].slice(0, i ? 3 : 2);
  const message = (name, i) =>
    `<main><h1>${name}</h1><div class="mail">${each(lines(name, i), (line) => `<p>${line}</p>`)}</div></main>`;
  expect(records(message).map(Object.values)).toEqual(NAMES.map((name, i) => [name, lines(name, i).join('\n')]));
});

test('a label that only a later page has is found, and a sentence is not taken for one', () => {
  const entry = (name, i) => `<main><h1>${name}</h1>
    <div class="facts"><p><b>Town:</b> ${name}ton</p></div>
    <div class="extra">${i === 2 ? '<dl><dt>Licence</dt><dd>L-77</dd></dl>' : ''}</div>
    <div class="story"><p>${i ? '' : '<b>What we were told:</b>'} ${name} began in a shed.</p></div></main>`;
  const rows = records(entry);
  expect(rows.map(({ Licence }) => Licence)).toEqual([null, null, 'L-77', null]);
  expect(Object.keys(rows[0])).not.toContain('What we were told');
  expect(Object.values(rows[1])).toContain('Birch began in a shed.');
});

test('a labelled value that happens to be the same for the sampled items stays', () => {
  const entry = (name) =>
    `<main><h1>${name}</h1><p><b>State:</b> Open</p><div class="note">Filed under ${name}</div></main>`;
  expect(records(entry)[1]).toMatchObject({ title: 'Birch', State: 'Open' });
});

test('an advert’s sections are columns under their headings, and no list', () => {
  const duties = (name, i) => ['Prune', 'Water', 'Count', 'Fell'].slice(i % 3).map((verb) => `${verb} the ${name}`);
  const advert = (name, i) => `<main><h1>${name} keeper</h1>
    <section><h2>Duties</h2><ul>${each(duties(name, i), (duty) => `<li>${duty}</li>`)}</ul></section>
    <section><h2>Skills</h2><ul><li>Knows ${name}</li><li>Climbs ${i + 2} m</li></ul></section>
    <section><h2>Place</h2><p>${name} Wood</p></section>
    <div class="tags">${each(NAMES.slice(i), (tag) => `<a href="/tag/${tag}">${tag} work</a>`)}</div></main>`;
  expect(records(advert)[2]).toEqual({
    title: 'Cedar keeper',
    Duties: duties('Cedar', 2).join('\n'),
    Skills: 'Knows Cedar\nClimbs 4 m',
    Place: 'Cedar Wood',
    tags: ['Cedar work', 'Damson work'],
  });
});

test('a message in a page without classes gives its headers and its body', () => {
  const message = (name, i) => `<h1>About ${name}</h1><hr>
    <ul><li><em>From</em>: ${name} Reed</li><li><em>Date</em>: ${i + 1} May 2026</li></ul><hr>
    <pre>Hello,\n${name} is down.</pre><hr><address>The tree list</address>`;
  expect(Object.values(records(message)[1]).join()).toMatch(/About Birch.*Birch Reed.*Hello,\nBirch is down\.$/s);
});

test('boxes of labels with different classes on each page are read by one field', () => {
  const place = (name, i) => `<main><h1>${name}</h1><table class="${i % 2 ? 'town' : 'river'}">
    <tr><th>${i % 2 ? 'Mayor' : 'Source'}</th><td>${name} Moss</td></tr><tr><th>Area</th><td>${i + 1} ha</td></tr></table></main>`;
  expect(records(place).slice(0, 2)).toEqual([
    { title: 'Alder', specification: ['Source\tAlder Moss', 'Area\t1 ha'] },
    { title: 'Birch', specification: ['Mayor\tBirch Moss', 'Area\t2 ha'] },
  ]);
});

const post = (thread, n) => `<article class="message"><h4 class="name">${NAMES[n % 4]}</h4>
  <time>${n + 1} March 2026</time><div class="text">Post ${n} about ${thread}: I tried that, and it went well.</div></article>`;
const thread = (name, posts, next = '') =>
  `<main><h1>${name}</h1>${each([...Array(posts).keys()], (n) => post(name, n))}${next}</main>`;

test('a first thread with one post does not hide that threads are lists with a Next', () => {
  const next = '<nav class="pager"><a rel="next" href="/item/3?page=2">Next</a></nav>';
  const pages = pagesOf([thread('Rules', 1), thread('Pumps', 3), thread('Tyres', 4, next)]);
  const page = offerOn(pages);
  expect(pages.map((one) => rowsOn(page, one).length)).toEqual([1, 3, 4]);
  expect(extract(pages[2].document, page, pages[2].url).next).toBe(`${ORIGIN}/item/3?page=2`);
});

const card = (name, price) =>
  `<div class="card"><h3><a href="/p/${name}">${name} stool</a></h3>${price}<img src="/${name}.jpg"></div>`;
const cards = (prefix, priceOf = (i) => `<span class="price">£${i + 10}.00</span>`) =>
  `<div class="grid">${each([...'abcdefgh'], (letter, i) => card(prefix + letter, priceOf(i)))}</div>`;

test.for([
  ['a category', (name) => cards(name), 8],
  ['a product with related items', (name) => `<p>${name} is oak.</p><button>Add to cart</button>${cards(name)}`, 0],
  ['a page with the site’s own list', (name) => `<p class="motto">${name} for ever</p>${cards('same')}`, 0],
  [
    'an article with comments',
    (
      name,
    ) => `<article>${`<p>${`${name} grows by the river, and floods do it no harm. `.repeat(5)}</p>`.repeat(4)}</article>
      <section id="comments"><h2>Comments</h2>${each([0, 1, 2, 3, 4], (n) => post(name, n))}</section>`,
    0,
  ],
])('%s gives the right rows', ([, content, rows]) => {
  const pages = pagesOf(NAMES.map((name) => `<main><h1>${name}</h1>${content(name)}</main>`));
  const page = offerOn(pages);
  expect(page.lists ? rowsOn(page, pages[1]).length : 0).toBe(rows);
});

test('an order gives its lines, each with the order’s own values', () => {
  const order = (name, i) => `<main><h1>Order ${i}</h1><p><b>Customer:</b> ${name} Ltd</p>
    <table><tr><th>Article</th><th>Quantity</th><th>Amount</th></tr>
    ${each(NAMES, (wood, n) => `<tr><td>${wood} plank</td><td>${n + i + 1}</td><td>£${n + 4}.50</td></tr>`)}</table></main>`;
  const pages = pagesOf(NAMES.map(order));
  const page = offerOn(pages);
  expect([rowsOn(page, pages[1]).length, recordOn(page, pages[1]).Customer]).toEqual([4, 'Birch Ltd']);
});

const sale = (i) => `<span class="was"><del>£3${i}.00</del></span> <span class="now">£19.00</span>`;
const listPages = () =>
  pagesOf([cards('a'), cards('b', (i) => (i % 3 ? `<span class="price">£${i + 20}.00</span>` : sale(i)))]).map(
    (page, i) => ({ ...page, isNextPage: i > 0 }),
  );

test('a column that first appears on the second page is offered, and the others hold there', () => {
  const [first, second] = listPages();
  const { page } = detectAcrossList(first, [second]);
  expect(rowsOn(page, first)[0]).toMatchObject({ price: '£10.00', 'old price': null });
  expect(rowsOn(page, second).slice(0, 2)).toMatchObject([
    { price: '£19.00', 'old price': '£30.00' },
    { price: '£21.00', 'old price': null },
  ]);
});

function clicked([own, ...others], selector, isDetailPage) {
  const context = { ...own, page: {}, columnNames: [], pageTypeNames: [], aim: { at: 'column' }, isDetailPage };
  return holdEdit(proposePick(own.document.querySelector(selector), context).edit, own, others, context).page;
}

test('a clicked price holds on the second page', () => {
  const pages = listPages();
  expect(rowsOn(clicked(pages, '.price', false), pages[1])[0]).toEqual({ price: '£19.00' });
});

test('a clicked value is not found by the sentence before it', () => {
  const note = (name, i) =>
    `<main><h1>${name}</h1><div class="note"><p>${i ? `${name} wrote back.` : 'This is what I found:'}</p>
      <blockquote>${name} leaves</blockquote></div></main>`;
  const pages = pagesOf(NAMES.map(note));
  const page = clicked(pages, 'blockquote', true);
  expect(page.fields[0].name).not.toContain('found');
  expect(pages.flatMap((one) => Object.values(recordOn(page, one)))).toEqual(NAMES.map((name) => `${name} leaves`));
});

test('a column that was clicked before the other pages came is made to hold on them', () => {
  const markups = NAMES.map(
    (name, i) =>
      `<main><h1>${name}</h1><div class="note"><p>${i ? 'Read on.' : 'Here it is:'}</p><q>${name} leaves</q></div></main>`,
  );
  const [own, ...others] = pagesOf(markups);
  const context = { ...own, page: {}, columnNames: [], pageTypeNames: [], aim: { at: 'column' }, isDetailPage: true };
  const sampled = new SampledPages(() => own);
  const { page } = sampled.hold(proposePick(own.document.querySelector('q'), context).edit, context);
  expect(recordOn(page, others[0])).toEqual({ 'Here it is': null });
  sampled.set({ pages: others.map(({ url }, i) => ({ url, markup: markups[i + 1] })) });
  expect(recordOn(sampled.holdEarlierPicks({ ...context, page }), others[0])).toEqual({ 'Here it is': 'Birch leaves' });
});

test('the compared items are spread over the list, and none is an action or on another origin', () => {
  const hrefs = [...Array(10).keys()].map((n) => `/item/${n}`).concat('/item/3/delete', 'https://other.example/item');
  const page = { lists: [{ selector: 'li', links: [{ selector: 'a', to: 'item' }] }] };
  const label = (href) => (href.endsWith('delete') ? 'Delete' : href);
  const document = parsed(each(hrefs, (href) => `<li><a href="${href}">${label(href)}</a></li>`));
  const url = `${ORIGIN}/`;
  const samples = new Map([['list', { type: 'list', url, page, values: extract(document, page, url) }]]);
  const items = linkedItems(recipeOf({ list: page, item: {} }), samples, 'item');
  expect(itemsToCompare(items, 0, ORIGIN).map((item) => item.url)).toEqual([3, 6, 9].map((n) => `${ORIGIN}/item/${n}`));
});

const phoneOf = (i) => `0161 496 010${i}`;

test.for([0, 1])('a firm nearby does not fill in for a missing number on page %i', (without) => {
  const nearby = (n) =>
    `<div class="row"><div><a href="/item/${n}">Firm ${n}</a></div><div><a href="tel:${phoneOf(n)}">${phoneOf(n)}</a></div></div>`;
  const firm = (
    name,
    i,
  ) => `<main><h1>${name}</h1><article><div class="mail"><a href="mailto:${name}@firm.example">Write</a></div>
    ${i === without ? '' : `<div class="phone"><a href="tel:${phoneOf(i)}">${phoneOf(i)}</a></div>`}</article>
    <div class="block"><h2>In the same street</h2>${nearby(i + 5)}${nearby(i + 6)}</div></main>`;
  expect(records(firm).map(({ phone }) => phone)).toEqual(NAMES.map((_, i) => (i === without ? null : phoneOf(i))));
});

test.for([
  ['a layout table', (entry) => `<table><tr><td><a href="/">Home</a></td><td>${entry}</td></tr></table>`],
  ['no wrapper', (entry) => entry],
])('an entry of plain paragraphs in %s is one row, without the site’s number', ([, wrap]) => {
  const story = (name) =>
    `${name} began in a shed behind the station, and has mended the boilers of the town since then.`;
  const firm = (name, i) =>
    `${wrap(`<h2>${name}</h2><p>${i + 3} ${name} Road<br>Manchester<br>M1 4AB</p>
      <p>${i === 1 ? '' : `Tel: ${phoneOf(i)}<br>`}Email: ${name}@firm.example<br>Web: www.${name}.example</p><p>${story(name)}</p>`)}
    <hr><p><small>Town Guide<br>Tel: 0161 496 0999</small></p>`;
  const pages = pagesOf(NAMES.map(firm));
  const page = offerOn(pages);
  const { clean = [] } = page.fields.find(({ name }) => name === 'phone');
  const rows = pages.map((one) => recordOn(page, one));
  const cleaned = (text) => clean.reduce((rest, step) => rest.replace(step.text, step.with), text ?? '');
  expect(page.lists).toBeUndefined();
  expect(rows.map(({ phone }) => cleaned(phone))).toEqual(NAMES.map((_, i) => (i === 1 ? '' : phoneOf(i))));
  expect(rows.map(({ description }) => description)).toEqual(NAMES.map(story));
});

test('a ticket with remarks stays one row, with its labelled values', () => {
  const remark = (
    name,
    n,
  ) => `<div class="change"><h3>Changed <a class="when" href="/log/${n}">${n + 2} months ago</a> by <span class="author">${name}</span></h3>
    <div class="comment text"><p>${name} has looked at it ${n + 2} times, and found no cause.</p></div></div>`;
  const task = (
    name,
    i,
  ) => `<main><div id="task"><h1>${name} has fallen</h1><p>Opened <a class="when" href="/log">${i + 2} years ago</a></p>
    <table><tr><th>Reported by:</th><td>${name}</td></tr><tr><th>Priority:</th><td>P${i}</td></tr><tr><th>Ward:</th><td>${name}ton</td></tr></table>
    <div class="text"><p>It lies across the road at number ${i}.</p></div></div><div id="changelog">${each(NAMES.slice(i), remark)}</div></main>`;
  const pages = pagesOf(NAMES.map(task));
  const page = offerOn(pages);
  expect(page.lists).toBeUndefined();
  expect(JSON.stringify(recordOn(page, pages[1]))).toContain('Birchton');
});

test('a buy button is no label, since a product that is sold out has none', () => {
  const product = (
    name,
    i,
  ) => `<main><div><h1>${name}</h1>${i ? `<p class="price">$${i}.50</p><button>Add to cart</button>` : ''}
    <p class="desc">A bowl of ${name} wood, turned by hand and finished with oil, which gets darker with the years.</p></div></main>`;
  for (const [i, row] of records(product).entries())
    expect(Object.values(row).filter((value) => value?.includes('turned'))).toEqual([
      expect.stringContaining(NAMES[i]),
    ]);
});
