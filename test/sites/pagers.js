// Pagers whose Next is easily lost or followed for ever. Each site has four pages of three items.
import { each, page } from './html.js';

export const LAST_PAGE = 4;
export const itemsOn = (n) => ['Anvil', 'Bucket', 'Chisel'].map((name) => `${name} ${n}`);

const to = (n, inner, attributes = '') => `<a href="?page=${n}" ${attributes}>${inner}</a>`;
const arrow = (way) =>
  `<svg width="16" height="16"><path d="${way === 'on' ? 'M4 2l8 6-8 6z' : 'M12 2l-8 6 8 6z'}"/></svg>`;

/** For each, its pager on page n, and what a person clicks on page 1. */
export const PAGERS = {
  'numbers with no Next': [
    (n) =>
      `<ul class="pages">${each([1, 2, 3, 4], (i) => (i === n ? `<li class="active"><span>${i}</span></li>` : `<li>${to(i, i)}</li>`))}</ul>`,
    '.pages a',
  ],
  'numbers that differ only in a utility class': [
    (n) =>
      `<nav class="flex">${each([1, 2, 3, 4], (i) => to(i, i, `class="px-3 ${i === n ? 'bg-blue-600' : 'bg-white'}"`))}</nav>`,
    'nav a:nth-child(2)',
  ],
  'numbers between bars, of which the third is clicked': [
    (n) =>
      `<p class="pages">${each([1, 2, 3, 4], (i) => `${i === n ? `<strong>${i}</strong>` : to(i, i)}<span>|</span>`)}</p>`,
    '.pages a:nth-of-type(2)',
  ],
  'an icon with a generated id': [
    (n) =>
      `<div>${n > 1 ? to(n - 1, arrow('back'), `id="b${n}x93k1"`) : ''}${n < LAST_PAGE ? to(n + 1, arrow('on'), `id="f${n}q71z4"`) : ''}</div>`,
    'svg path',
  ],
  'Next stays on the last page': [
    (n) => `<p>${to(Math.min(n + 1, LAST_PAGE), 'Next')} at ${performance.now()}</p>`,
    'p a',
  ],
  'Next points back to page 1': [(n) => `<p>${to((n % LAST_PAGE) + 1, 'Next')} at ${performance.now()}</p>`, 'p a'],
  'a Previous appears from page 2 on': [
    (n) =>
      `<div class="pager">${n > 1 ? to(n - 1, '«', 'class="step"') : ''} ${n < LAST_PAGE ? to(n + 1, '»', 'class="step"') : ''}</div>`,
    '.step',
  ],
};

export function pagedList(pager, url) {
  const n = Number(url.searchParams.get('page') ?? 1);
  return page(
    `<main>${each(itemsOn(n), (name) => `<div class="card"><h3>${name}</h3><span>In stock</span></div>`)}</main>${pager(n)}`,
  );
}
