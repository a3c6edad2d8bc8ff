import { expect, test } from 'vitest';
import { NO_VALUES } from '../../../lib/core/model/values';
import { db, recordsOfRun } from '../../../lib/data/store/database';
import { requeueOutdatedPages } from '../../../lib/data/store/outdated-pages';
import { RunChecks } from '../../../lib/runtime/background/run-checks';
import { recipeOf, runOn } from '../support/memory-run.js';

const recipe = recipeOf({
  list: { lists: [{ selector: 'li', fields: [{ name: 'name', selector: ':scope' }] }], next: { selector: 'a' } },
});

/** Reads four pages, stores that page 3 is the first since a good check, and goes on as after a restart. */
function runAndGoOn(addressOf, choice = { method: 'render', checkedAt: 3 }) {
  const paths = ['/', ...[2, 3, 4].map(addressOf)];
  let word = 'Old';
  function site(path) {
    const i = paths.indexOf(path);
    return `<ul><li>${word} ${i + 1}</li></ul>${paths[i + 1] ? `<a href="${paths[i + 1]}">Next</a>` : ''}`;
  }
  async function fix({ run }) {
    word = 'New';
    await recordsOfRun(db.visits, run.id).modify((visit) => {
      visit.at = visit.pageNo;
    });
    await requeueOutdatedPages({ ...run, methods: { list: choice } });
  }
  return runOn(site, recipe, { fix });
}

test('the pages since the last good check are read again, and their rows replaced', async () => {
  const { rows, asked } = await runAndGoOn((n) => `/?page=${n}`);
  expect(asked).toEqual(['/?page=3', '/?page=4']);
  expect(rows.map(({ name }) => name)).toEqual(['Old 1', 'Old 2', 'New 3', 'New 4']);
});

test('a list whose place the session keeps is not read again', async () => {
  const { rows, asked } = await runAndGoOn((n) => `/on?key=${'x'.repeat(n)}`);
  expect([rows.length, asked]).toEqual([4, []]);
});

test('the last page is read again if its check was still due', async () => {
  const { rows, asked } = await runAndGoOn((n) => `/?page=${n}`, { method: 'fetch', checkedAt: 1, isSampleDue: true });
  expect([rows.length, asked]).toEqual([4, ['/?page=4']]);
});

test.for([
  ['Old', []],
  ['New', ['/?page=3', '/?page=4']],
])('after a pause, the last page from data is compared with a page that says "%s"', async ([word, reread]) => {
  const site = (path) => {
    const n = Number(path.split('=')[1] ?? 1);
    return `<ul><li>Old ${n}</li></ul>${n < 4 ? `<a href="/?page=${n + 1}">Next</a>` : ''}`;
  };
  const sampled = [];
  async function show({ url }, emit) {
    sampled.push(new URL(url).search);
    const values = { ...NO_VALUES, lists: [[{ fields: [`${word} 4`], lists: [], links: [] }]] };
    emit({ n: 0, content: { kind: 'values', values } });
    return { finalUrl: url };
  }
  async function fix({ run }) {
    await recordsOfRun(db.visits, run.id).modify((visit) => {
      Object.assign(visit, { at: 10 * visit.pageNo, method: 'site-data' });
    });
    const checks = new RunChecks({ ...run, siteData: { list: { pages: 1, checkedAt: 25 } } }, recipe, true);
    await checks.sampleSiteData(show, new AbortController().signal);
    await checks.requeueOutdated();
  }
  const { asked } = await runOn(site, recipe, { fix });
  expect([sampled, asked]).toEqual([['?page=4'], reread]);
});
