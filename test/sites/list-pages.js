// Pages whose main list is easily missed. Each has the rows that detection must give, as text.
import { each, page } from './html.js';

export const THINGS = [
  'Oak stool',
  'Linen apron',
  'Copper kettle',
  'Wool blanket',
  'Clay jug',
  'Birch ladle',
  'Iron trivet',
  'Glass carafe',
];
const priceOf = (i) => `$${12 + 7 * i}.50`;
const linkOf = (i) => `https://shop.example/p/${i}`;

const DEPARTMENTS = ['Kitchen', 'Garden', 'Bath', 'Bedroom', 'Office', 'Hall', 'Cellar', 'Attic'];
const SECTIONS = each(
  DEPARTMENTS,
  (name) =>
    `<li><a href="/${name}">${name}</a><ul>${each(THINGS, (thing, i) => `<li><a href="/${name}/${i}"><img src="/m/${name}${i}.jpg"> <span>${name} ${thing}</span><small>All about it</small></a></li>`)}</ul></li>`,
);
const FILTERS = each(
  DEPARTMENTS,
  (name, i) => `<li><label><input type="checkbox"> <span>${name}</span> <i>${i + 3} items</i></label></li>`,
);

/** With a menu, filters and a footer that are each longer than most lists. */
export const inSite = (main, head = '') =>
  page(`${head}<header><a href="/">Hearth</a><nav><ul>${SECTIONS}</ul></nav></header>
  <div class="has-sidebar"><div class="filters"><ul>${FILTERS}</ul></div><main>${main}</main></div>
  <footer><ul>${SECTIONS}</ul></footer>`);

export const card = (name, i, more = '') =>
  `<div class="card"><a href="/p/${i}"><img src="/i/${i}.jpg"></a><h3><a href="/p/${i}">${name}</a></h3>
  <span class="price">${priceOf(i)}</span>${more}<span class="note">Free returns</span><button>Add ${name} to cart</button></div>`;
export const cards = (from = 0, to = THINGS.length) => each(THINGS.slice(from, to), (name, i) => card(name, from + i));
const cardRows = (n = THINGS.length) =>
  THINGS.slice(0, n).map((title, i) => ({
    title,
    price: priceOf(i),
    image: `https://shop.example/i/${i}.jpg`,
    link: linkOf(i),
  }));

const shape = (main, rows) => ({ html: inSite(`<h1>Results</h1>${main}`), rows });
const rowsOf = (make) => THINGS.map(make);
const LONG = 'with a handle of steamed beech and a lid that stays on';
const ESSAY = each(
  [1, 2, 3, 4, 5, 6],
  (n) => `<p>Part ${n} of our story. ${'We have made things for the home for a long time. '.repeat(6)}</p>`,
);

