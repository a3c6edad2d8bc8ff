import { expect, test, vi } from 'vitest';
import { pagersIn } from '../../../lib/page/detect/paging/pagers';
import { extract, extractContent } from '../../../lib/page/extract/extract';
import { parseDataSource } from '../../../lib/page/formats/source';
import { detectAndExtract } from '../../../lib/page/parse/detect-source';
import { nextControls } from '../../../lib/page/values/next-links';
import { detectedRecipe, tryDetectedNext } from '../../../lib/runtime/cli-page/detected-recipe';
import { each } from '../../sites/html.js';
import { cards, inSite } from '../../sites/list-pages.js';
import { detected } from '../support/detected.js';
import { parsed } from '../support/parsed';

const START = 'https://shop.example/all';
const LAST = 7;
const PAGES = [1, 2, 3, 4, 5, 6, 7];
const listWith = (after) => inSite(`<h1>Results</h1><div>${cards()}</div>${after}`);
const NAMES = ['', 'Alder', 'Back Lane', 'Cedar', 'Dune 2', 'End Row', 'Fern', 'Gorse'];
const from = (n) => `/all?from=${encodeURIComponent(NAMES[n])}`;
const bothWays = (write) => (n) =>
  `<div>${n > 1 ? write(n - 1, 'Previous') : ''} ${n < LAST ? write(n + 1, 'Next') : ''}</div>`;

test.for([
  ['the target’s name', bothWays((n, way) => `<a href="${from(n)}" title="All">${way} page (${NAMES[n]})</a>`)],
  ['one title for both ways', bothWays((n, way) => `(<a href="${from(n)}" title="Villages">${way} page</a>)`)],
  ['a count', bothWays((n, way) => `<a href="${from(n)}">${way.toLowerCase()} ${n === LAST ? 12 : 50}</a>`)],
  ['a cursor in a menu', bothWays((n, way) => `<span class="index-nav"><a href="${from(n)}">${way} page</a></span>`)],
])('a link with %s means Next on every page', async ([, pager]) => {
  const at = (n) => (n > 1 ? new URL(from(n), START).href : START);
  const { page } = await detected(listWith(pager(1)));
  const wanted = PAGES.map((n) => (n < LAST ? at(n + 1) : null));
  expect(PAGES.map((n) => extract(parsed(listWith(pager(n))), page, at(n)).next)).toEqual(wanted);
  expect((await detected(listWith(pager(2)), at(2))).next).toBe(at(3));
});

/** Shows three numbers at a time. Each control's `data-to` is the page that it leads to. */
const inBlocks =
  (control, current, more = '…') =>
  (n) => {
    const first = n - ((n - 1) % 3);
    const shown = PAGES.slice(Math.min(first, LAST - 2) - 1, first + 2);
    return `${first > 1 ? control(shown[0] - 1, '…') : ''}${each(shown, (i) => (i === n ? current(i) : control(i, i)))}${first + 3 <= LAST ? control(first + 3, more) : ''}`;
  };
const within = (open, close, pager) => (n) => open + pager(n) + close;
const postback = (n, text) => `<a data-to="${n}" href="javascript:post('grid','Page$${n}')">${text}</a>`;
const icon = (n, to, path) =>
  `<button data-to="${to}" ${to === n || !PAGES.includes(to) ? 'disabled' : ''}><svg><path d="${path}"/></svg></button>`;

test.for([
  ['a bare button', (n) => (n < LAST ? `<button data-to="${n + 1}">Next</button>` : '')],
  ['a link without href', bothWays((n, way) => `<a data-to="${n}">${way}</a>`)],
  [
    'icons beside a count',
    (n) =>
      `<div><span>${8 * n - 7}–${8 * n} of 56</span><div>${icon(n, 1, 'M1 1')}${icon(n, n - 1, 'M2 2')}${icon(n, n + 1, 'M3 3')}${icon(n, LAST, 'M4 4')}</div></div>`,
  ],
  [
    'a jump before Next',
    (n) =>
      `<ul class="pagination"><li class="jump-next" title="Next 5 Pages"><a data-to="${n + 5}" tabindex="0">•••</a></li><li title="Next Page"><button data-to="${n + 1}" ${n < LAST ? '' : 'disabled'}><i></i></button></li></ul>`,
  ],
  [
    'numbers as buttons',
    within(
      '<div>',
      '</div>',
      inBlocks(
        (n, text) => `<button data-to="${n}">${text}</button>`,
        (n) => `<button aria-current="page">${n}</button>`,
      ),
    ),
  ],
  [
    'numbers as list items',
    within(
      '<ul class="pager">',
      '</ul>',
      inBlocks(
        (n, text) => `<li data-to="${n}">${text}</li>`,
        (n) => `<li class="active">${n}</li>`,
      ),
    ),
  ],
  [
    'numbers that post back',
    within(
      '<p>',
      '</p>',
      inBlocks(postback, (n) => `<span>${n}</span>`),
    ),
  ],
  [
    'a Next that leads to the next block',
    within(
      '<p>',
      '</p>',
      inBlocks(postback, (n) => `<b>${n}</b>`, 'Next'),
    ),
  ],
  [
    'numbers that link to fragments',
    within(
      '<p class="pager">',
      '</p>',
      inBlocks(
        (n, text) => `<a data-to="${n}" href="#page-${n}">${text}</a>`,
        (n) => `<span>${n}</span>`,
      ),
    ),
  ],
])('each click goes one page on: %s', async ([, pager]) => {
  const { page } = await detected(listWith(pager(1)));
  const targetOn = (n) =>
    nextControls(parsed(listWith(pager(n))), page, START).find((control) => !control.disabled)?.dataset.to;
  expect(page.next.by).toBe('click');
  expect(PAGES.map(targetOn)).toEqual(['2', '3', '4', '5', '6', '7', undefined]);
});

