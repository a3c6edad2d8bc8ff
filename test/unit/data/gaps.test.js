import { describe, expect, onTestFinished, test } from 'vitest';
import { gapsOf } from '../../../lib/core/model/gaps';
import { groundsOf, verdictOf } from '../../../lib/core/model/verdict';
import { mayLackRows } from '../../../lib/data/compare/known-rows';
import { exportRun } from '../../../lib/data/download/export-run';
import { fixesFor } from '../../../lib/data/report/gap-fixes';
import { findGapPlace } from '../../../lib/data/report/gap-places';
import { notesOf } from '../../../lib/data/report/notes';
import { db } from '../../../lib/data/store/database';
import { assertFollowable, followWayForward, rereadLists, wantOnlyThisPage } from '../../../lib/data/store/fix-list';
import { addRecipe, versionsOf } from '../../../lib/data/store/recipes';
import { requeueLostPages } from '../../../lib/data/store/requeue';
import { withWayForward } from '../../../lib/data/store/with-way-forward';
import { ORIGIN, recipeOf, runOn } from '../support/memory-run.js';

const fields = [
  { name: 'name', selector: 'b' },
  { name: 'price', selector: 'i' },
];
const list = { lists: [{ selector: '.item', fields }] };
const item = (name, price = '<i>5</i>', type = 'item') => `<li class="${type}"><b>${name}</b>${price}</li>`;
const pageOf = (names, after = '') => `<ul>${[...names].map((name) => item(name)).join('')}</ul>${after}`;
const nextTo = (path, name = 'next') => `<nav class="pagination"><a class="${name}" href="${path}">Next</a></nav>`;
const namesIn = (rows) => rows.map(({ name }) => name).join('');
const kindsOf = (run) => gapsOf(run).map(({ kind }) => kind);
const firstOfKind = (run, kind) => gapsOf(run).find((gap) => gap.kind === kind);
const follow = ({ run }) => followWayForward(run.id, firstOfKind(run, 'way-forward'));

async function runSaved(site, recipe, options) {
  onTestFinished(() => Promise.all(db.tables.map((table) => table.clear())));
  const { id: recipeId } = await addRecipe(recipe);
  const result = await runOn(site, recipe, { ...options, recipeId });
  return { ...result, saved: (await db.recipes.get(recipeId)).recipe, versions: await versionsOf(recipeId) };
}

describe('gaps and notes', () => {
  test.for([
    ['unlisted-blocks', `<ul>${item('a')}${item('b', undefined, 'premium')}</ul>`],
    ['garbled-text', pageOf(['caf\uFFFD'])],
    ['empty-column', `<ul>${item('a', '')}</ul>`],
    ['pages-empty', '<p>Back soon</p>'],
    ['pages-failed', { status: 404 }],
  ])('%s is a gap with a place, and the file’s name says so', async ([kind, page]) => {
    const { run, recipe } = await runSaved({ '/': page }, recipeOf({ list }));
    expect([kindsOf(run), verdictOf(run).tone, groundsOf(run)]).toEqual([[kind], 'warn', undefined]);
    expect(await findGapPlace(gapsOf(run)[0], run, recipe)).toEqual({ url: `${ORIGIN}/`, type: 'list' });
    expect((await exportRun(run, 'csv')).name).toMatch(/ with gaps\.csv$/);
  });

  test('a value that the site lacks is a note, and one that the column missed is a gap', async () => {
    const { run } = await runOn({ '/': `<ul>${item('a')}${item('b', '')}${item('c', '')}</ul>` }, recipeOf({ list }));
    expect([verdictOf(run).label, groundsOf(run), notesOf(run)]).toEqual([
      'Finished',
      'Gleaner looked for signs of more and found none, but nothing confirms the count.',
      ['The site has no value for “price” in 2 rows.'],
    ]);
    run.table.missed = [{ column: 'price', count: 1, examples: [`${ORIGIN}/`] }];
    expect([kindsOf(run), notesOf(run)]).toEqual([['missed-values'], ['The site has no value for “price” in 1 row.']]);
  });

  test('the site’s total outweighs a block that looks like an item', async () => {
    const site = { '/': `<p>2 results</p><ul>${item('a')}${item('b')}${item('Ad', undefined, 'promo')}</ul>` };
    const { run } = await runOn(site, recipeOf({ list: { ...list, total: { selector: 'p' } } }));
    expect([run.progress.unlisted, verdictOf(run).label]).toEqual([1, 'Complete']);
  });

  test.for([
    [{}, 'Finished'],
    [{ total: { stated: 2, found: 2 } }, 'Complete'],
    [{ total: { stated: 3, found: 2 }, short: [{ stated: 3, found: 2, url: ORIGIN }] }, 'Finished with gaps'],
    [{ repeated: 1 }, 'Finished with gaps'],
  ])('a table from version 0.1.0 with %j is %s, and offers no fix', async ([paging, label]) => {
    const { run, recipe } = await runOn({ '/': pageOf('ab') }, recipeOf({ list }));
    run.table.paging = { endings: {}, emptyTails: 0, unstated: 0, ...paging };
    expect([verdictOf(run).label, gapsOf(run).flatMap((gap) => fixesFor(gap, run, recipe))]).toEqual([label, []]);
  });
});