export const LIST_PAGES = {
  'cards among a long menu, filters and a footer': shape(`<div>${cards()}</div>`, cardRows()),
  'two results': shape(`<div>${cards(0, 2)}</div>`, cardRows(2)),
  'a grid split into rows': shape(
    each([0, 3, 6], (from) => `<div class="row">${cards(from, from + 3)}</div>`),
    cardRows(),
  ),
  'a list cut in two by a banner': shape(
    `<ul class="grid">${cards(0, 4)}</ul><div class="banner"><h2>Sale</h2><a href="/sale">See it</a></div><ul class="grid">${cards(4)}</ul>`,
    cardRows(),
  ),
  'adverts between the items': shape(
    `<div>${cards(0, 2)}<div class="card sponsored"><h3><a href="https://ads.example/1">Cheap loans</a></h3></div>${cards(2, 5)}<div class="card"><iframe></iframe></div>${cards(5)}</div>`,
    cardRows(),
  ),
  'an essay for search engines above and below': shape(
    `<div>${ESSAY}</div><div>${cards()}</div><div>${ESSAY}</div>`,
    cardRows(),
  ),
  'a longer carousel of recommendations': shape(
    `<div class="grid">${cards(0, 4)}</div><section class="recommended"><div>${each([...THINGS, ...THINGS], (name, i) => `<article><a href="/r/${i}"><img src="/r/${i}.jpg"><b>Also ${name} ${i}</b></a><em>$${i}</em></article>`)}</div></section>`,
    cardRows(4),
  ),
  'the same cards in a carousel above': shape(
    `<div class="carousel"><div>${each(THINGS, (name, i) => card(`Top ${name}`, i + 50))}</div></div><div><div>${cards(0, 5)}</div></div>`,
    cardRows(5),
  ),
  'a wrapper that is named after the filters': shape(
    `<div class="tablet-filters">${cards()}</div><div>${ESSAY}</div>`,
    cardRows(),
  ),
  'titles cut short, with the whole in an attribute': shape(
    `<ol>${each(THINGS, (name, i) => `<li><h3><a href="/p/${i}" title="${name} ${LONG}">${name} with a…</a></h3><p>${priceOf(i)}</p></li>`)}</ol>`,
    rowsOf((name, i) => ({ title: `${name} ${LONG}`, price: priceOf(i), link: linkOf(i) })),
  ),
  'some prices struck out': shape(
    `<ul>${each(THINGS, (name, i) => `<li><h3>${name}</h3><p class="price">${i % 3 ? priceOf(i) : `<del>$9${i}.00</del> <ins>${priceOf(i)}</ins>`}</p></li>`)}</ul>`,
    rowsOf((title, i) => ({ title, price: priceOf(i), 'old price': i % 3 ? null : `$9${i}.00` })),
  ),
  'a table with a header, a line across it and a sum': shape(
    `<table><tr><th>No.</th><th>Name</th><th>Weight</th><th>Kept since</th></tr><tr><td colspan="4">Ground floor</td></tr>
    ${each(THINGS, (name, i) => `<tr><td>00${i}</td><td>${name}</td><td>${i + 1}.5</td><td>2020-01-0${i + 1}</td></tr>`)}
    <tfoot><tr><th colspan="2">Sum</th><td>40</td><td></td></tr></tfoot></table>`,
    rowsOf((Name, i) => ({
      'No.': `00${i}`,
      Name,
      Weight: `${i + 1}.5`,
      'Kept since': `2020-01-0${i + 1}`,
      group: 'Ground floor',
    })),
  ),
  'a table whose header is of plain cells': shape(
    `<table><tr><td><b>Name</b></td><td><b>Room</b></td></tr>${each(THINGS, (name, i) => `<tr><td>${name}</td><td>${DEPARTMENTS[i]}</td></tr>`)}</table>`,
    rowsOf((Name, i) => ({ Name, Room: DEPARTMENTS[i] })),
  ),
  'cells that span rows, under two rows of headers': shape(
    `<table><tr><th rowspan="2">Room</th><th rowspan="2">Name</th><th colspan="2">Sold</th></tr><tr><th>May</th><th>June</th></tr>
    ${each(THINGS, (name, i) => `<tr>${i % 2 ? '' : `<td rowspan="2">${DEPARTMENTS[i]}</td>`}<td>${name}</td><td>${i + 20}</td><td>${i + 40}</td></tr>`)}</table>`,
    rowsOf((Name, i) => ({ Room: DEPARTMENTS[i - (i % 2)], Name, 'Sold May': `${i + 20}`, 'Sold June': `${i + 40}` })),
  ),
  'a table with one room on this page, above a table of something else': shape(
    `<table><tr><th>Name</th><th>Room</th><th>Fault</th></tr>${each(THINGS, (name) => `<tr><td>${name}</td><td>Hall</td><td></td></tr>`)}</table>
    <table><tr><th>Day</th><th>Opens</th><th>Shuts</th></tr>${each(['Mon', 'Tue', 'Wed'], (day, i) => `<tr><td>${day}</td><td>${i + 7}</td><td>18</td></tr>`)}</table>`,
    rowsOf((Name) => ({ Name, Room: 'Hall', Fault: null })),
  ),
  'a unit price before the price, whose cents stand apart': shape(
    each(
      THINGS,
      (name, i) =>
        `<div class="tile"><h3>${name}</h3><small>($${i + 3}.10 / 1 kg)</small><p class="cost"><span>$</span><span>${12 + 7 * i}</span><span>50</span></p></div>`,
    ),
    rowsOf((title, i) => ({ title, price: priceOf(i), 'unit price': `($${i + 3}.10 / 1 kg)` })),
  ),
  'an old price that only a style sheet strikes out': shape(
    each(
      THINGS,
      (name, i) =>
        `<div class="css-1a2b3c"><h3>${name}</h3><div>${i % 3 ? `<span class="css-4d5e6f">${priceOf(i)}</span>` : `<span class="css-7g8h9i">$9${i}.00</span><span class="css-0j1k2l">${priceOf(i)}</span>`}</div></div>`,
    ),
    rowsOf((title, i) => ({ title, price: priceOf(i), 'old price': i % 3 ? null : `$9${i}.00` })),
  ),
  'events under the headings of their days': shape(
    each(
      THINGS,
      (name, i) =>
        `${i % 3 ? '' : `<h2>${i + 1} May 2026</h2>`}<div class="event"><h3><a href="/p/${i}">${name}</a></h3><span class="venue">${DEPARTMENTS[i]}</span><span class="level">Grade ${i}</span></div>`,
    ),
    rowsOf((title, i) => ({
      title,
      date: `${i - (i % 3) + 1} May 2026`,
      venue: DEPARTMENTS[i],
      level: `Grade ${i}`,
      link: linkOf(i),
    })),
  ),
  'records of two table rows': shape(
    `<table>${each(THINGS, (name, i) => `<tr class="story"><td><a class="title" href="/p/${i}">${name}</a></td></tr><tr><td><span class="score">${90 - i} points</span> by <a href="/user/${i}">${DEPARTMENTS[i]}</a></td></tr>`)}</table>`,
    rowsOf((title, i) => ({ title, score: `${90 - i} points`, author: DEPARTMENTS[i], link: linkOf(i) })),
  ),
  'records of a term and its definition': shape(
    `<dl>${each(THINGS, (name, i) => `<dt><a href="/p/${i}">${name}</a></dt><dd><span class="author">${DEPARTMENTS[i]} Works</span> <time>2021-03-0${i + 1}</time></dd>`)}</dl>`,
    rowsOf((title, i) => ({ title, author: `${DEPARTMENTS[i]} Works`, date: `2021-03-0${i + 1}`, link: linkOf(i) })),
  ),
  'records of a heading and two paragraphs': shape(
    `<div>${each(THINGS, (name, i) => `<h2><a href="/p/${i}">${name}</a></h2><p class="date">3 May 201${i}</p><p class="summary">The ${name} is back, ${LONG}.</p>`)}</div>`,
    rowsOf((title, i) => ({
      title,
      date: `3 May 201${i}`,
      summary: `The ${title} is back, ${LONG}.`,
      link: linkOf(i),
    })),
  ),
  'nothing but links': shape(
    `<ul>${each(THINGS, (name, i) => `<li><a href="/p/${i}">Notice about the ${name} ${LONG}</a></li>`)}</ul>`,
    rowsOf((name, i) => ({ title: `Notice about the ${name} ${LONG}`, link: linkOf(i) })),
  ),
  'values beside labels, in any order': shape(
    each(THINGS, (name, i) => {
      const facts = [`<li><b>Room:</b> ${DEPARTMENTS[i]}</li>`, `<li><b>Finish:</b> grade ${i}</li>`];
      return `<article><h2>${name}</h2><ul>${(i % 2 ? facts.reverse() : facts).join('')}</ul></article>`;
    }),
    rowsOf((title, i) => ({ title, Room: DEPARTMENTS[i], Finish: `grade ${i}` })),
  ),
  'quotations, which have no title': shape(
    each(
      THINGS,
      (
        name,
        i,
      ) => `<div class="quote"><span class="text">“A good ${name} is one ${LONG}, and that is the whole of the matter.”</span>
      <span>by <small class="author">${DEPARTMENTS[i % 3]} Sage</small></span><div class="tags">${each(DEPARTMENTS.slice(i % 4, (i % 4) + 1 + (i % 3)), (tag) => `<a class="tag" href="/tag/${tag}">${tag}</a>`)}</div></div>`,
    ),
    rowsOf((name, i) => ({
      text: `“A good ${name} is one ${LONG}, and that is the whole of the matter.”`,
      author: `${DEPARTMENTS[i % 3]} Sage`,
      tags: DEPARTMENTS.slice(i % 4, (i % 4) + 1 + (i % 3)),
    })),
  ),
  'posts of several paragraphs, each with a link of its own': shape(
    each(
      THINGS,
      (
        name,
        i,
      ) => `<div class="post" id="post-90${i}"><div><a class="username" href="/member/${i % 5}">${DEPARTMENTS[i % 5]}</a></div>
      <a href="/t/1#post-90${i}"><time>2022-02-1${i}</time></a><div class="message"><p>I have a ${name}, ${LONG}.</p>${i % 2 ? '<p>It is fine.</p>' : ''}<p>Ask me about it on day ${i}.</p></div></div>`,
    ),
    rowsOf((name, i) => ({
      author: DEPARTMENTS[i % 5],
      date: `2022-02-1${i}`,
      text: `I have a ${name}, ${LONG}.\n${i % 2 ? 'It is fine.\n' : ''}Ask me about it on day ${i}.`,
      link: `https://shop.example/t/1#post-90${i}`,
    })),
  ),
  'a featured first item with other markup': shape(
    `<div>${each(THINGS, (name, i) => (i ? `<article class="story"><h3><a href="/p/${i}">${name}</a></h3><time>2023-04-0${i + 1}</time></article>` : `<article class="story featured"><h2><a href="/p/0">${name}</a></h2><time>2023-04-01</time></article>`))}</div>`,
    rowsOf((title, i) => ({ title, date: `2023-04-0${i + 1}`, link: linkOf(i) })),
  ),
  'a table made of divs with hashed classes': shape(
    `<div class="css-1q2w3e">${each(THINGS, (name, i) => `<div class="css-9z8y7x"><div class="css-a1b2c3"><a href="/p/${i}">${name}</a></div><div class="css-a1b2c3">${priceOf(i)}</div><div class="css-a1b2c3">${i + 1} May 2020</div></div>`)}</div>`,
    rowsOf((title, i) => ({ title, price: priceOf(i), date: `${i + 1} May 2020`, link: linkOf(i) })),
  ),
};
