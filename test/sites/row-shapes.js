// Page shapes that make other scrapers shift, double or lose values. Each has the clicks that a person would make,
// as [selector, nth], and the rows that they must give.
import { each, page } from './html.js';

const STYLE = `body { font: 16px/1.5 sans-serif; margin: 24px } .card, .job { border: 1px solid #ccc; margin: 8px 0; padding: 8px }
  h2, h3, p { margin: 4px 0 } .tag { padding: 2px 8px; margin-right: 6px; background: #eee } img, .photo { display: block; width: 60px; height: 40px; background-color: #ddd }
  .sr-only { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0) }`;
const shape = (body, clicks, rows) => ({
  html: page(`<h1>Results</h1><main>${body}</main>`, { style: STYLE }),
  clicks,
  rows,
});

const GOODS = [
  ['Oak stool', '$24.00'],
  ['Linen apron', '$18.50'],
  ['Copper kettle', null],
  ['Wool blanket', '$89.00'],
  ['Clay jug', '$12.00'],
];
const amountOf = (text) => text && Number(text.replace(/[$,]/g, ''));
const price = (text) => (text ? `<p class="price">${text}</p>` : '');

const JOBS = [
  ['Baker', 'Crumb & Co', ['Full-time', 'Europe']],
  ['Welder', 'Ironside', ['Asia', '$52,000', 'Contract']],
  ['Editor', 'Daily Post', ['Canada', 'Part-time']],
  ['Driver', 'Quickvan', ['Contract', 'Worldwide']],
  ['Nurse', 'Wellway', ['$61,000', 'Full-time', 'Europe']],
  ['Tutor', 'Brightly', ['Europe', 'Part-time']],
];
const tagOf = (tags, pattern) => tags.find((tag) => pattern.test(tag)) ?? null;
const jobs = each(
  JOBS,
  ([title, company, tags], i) => `<div class="job"><a class="company" href="/company/${i}">${company}</a>
  <p><a href="/job/${i}">${title}</a></p><div>${each(tags, (tag) => `<span class="tag">${tag}</span>`)}</div></div>`,
);

const WEATHER = [
  ['Oslo', 'Sunny', 'North'],
  ['Lima', 'Rain', 'South'],
  ['Pune', 'Sunny', 'East'],
  ['Bern', 'Snow', 'North'],
  ['Kobe', 'Rain', 'East'],
  ['Reno', 'Snow', 'South'],
  ['Cork', 'Rain', 'North'],
];

const LONG = 'A kettle of hammered copper with a whistle and a beech handle';

