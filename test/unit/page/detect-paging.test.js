import { expect, test } from 'vitest';
import { parseStatedTotal } from '../../../lib/core/clean/stated-total';
import { extract } from '../../../lib/page/extract/extract';
import { nextControls } from '../../../lib/page/values/next-links';
import { each } from '../../sites/html.js';
import { cards, inSite } from '../../sites/list-pages.js';
import { LAST_PAGE, PAGERS } from '../../sites/pagers.js';
import { detected } from '../support/detected.js';
import { parsed } from '../support/parsed';

const at = (n) => `https://shop.example/all?page=${n}`;
const listWith = (after, before = '') => inSite(`<h1>Results</h1>${before}<div>${cards()}</div>${after}`);
const link = (n, inner, more = '') => `<a href="?page=${n}" ${more}>${inner}</a>`;

test.for([
  'Next ›',
  'Nächste Seite',
  'Page suivante',
  'Siguiente',
  'Próxima',
  'Successiva',
  'Volgende',
  'Następna',
  'Далее',
  'Sonraki',
  '下一页',
  '次へ',
  '다음',
  'التالي',
  '« Older posts',
  'Load more',
  '→',
  '<i class="icon-chevron-right"></i>',
  '<img src="/next.gif">',
])('“%s” leads on', async (words) => {
  const { next } = await detected(listWith(`<div class="pager"><a href="/all/from/20">${words}</a></div>`));
  expect(next).toBe('https://shop.example/all/from/20');
});

test('a link in the head leads on, where the pager is drawn by a script', async () => {
  expect((await detected(`<link rel="next" href="${at(2)}">${listWith('')}`)).next).toBe(at(2));
});

const blocksOfThree = (n) => {
  const from = n - ((n - 1) % 3);
  const numbers = [from, from + 1, from + 2].filter((i) => i <= LAST_PAGE);
  return `<p>${from > 1 ? link(from - 1, '…') : ''} ${each(numbers, (i) => (i === n ? `<b>${i}</b>` : link(i, i)))} ${from + 3 <= LAST_PAGE ? link(from + 3, '…') : ''}</p>`;
};
const bothWays = (write) => (n) =>
  `<div class="pager">${n > 1 ? write(n - 1, 'Back') : ''} ${n < LAST_PAGE ? write(n + 1, 'Onward') : ''}</div>`;

test.for([
  ...Object.entries(PAGERS).map(([name, [pager]]) => [name, pager]),
  ['numbers shown three at a time', blocksOfThree],
  [
    'ranges of items',
    (n) =>
      `<p>${each([1, 2, 3, 4], (i) => (i === n ? `<b>${8 * i - 7}-${8 * i}</b>` : link(i, `${8 * i - 7}-${8 * i}`)))}</p>`,
  ],
  ['one class for both ways', bothWays((n, words) => link(n, words, 'class="prevnext"'))],
  [
    'an arrow to the last page',
    (n) => `<p class="pager">${n < LAST_PAGE ? `${link(n + 1, '›')} ${link(LAST_PAGE, '»')}` : ''}</p>`,
  ],
])('the recipe from page 1 reaches every page: %s', async ([, pager]) => {
  const { page } = await detected(listWith(pager(1)), at(1));
  const steps = [1, 2, 3].map((n) => extract(parsed(listWith(pager(n))), page, at(n)).next);
  expect(steps).toEqual([at(2), at(3), at(4)]);
  expect((await detected(listWith(pager(LAST_PAGE)), at(LAST_PAGE))).next).toBeNull();
});

test.for([
  ['a disabled Next', '<ul class="pager"><li class="next disabled"><a href="?page=5">Next</a></li></ul>'],
  ['only Newer posts', '<a class="next" href="?page=3">Newer posts »</a>'],
  ['a carousel', '<div class="carousel"><a class="next" href="#slide-2">›</a></div>'],
  ['the next story', '<a href="/news/ferry-returns">Next</a>'],
  ['another list’s button', '<h2>Journal</h2><p>News</p><button>Load more</button>'],
  ['another site', '<a href="https://other.example/all?page=5">Next</a>'],
  [
    'a thread’s own pages',
    '<p><a href="/thread/9?page=1">1</a> <a href="/thread/9?page=2">2</a> <a href="/thread/9?page=3">3</a></p>',
  ],
])('%s is no next page', async ([, html]) => {
  expect((await detected(listWith(html), at(4))).page.next).toBeUndefined();
});

test.for(['Load more', 'Mehr anzeigen', 'Show 24 more products'])('a “%s” button is recognised', async (words) => {
  const html = listWith(`<button>${words}</button>`);
  const { next, page } = await detected(html);
  expect([next, page.next.by]).toEqual([null, 'click']);
  expect(nextControls(parsed(html), page, at(1)).map((button) => button.textContent)).toEqual([words]);
});

test.for(['<div class="scroll-sentinel"></div>', '<p>96 results</p>'])(
  'a list before %s is scrolled',
  async (after) => {
    expect((await detected(listWith(after))).page.next).toEqual({ by: 'scroll' });
  },
);

test.for([
  ['its pager', at(3), `<p>${link(1, 1)} ${link(2, 2)} <b>3</b></p>`, at(1)],
  ['First', at(8), `<div>${link(1, '« First')} <p>${link(7, 7)} <b>8</b> ${link(9, 9)}</p></div>`, at(1)],
  ['its address', 'https://shop.example/all/page/3/?sort=new', '', 'https://shop.example/all/?sort=new'],
  ['nothing, on page 1', at(1), `<p><b>1</b> ${link(2, 2)}</p>`, undefined],
])('page 1 is found by %s', async ([, url, pager, first]) => {
  expect((await detected(listWith(pager), url)).firstPage).toBe(first);
});

test.for([
  ['<p>Showing 1–8 of <b>1,400</b></p>', 1400],
  ['<p><span>1.400</span> Ergebnisse</p>', 1400],
  ['<p>96 results for “2026 lamps”</p>', 96],
  ['<p>共 57 条</p>', 57],
  ['<p>Page 1 of 175</p>', undefined],
  ['<p>About 9,000 results</p>', undefined],
  ['<p>Trusted by 500 shops</p>', undefined],
  ['<p>0 items</p>', undefined],
  ['<p class="cart">14 items</p>', undefined],
  ['<p>Seite 1 - 2 von 12</p>', undefined],
  ['<p>Buy 2 of 30 styles and save</p>', undefined],
])('the total in %s is %s', async ([words, total]) => {
  const html = listWith(link(2, 'Next'), words);
  const { page } = await detected(html, at(1));
  expect(parseStatedTotal(extract(parsed(html), page, at(1)).total ?? '')).toBe(total);
});