test.for([
  [
    'a table',
    within(
      '<td colspan="3"><table><tr>',
      '</tr></table></td>',
      inBlocks(
        (n, text) => `<td>${postback(n, text)}</td>`,
        (n) => `<td><span>${n}</span></td>`,
      ),
    ),
  ],
  [
    'two cells',
    within(
      '<td>Pages</td><td colspan="2">',
      '</td>',
      inBlocks(postback, (n) => `<span>${n}</span>`),
    ),
  ],
])('a pager in the last row, as %s, is no item', async ([, pager]) => {
  const rowsOn = (n) => NAMES.slice(1, 5 + (n % 2)).map((name, i) => [`L-${n}0${i}`, `${name} Cafe`, `Ward ${name}`]);
  const grid = (n) =>
    inSite(
      `<h1>Licences</h1><table><tr><th>Licence</th><th>Business</th><th>Ward</th></tr>${each(rowsOn(n), (row) => `<tr>${each(row, (cell) => `<td>${cell}</td>`)}</tr>`)}<tr>${pager(n)}</tr></table>`,
    );
  const { page } = await detected(grid(1));
  for (const n of PAGES) {
    const document = parsed(grid(n));
    expect(extract(document, page, START).lists[0].map(({ fields }) => fields)).toEqual(rowsOn(n));
    expect(nextControls(document, page, START).map(({ dataset }) => Number(dataset.to))).toEqual(
      n < LAST ? [n + 1] : [],
    );
  }
});

const buttons = (numbers) => each(numbers, (n, i) => `<button ${i ? '' : 'class="active"'}>${n}</button>`);

test.for([
  ['a carousel’s arrow', '<div class="slider"><button class="next" aria-label="Next">›</button></div>'],
  ['a jump', '<div class="pager"><button>Next 5 pages</button></div>'],
  ['a last page’s Next without href', '<div class="pager"><a href="?page=0">Previous</a> <a>Next</a></div>'],
  ['sizes', `<div>${buttons([38, 39, 40])}</div>`],
  ['marks', `<div class="rating">${buttons([1, 2, 3, 4, 5])}</div>`],
  ['a form’s steps', `<form method="post"><div>${buttons([1, 2, 3])}</div><button>Next page</button></form>`],
])('%s: no way forward', async ([, html]) => {
  expect((await detected(listWith(html))).page.next).toBeUndefined();
});

test('numbers that are buttons make a pager', () => {
  expect(pagersIn(parsed(`<nav id="own">${buttons([1, 2, 3, 14])}</nav>`), START).map(({ id }) => id)).toEqual(['own']);
});

test.for([
  [{ next_page: 2 }, '', '?page=2'],
  [{ next_page: 3 }, '?p=2', '?p=3'],
  [{ next_offset: 3 }, '', '?offset=3'],
  [{ has_more: true }, '', '?page=2'],
  [{ has_more: true, offset: 0 }, '', '?offset=3'],
  [{ meta: { current_page: 1, last_page: 3 } }, '', '?page=2'],
  [{ number: 0, totalPages: 3 }, '', '?page=1', '?page=0'],
  [{ next_page: null }, '', null],
  [{ has_more: false, number: 1 }, '', null],
])('an answer with %j at “%s” leads to %s', async ([paging, query, wanted, start = query]) => {
  const source = { results: NAMES.slice(1, 4).map((name, id) => ({ id, name })), ...paging };
  const url = START + query;
  const { next, recipe } = await detectedRecipe(
    detectAndExtract(parseDataSource(JSON.stringify(source), 'json'), 'json', url),
    url,
  );
  expect([next, recipe.start.urls]).toEqual([wanted && START + wanted, [START + start]]);
});

test.for([
  ['other rows is followed', '?page=2', (html) => html.replaceAll('href="/', 'href="/more/'), undefined, 1],
  ['the same rows is clicked', '?page=2', (html) => html, 'click', 1],
  ['no page in its address is not fetched', '?do=next', (html) => html, undefined, 0],
])('a Next with %s', async ([, query, change, by, fetches]) => {
  const html = listWith(`<p class="pager"><a href="${query}">Next</a></p>`);
  const read = vi.fn(async ({ url, page }) => ({ content: extractContent(parsed(change(html)), page, url) }));
  const { recipe } = await tryDetectedNext(detectAndExtract(parsed(html), 'html', START), START, read);
  expect([recipe.pages.start.next.by, read.mock.calls.length]).toEqual([by, fetches]);
});
