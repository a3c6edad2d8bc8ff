import { expect, test } from 'vitest';
import { extract } from '../../../lib/page/extract/extract';
import { findDifferences } from '../../../lib/page/parse/compare-readings';
import { parsed } from '../support/parsed';

const fields = ['b', 'i'].map((selector, i) => ({ name: ['name', 'price'][i], selector }));
const page = {
  lists: [{ selector: 'li', fields, links: [{ selector: 'a', to: 'item' }] }],
  links: [{ selector: 'nav a', to: 'list', all: true }],
  next: { selector: '.next' },
};

/** Each item is "name,price,address". */
function list(...items) {
  const itemOf = ([name, price = '', href]) =>
    `<li><b>${name}</b><i>${price}</i>${href ? `<a href="${href}">Open</a>` : ''}`;
  return `<ul>${items.map((item) => itemOf(item.split(','))).join('')}</ul>`;
}
const many = (price) => list(...Array.from({ length: 100 }, (_, n) => `Mug ${n},${price(n)}`));
const nav = (...hrefs) => `<nav>${hrefs.map((href) => `<a href="${href}">Go</a>`).join('')}</nav>`;
const NEXT = '<a class="next" href="/2">Next</a>';

function wordsFor(...pages) {
  const [shown, ...fetched] = pages.map((html) => extract(parsed(html), page, 'https://a.example/'));
  return findDifferences(page, shown, fetched).map(({ words }) => words);
}

test.for([
  [
    'one cell in a hundred',
    [many((n) => n), many((n) => (n === 64 ? 640 : n))],
    '“price” is “64” in a tab, and “640” when fetched',
  ],
  ['lost letters', [list('Café,1'), list('Caf\uFFFD,1')], '“name” is “Café” in a tab, and “Caf\uFFFD” when fetched'],
  [
    'a value that a script takes away',
    [list('Mug,', 'Jug,2'), list('Mug,1', 'Jug,2')],
    '“price” is empty in a tab, and “1” when fetched',
  ],
  ['no items', [list('Mug', 'Jug'), ''], 'a tab shows 2 items, and a fetch gives none'],
  ['an added item', [list('Mug', 'Jug'), list('Mug')], 'a tab shows the item “Jug”, and a fetch does not'],
  ['a removed item', [list('Mug', 'Pot'), list('Mug', 'Jug', 'Pot')], 'a tab shows 2 items, and a fetch gives 3'],
  ['another order', [list('Jug', 'Mug'), list('Mug', 'Jug')], 'a tab shows the items in another order (“Jug”, “Mug”…)'],
  [
    'a link',
    [list('Mug,1,/mug'), list('Mug,1,/x')],
    '“link to item” is “https://a.example/mug” in a tab, and “https://a.example/x” when fetched',
  ],
  ['a Next', [list('Mug') + NEXT, list('Mug')], '“Next” is “https://a.example/2” in a tab, and empty when fetched'],
  [
    'one of every link',
    [nav('/a', '/b'), nav('/a')],
    '“link to list” is “https://a.example/b” in a tab, and empty when fetched',
  ],
  [
    'a steady cell beside a counter',
    [list('Mug,5', 'Jug,7'), list('Mug,4', 'Jug,0'), list('Mug,6', 'Jug,0')],
    '“price” is “7” in a tab, and “0” when fetched',
  ],
  [
    'a placeholder in a random list',
    [list('Mug,5'), list('Jug,0'), list('Pot,0')],
    '“price” is “5” in a tab, and “0” when fetched',
  ],
])('a difference is found in %s', ([, pages, words]) => {
  expect(wordsFor(...pages)).toEqual([words]);
});

test.for([
  ['a counter', [list('Mug,5'), list('Mug,4'), list('Mug,6')]],
  ['a token in links', [list('Mug,1,/mug?t=b'), list('Mug,1,/mug?t=a'), list('Mug,1,/mug?t=c')]],
  ['a tracking parameter', [list('Mug,1,/mug?utm_source=x'), list('Mug,1,/mug')]],
  ['an age', [list('Mug,4 minutes ago'), list('Mug,3 minutes ago')]],
  ['a date that a script shows as an age', [list('Mug,3 months ago'), list('Mug,1 May 2026')]],
  [
    'a rotating advert',
    [list('Mug,1', 'Ad B,8', 'Jug,2'), list('Ad A,7', 'Mug,1', 'Jug,2'), list('Mug,1', 'Jug,2', 'Ad C,9')],
  ],
  ['a shuffled list', [list('Jug', 'Pot', 'Mug'), list('Mug', 'Jug', 'Pot'), list('Pot', 'Jug', 'Mug')]],
  ['a shifting list', [list('C,3', 'B,2'), list('B,2', 'A,1'), list('D,4', 'C,3')]],
  ['the copies of a slider', [list('Jug', 'Mug', 'Jug', 'Mug'), list('Mug', 'Jug')]],
  ['a list of which a script shows the beginning', [list('Mug'), list('Mug', 'Jug')]],
  ['a Next that a script removes', [list('Mug'), list('Mug') + NEXT]],
  ['links for sharing', [nav('/a', 'https://social.example/'), nav('/a', '/b')]],
])('no difference comes of %s', ([, pages]) => {
  expect(wordsFor(...pages)).toEqual([]);
});