describe('a way forward', () => {
  const site = {
    '/': pageOf('ab', nextTo('/?page=2')),
    '/?page=2': pageOf('cd', nextTo('/?page=3', 'onward')),
    '/?page=3': pageOf('e'),
  };
  const lost = recipeOf({ list: { ...list, next: { selector: 'a.next' } } });

  test('is offered, and so is keeping to the page', async () => {
    const { run, recipe } = await runSaved(site, recipeOf({ list }));
    expect(gapsOf(run).map((gap) => fixesFor(gap, run, recipe))).toEqual([['follow', 'only-this-page']]);
  });

  test('is followed from the page where a Next was lost, and that Next stays for the other pages', async () => {
    const { rows, asked, run, recipe, saved, versions } = await runSaved(site, lost, { fix: follow });
    expect([namesIn(rows), asked, kindsOf(run)]).toEqual(['abcde', ['/?page=2', '/?page=3'], []]);
    expect(run.progress).toMatchObject({ read: 3, left: 0 });
    expect([saved, versions.map((version) => version.recipe)]).toEqual([recipe, [lost]]);
    expect(namesIn((await runOn(site, saved)).rows)).toBe('abcde');
  });

  test('keeps a comparison from calling the unread rows removed, unless one page is all that the recipe reads', async () => {
    const runs = [await runOn(site, lost), await runOn(site, recipeOf({ list }))];
    expect(runs.map(({ run }) => mayLackRows(run))).toEqual([true, false]);
  });

  test('is followed on every opened page that has one, also past the gaps that are kept', async () => {
    const threads = Array.from({ length: 25 }, (_, n) => `/t${n}`);
    const forum = (path) => {
      if (path === '/') return threads.map((thread) => `<p><a href="${thread}">Thread</a></p>`).join('');
      return path.includes('?') ? pageOf('c') : pageOf('ab', path === '/t0' ? '' : nextTo(`${path}?page=2`));
    };
    const pages = { index: { lists: [{ selector: 'p', links: [{ selector: 'a', to: 'thread' }] }] }, thread: list };
    const { rows, asked, run } = await runSaved(forum, recipeOf(pages), { fix: follow });
    expect([namesIn(rows), asked.length, kindsOf(run)]).toEqual([`ab${'abc'.repeat(24)}`, 48, []]);
  });

  test('stays within the recipe’s sites', async () => {
    const pages = { '/': pageOf('ab', nextTo('/?page=2')) };
    const fix = (stored) => {
      pages['/'] = pageOf('ab', nextTo('https://other.example/?page=2'));
      return follow(stored);
    };
    const { asked, run } = await runSaved(pages, recipeOf({ list }), { fix });
    expect([asked, kindsOf(run)]).toEqual([['/'], ['pages-refused']]);
  });

  test('is refused if it would damage the recipe', () => {
    const gap = { type: 'list', way: { kind: 'link', next: { selector: 'a[' } } };
    expect(() => assertFollowable(recipeOf({ list }), gap)).toThrow('next.selector is not valid CSS');
  });

  test('is no gap once only this page is wanted', async () => {
    const fix = ({ run }) => wantOnlyThisPage(run.id, 'list');
    const { asked, run, saved } = await runSaved(site, recipeOf({ list }), { fix });
    expect([asked, kindsOf(run), saved.pages.list.onlyThisPage]).toEqual([[], [], true]);
  });

  const eachTab = { do: 'click', selector: '[role=tab]', each: 'tab' };
  const [link, click, scroll] = [{ selector: 'a' }, { selector: 'button', by: 'click' }, { by: 'scroll' }];
  test.for([
    [{}, { kind: 'scroll' }, { next: scroll }],
    [{ next: link }, { kind: 'scroll' }, { next: link, scroll: true }],
    [{ next: scroll }, { kind: 'loader', next: scroll }, undefined],
    [
      { next: { ...scroll, maxRows: 9 } },
      { kind: 'button', next: click },
      { next: { ...click, maxRows: 9 }, scroll: true },
    ],
    [{ next: { ...click, maxRows: 9 } }, { kind: 'link', next: link }, { next: link }],
    [{ next: click }, { kind: 'button', next: click }, undefined],
    [{}, { kind: 'page-number', pageNo: 2 }, undefined],
    [
      { lists: [link] },
      { kind: 'tabs', step: eachTab, listSelector: 'li' },
      { lists: [{ selector: 'li' }], steps: [eachTab] },
    ],
    [{ lists: [link] }, { kind: 'tabs' }, undefined],
  ])('turns %j with %j into %j', ([page, way, changed]) => {
    expect(withWayForward(page, way)).toEqual(changed);
  });
});

