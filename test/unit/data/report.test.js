import { expect, test } from 'vitest';
import { parseStatedTotal } from '../../../lib/core/clean/stated-total';
import { groundsOf, verdictOf } from '../../../lib/core/model/verdict';
import { whyStopped } from '../../../lib/data/report/why-stopped';
import { recipeOf, runOn } from '../support/memory-run';
import { findingTexts } from '../support/memory-run.js';

const list = { lists: [{ selector: 'li', fields: [{ name: 'name', selector: ':scope' }] }] };
const paged = { ...list, next: { selector: 'a' } };
const pageOf = (names, next, total = '') =>
  `<p>${total}</p>${[...names].map((name) => `<li>${name}</li>`).join('')}${next ? `<a href="${next}">Next</a>` : ''}`;

async function reportOn(site, page, options) {
  const { run, recipe } = await runOn(site, recipeOf({ page }, options));
  return {
    verdict: verdictOf(run).label,
    grounds: groundsOf(run),
    why: whyStopped(run, recipe),
    findings: findingTexts(run),
  };
}

test.for([
  [pageOf('b'), 'Finished', 'Ended: no Next on page 2.'],
  [pageOf(''), 'Finished with gaps', 'Ended: page 2 has no items and no Next.'],
  [pageOf('b', '/'), 'Finished', 'Ended: Next on page 2 leads to a page already read.'],
  [pageOf('a', '/3'), 'Finished with gaps', 'Ended: page 2 only repeats earlier rows.'],
  [pageOf('b', '/3'), 'Finished with gaps', 'Ended: page 3 failed, so later pages were not found.'],
  [
    pageOf('b', 'https://other.example/'),
    'Finished with gaps',
    'Ended: page 3 was refused, so later pages were not found.',
  ],
])('with %s as page 2: %s. %s', async ([second, verdict, why]) => {
  expect(await reportOn({ '/': pageOf('a', '/2'), '/2': second }, paged)).toMatchObject({ verdict, why });
});

test('a limit is named, and does not read as a complete run', async () => {
  expect(await reportOn({ '/': pageOf('a', '/2') }, paged, { crawl: { maxPages: 1 } })).toMatchObject({
    verdict: 'Stopped at its limit',
    why: 'Ended: page limit of 1, with at least 1 page not read.',
  });
});

test('an empty page in the middle of a list is a gap', async () => {
  const report = await reportOn({ '/': pageOf('a', '/2'), '/2': pageOf('', '/3'), '/3': pageOf('b') }, paged);
  expect(report).toMatchObject({
    verdict: 'Finished with gaps',
    findings: ['1 page held nothing of what was picked.'],
  });
});

const total = { selector: 'p' };

test.for([
  ['3 results', 'Complete', []],
  ['1–2 of 1,400', 'Finished with gaps', ['3 rows; the site says 1,400, so 1,397 are missing. https://shop.example/']],
  ['Sorted by name', 'Finished', ['The site’s total was not found on 1 page.']],
])('a list of three that says “%s”: %s', async ([says, verdict, findings]) => {
  const site = { '/': pageOf('ab', '/2', says), '/2': pageOf('c', '', says) };
  expect(await reportOn(site, { ...paged, total })).toMatchObject({ verdict, findings });
});

test('a range of start pages is one list, and categories are each their own', async () => {
  const starts = { urls: ['/[1-2]'] };
  const range = await reportOn({ '/1': pageOf('ab', '', 3), '/2': pageOf('c', '', 3) }, { ...list, total }, starts);
  expect(range).toMatchObject({ verdict: 'Complete', grounds: 'Proof: 3 rows; the site says 3.', findings: [] });
  const categories = await reportOn(
    { '/1': pageOf('ab', '', 2), '/2': pageOf('c', '', 2) },
    { ...list, total },
    starts,
  );
  expect(categories.findings).toEqual(['1 row; the site says 2, so 1 is missing. https://shop.example/2']);
});

test.for([
  ['Showing 1–24 of 1,400', 1400],
  ['12 results for “TV 2026”', 12],
  ['1.400 Treffer', 1400],
  ['Page 1 of 60 (1 400 products)', 1400],
  ['共1400件', 1400],
  ['Books (87)', 87],
])('the total in “%s” is %i', ([text, wanted]) => {
  expect(parseStatedTotal(text)).toBe(wanted);
});

test('values and blocks that the recipe passed over are counted', async () => {
  const block = (name, ...prices) =>
    `<div class="${name}"><b>A</b>${prices.map((price) => `<i>${price}</i>`).join('')}</div>`;
  const fields = [
    { name: 'name', selector: 'b' },
    { name: 'price', selector: 'i' },
  ];
  const site = { '/': `${block('item', 1, 2)}${block('item', 1, 1)}${block('premium', 3)}<div>Advert</div>` };
  expect((await reportOn(site, { lists: [{ selector: '.item', fields }] })).findings).toEqual([
    '1 block beside the list had the same columns, but is not in the table.',
    '“price” had more than one value once; the first was taken.',
  ]);
});

test.for(['/', '/en/', '/all'])(
  'an item that is redirected to %s has failed, and takes no values from there',
  async (movedTo) => {
    const site = {
      '/': '<h1>Home</h1>',
      '/en/': '<h1>Home</h1>',
      '/all': '<h1>All</h1><li><a href="/gone">Mug</a></li>',
      '/gone': { movedTo },
    };
    const pages = {
      list: { lists: [{ ...list.lists[0], links: [{ selector: 'a', to: 'item' }] }] },
      item: { fields: [{ name: 'title', selector: 'h1' }] },
    };
    const { rows } = await runOn(site, recipeOf(pages, { urls: ['/all'] }));
    expect(rows).toEqual([
      { name: 'Mug', title: null, at: '/gone', error: expect.stringContaining('seems to be gone') },
    ]);
  },
);

test('an empty last page is no gap once the total is met', async () => {
  const site = { '/': pageOf('ab', '/2', 2), '/2': pageOf('') };
  expect(await reportOn(site, { ...paged, total })).toMatchObject({
    verdict: 'Complete',
    why: 'Ended: no Next on page 2.',
  });
});

test('an item that moves to the next page during the run does not count twice towards the total', async () => {
  const site = { '/': pageOf('ab', '/2', 4), '/2': pageOf('bc', '', 4) };
  expect(await reportOn(site, { ...paged, total })).toMatchObject({
    verdict: 'Finished with gaps',
    findings: [expect.stringMatching(/^1 row came again on a later page, so as many may be missing/)],
  });
});

test('a page number in the items’ links or scripts does not hide a repeat', async () => {
  const site = (path) => {
    const n = Number(path.slice(1) || 1);
    const items = ['a', 'b'].map(
      (name) => `<li><i href="/item/${name}?from=${n}">${name}</i><script>track(${n})</script></li>`,
    );
    return `${items.join('')}<a href="/${n + 1}">Next</a>`;
  };
  const lists = [{ selector: 'li', fields: [{ name: 'link', selector: 'i', read: 'link' }] }];
  expect((await reportOn(site, { ...paged, lists }, { crawl: { maxPages: 9 } })).why).toBe(
    'Ended: page 2 only repeats earlier rows.',
  );
});