export const ROW_SHAPES = {
  'one card has no price, and only the last has a tag': shape(
    each(
      GOODS,
      ([name, cost], i) =>
        `<div class="card"><h3>${name}</h3>${price(cost)}${i === 4 ? '<span class="tag">New</span>' : ''}</div>`,
    ),
    [
      ['h3', 0],
      ['.price', 0],
      ['.tag', 0],
    ],
    GOODS.map(([title, cost], i) => ({ title, price: amountOf(cost), tag: i === 4 ? 'New' : null })),
  ),
  'the price is picked first, and the name in another card': shape(
    each(GOODS, ([name, cost]) => `<div class="card"><div><h3>${name}</h3></div><div>${price(cost)}</div></div>`),
    [
      ['.price', 2],
      ['h3', 1],
    ],
    GOODS.map(([title, cost]) => ({ price: amountOf(cost), title })),
  ),
  'names and prices have no container': shape(
    each(GOODS, ([name, cost]) => `<h3>${name}</h3>${price(cost)}`),
    [
      ['h3', 0],
      ['.price', 1],
    ],
    GOODS.map(([title, cost]) => ({ title, price: amountOf(cost) })),
  ),
  'names and prices have no container, and the price is picked first': shape(
    each(GOODS, ([name, cost]) => `<h3>${name}</h3>${price(cost)}`),
    [
      ['.price', 1],
      ['h3', 0],
    ],
    GOODS.map(([title, cost]) => ({ price: amountOf(cost), title })),
  ),
  'salary, contract and region are tags of one class in any order': shape(
    jobs,
    [
      ['.job p a', 0],
      ['.tag', 3],
      ['.tag', 0],
      ['.tag', 1],
    ],
    JOBS.map(([title, , tags]) => ({
      title,
      salary: amountOf(tagOf(tags, /\$/)),
      contract: tagOf(tags, /time|Contract/),
      tag: tagOf(tags, /Europe|Asia|Canada|World/),
    })),
  ),
  'look-alike words change places': shape(
    each(
      WEATHER,
      ([city, ...tags], i) =>
        `<div class="card"><h3>${city}</h3>${each(i % 2 ? tags.reverse() : tags, (tag) => `<span class="tag">${tag}</span>`)}</div>`,
    ),
    [
      ['h3', 0],
      ['.tag', 0],
      ['.tag', 1],
    ],
    WEATHER.map(([title, sky, wind]) => ({ title, tag: sky, 'tag 2': wind })),
  ),
  'a price has a hidden twin': shape(
    each(
      GOODS,
      ([name], i) =>
        `<div class="card"><h3>${name}</h3><p class="price"><span class="sr-only">$${i + 21}.50</span><span aria-hidden="true">$${i + 21}<sup>50</sup></span></p></div>`,
    ),
    [
      ['h3', 0],
      ['[aria-hidden]', 1],
    ],
    GOODS.map(([title], i) => ({ title, price: i + 21.5 })),
  ),
  'a title ends in a screen-reader note': shape(
    each(
      GOODS,
      ([name, cost], i) =>
        `<div class="card"><h3><a href="/item/${i}">${name}<span class="sr-only"> Opens in a new window</span></a></h3>${price(cost)}</div>`,
    ),
    [['h3 a', 1]],
    GOODS.map(([title]) => ({ title })),
  ),
  'a title is cut short, with the whole in its tooltip': shape(
    each(
      GOODS,
      ([name, cost], i) =>
        `<div class="card"><h3><a href="/item/${i}" title="${i === 2 ? LONG : name}">${i === 2 ? 'A kettle of hammered ...' : name}</a></h3>${price(cost)}</div>`,
    ),
    [['h3 a', 0]],
    GOODS.map(([title], i) => ({ title: i === 2 ? LONG : title })),
  ),
  'one record is two sibling rows': shape(
    `<table>${each(
      GOODS,
      (
        [name, cost],
        i,
      ) => `<tr class="head"><td class="rank">${i + 1}.</td><td class="title"><a href="/item/${i}">${name}</a></td></tr>
      <tr><td></td><td class="sub">${cost ? `<span class="price">${cost}</span>` : ''} <a href="/talk/${i}">${i + 3} comments</a></td></tr><tr class="spacer"></tr>`,
    )}</table>`,
    [
      ['.title a', 0],
      ['.price', 1],
    ],
    GOODS.map(([title, cost]) => ({ title, price: amountOf(cost) })),
  ),
  'one record is a dt and a dd': shape(
    `<dl>${each(GOODS, ([name, cost], i) => `<dt><a href="/item/${i}">${name}</a></dt>${cost ? `<dd>${cost}</dd>` : ''}`)}</dl>`,
    [
      ['dt a', 0],
      ['dd', 1],
    ],
    GOODS.map(([title, cost]) => ({ title, price: amountOf(cost) })),
  ),
  'rows alternate between two classes': shape(
    `<table><tr><th>Item</th><th>Stock</th></tr>${each([...GOODS, ...GOODS], ([name], i) => `<tr><td class="${i % 2 ? 'dark' : 'light'}"><a href="/item/${i}">${name} ${i}</a></td><td class="${i % 2 ? 'dark' : 'light'}">${i + 1}</td></tr>`)}</table>`,
    [
      ['td a', 0],
      ['td:last-child', 1],
    ],
    [...GOODS, ...GOODS].map(([name], i) => ({ Item: `${name} ${i}`, Stock: String(i + 1) })),
  ),
  'the picture is a CSS background': shape(
    each(
      GOODS,
      ([name], i) =>
        `<div class="card"><div class="photo" style="background-image: url('/photo/${i}.jpg')"></div><h3>${name}</h3></div>`,
    ),
    [
      ['h3', 0],
      ['.photo', 1],
    ],
    GOODS.map(([title], i) => ({ title, image: `/photo/${i}.jpg` })),
  ),
  'the picture is lazy, behind a placeholder': shape(
    each(
      GOODS,
      ([name], i) =>
        `<div class="card"><img ${i ? `src="/loading.gif" data-src="/photo/${i}.jpg"` : 'src="/photo/0.jpg"'} alt=""><h3>${name}</h3></div>`,
    ),
    [
      ['h3', 0],
      ['img', 0],
    ],
    GOODS.map(([title], i) => ({ title, image: `/photo/${i}.jpg` })),
  ),
  'every card has a badge, and a style sheet hides most': shape(
    `<style>.is-off { display: none }</style>${each(GOODS, ([name], i) => `<div class="card"><h3>${name}</h3><span class="badge${i === 1 ? '' : ' is-off'}">Sold out</span></div>`)}`,
    [
      ['h3', 0],
      ['.badge', 1],
    ],
    GOODS.map(([title], i) => ({ title, badge: i === 1 ? 'Sold out' : null })),
  ),
  'a rating is drawn in stars': shape(
    each(
      GOODS,
      ([name], i) =>
        `<div class="card"><h3>${name}</h3><p class="rating ${i % 2 ? 'Two' : 'Five'}">${'<i class="star" style="display: inline-block; width: 14px; height: 14px"></i>'.repeat(5)}</p></div>`,
    ),
    [
      ['h3', 0],
      ['.star', 2],
    ],
    GOODS.map(([title], i) => ({ title, rating: i % 2 ? 2 : 5 })),
  ),
};

/** An item's first link is the company, and its second the job. */
export const COMPANY_FIRST = ROW_SHAPES['salary, contract and region are tags of one class in any order'].html;