test('a list is read again from its first page, without the pages that its items open', async () => {
  const linked = (names, after) =>
    `<p>4 results</p>${[...names].map((name) => `<li><a href="/${name}">${name}</a></li>`).join('')}${after ?? ''}`;
  const site = { '/': linked('ab', nextTo('/?page=2')), '/?page=2': linked('bd') };
  for (const name of 'abcd') site[`/${name}`] = `<h1>${name}</h1>`;
  const pages = {
    list: {
      lists: [{ selector: 'li', links: [{ selector: 'a', to: 'item' }] }],
      next: { selector: 'a.next' },
      total: { selector: 'p' },
    },
    item: { fields: [{ name: 'name', selector: 'h1' }] },
  };
  const fix = ({ run, recipe }) => {
    const gap = firstOfKind(run, 'count');
    expect(fixesFor(gap, run, recipe)).toEqual(['reread']);
    site['/?page=2'] = linked('cd');
    return rereadLists(run.id, gap);
  };
  const { rows, asked, run } = await runOn(site, recipeOf(pages), { fix });
  expect([namesIn(rows), asked, verdictOf(run).label]).toEqual(['abcd', ['/', '/?page=2', '/c'], 'Complete']);
  expect(run.progress).toMatchObject({ read: 6, left: 0 });
});

test.for(['/', '/?page=2'])('a list keeps its rows if %s fails while it is read again', async (path) => {
  const site = {
    '/': `<p>4 results</p>${pageOf('a', nextTo('/?page=2'))}`,
    '/?page=2': pageOf('b', nextTo('/?page=3')),
    '/?page=3': pageOf('c'),
  };
  const fix = ({ run }) => {
    site[path] = { status: 500 };
    return rereadLists(run.id, firstOfKind(run, 'count'));
  };
  const { rows, run } = await runOn(
    site,
    recipeOf({ list: { ...list, next: { selector: 'a.next' }, total: { selector: 'p' } } }),
    { fix },
  );
  expect(namesIn(rows)).toBe('abc');
  expect(kindsOf(run)).toContain('pages-failed');
});

test.for([
  ['has_more', '/?page=2', { has_more: true }, { has_more: false }],
  ['next_page', '/?page=2', { next_page: 2 }, { next_page: null }],
  ['last_page', '/?page=2', { current_page: 1, last_page: 2 }, { current_page: 2, last_page: 2 }],
  ['next address', '/more', { next: '/more' }, { next: null }],
  ['cursor', '/?cursor=xy', { next_cursor: 'xy' }, { next_cursor: null }],
])('an API’s %s can be followed from its gap', async ([, path, first, last]) => {
  const answer = (name, paging) => ({
    mime: 'application/json',
    text: JSON.stringify({ items: [{ name }], ...paging }),
  });
  const api = { lists: [{ selector: '$.items[*]', fields: [{ name: 'name', selector: '$.name' }] }] };
  const fix = ({ run, recipe }) => {
    expect(fixesFor(firstOfKind(run, 'way-forward'), run, recipe)[0]).toBe('follow');
    return follow({ run });
  };
  const { rows, run } = await runOn({ '/': answer('a', first), [path]: answer('b', last) }, recipeOf({ api }), { fix });
  expect([namesIn(rows), kindsOf(run)]).toEqual(['ab', []]);
});

test('a retry reads the failed and the empty pages, and no others', async () => {
  const site = { '/a': pageOf('a'), '/b': '<p>Back soon</p>', '/c': { status: 404 } };
  const fix = ({ run }) => {
    Object.assign(site, { '/b': pageOf('b'), '/c': pageOf('c') });
    return requeueLostPages(run.id);
  };
  const { rows, asked, run } = await runOn(site, recipeOf({ list }, { urls: Object.keys(site) }), { fix });
  expect([namesIn(rows), asked, kindsOf(run)]).toEqual(['abc', ['/b', '/c'], []]);
  expect(run.progress).toMatchObject({ read: 3, empty: 0, failed: 0 });
});
