import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { matchInWorker } from '../../../lib/core/clean/match-in-worker';
import { nextRunTime } from '../../../lib/core/model/schedule';
import { NO_VALUES } from '../../../lib/core/model/values';
import { verdictOf } from '../../../lib/core/model/verdict';
import { sitesOf } from '../../../lib/core/recipe/recipe-sites';
import { createBackup, secretsLeftOut } from '../../../lib/data/backup/backup';
import { restoreBackup } from '../../../lib/data/backup/restore';
import { whyStopped } from '../../../lib/data/report/why-stopped';
import { loadColumnSettings, saveColumnSettings } from '../../../lib/data/store/column-settings';
import { db } from '../../../lib/data/store/database';
import { addRecipe, saveRecipe } from '../../../lib/data/store/recipes';
import { activeWatches } from '../../../lib/data/store/recipes.ts';
import { readTable } from '../../../lib/data/store/rows.ts';
import { addToLog, listRuns, loadRun } from '../../../lib/data/store/runs';
import { refreshTable } from '../../../lib/data/store/table';
import { recipeForTab } from '../../../lib/recipe-io/edit/recipe-for-tab';
import { ORIGIN, recipeOf, runOn } from '../support/memory-run';
import { findingTexts } from '../support/memory-run.js';

const RECIPE = recipeOf({ page: { fields: [{ name: 'title', selector: 'h1' }] } }, { urls: ['/a', '/b', '/gone'] });
const SITE = { '/a': '<h1>A', '/b': '<h1>B' };
const SETTINGS = { schedule: { at: '08:00', hours: 24, days: [1] }, keep: 2, folder: 'Shop', only: 'changes' };
const LOOKS = { hidden: ['_url'], widths: [['title', 300]] };
const SENT = 'Not sent to s3cret.hooks.example:8443 after 4 tries: HTTP 503.';

const wipe = () => Promise.all(db.tables.map((table) => table.clear()));
const unpack = (file) => new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).text();
const fileOf = (lines) => new Blob([lines.map((line) => JSON.stringify(line)).join('\n')]);
const recordIn = (lines, table) => lines.find((line) => line[0] === table)[1][0];

async function titles() {
  const runs = await listRuns();
  for (const { id } of runs) await refreshTable(id, matchInWorker);
  const tables = await Promise.all(runs.map(({ id }) => Array.fromAsync(readTable(id))));
  return tables.map((rows) =>
    rows
      .flat()
      .map(([title]) => title ?? '-')
      .join(''),
  );
}

let file;
let text;
let lines;
let id;

/** Returns a backup of a recipe with everything set up and two runs, and empties the database. */
beforeEach(async () => {
  await wipe();
  ({ id } = await addRecipe({ ...RECIPE, key: ['title'] }));
  await saveRecipe(id, { recipe: RECIPE }, 'Edited');
  await db.recipes.update(id, { viaGateway: true });
  await db.settings.put({ template: 'https://gateway.example/?k=s3cret&u={url}', key: 's3cret' }, 'gateway');
  await db.watches.put({ recipeId: id, ...SETTINGS, since: 1, webhook: 'https://s3cret.hooks.example:8443/s3cret' });
  saveColumnSettings(id, LOOKS);
  for (const _ of [1, 2]) {
    const { run } = await runOn(SITE, RECIPE, { recipeId: id });
    await db.runs.update(run.id, { deliveries: [{ to: 'webhook', ok: false, says: SENT }] });
    await addToLog(run.id, SENT);
  }
  expect(await secretsLeftOut()).toEqual({ webhooks: ['Test'], hasGateway: true });
  file = await createBackup();
  text = await unpack(file);
  lines = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  await wipe();
});

test('settings come back switched off and without secrets, and a second restore adds nothing', async () => {
  expect(text).not.toContain('s3cret');
  const named = { switchedOff: ['Test'], webhooks: ['Test'], gateways: ['Test'] };
  expect(await restoreBackup(file)).toEqual({ format: 2, recipes: 1, runs: 2, known: 0, errors: [], ...named });
  const [saved] = await db.recipes.toArray();
  expect([saved.id === id, saved.viaGateway, loadColumnSettings(saved.id)]).toEqual([false, undefined, LOOKS]);
  expect(await db.watches.toArray()).toEqual([{ recipeId: saved.id, ...SETTINGS, webhook: '', off: true }]);
  expect([await activeWatches(), await titles()]).toEqual([[], ['AB-', 'AB-']]);

  await db.watches.put({ recipeId: saved.id, keep: 9 });
  expect(await restoreBackup(file)).toMatchObject({ recipes: 0, runs: 0, known: 3, switchedOff: [], gateways: [] });
  expect([await activeWatches(), await db.versions.count()]).toEqual([[{ recipeId: saved.id, keep: 9 }], 1]);
});

test('nothing in a file from someone else starts, continues, sends or holds up anything', async () => {
  Object.assign(recordIn(lines, 'watches'), { webhook: 'https://other.example/', off: false, since: 0 });
  const [first, second] = lines.flatMap((line) => (line[0] === 'runs' ? line[1] : []));
  Object.assign(first, { state: 'running', owed: true, waiting: { host: 'shop.example', until: 9e12 }, unseenTab: 1 });
  Object.assign(second, { state: 'paused', pause: { kind: 'offline', message: '' }, restored: false, extra: 1 });
  await restoreBackup(fileOf(lines));
  expect(await db.watches.toArray()).toMatchObject([{ webhook: '', off: true }]);
  const runs = await listRuns();
  expect(runs).toMatchObject(Array(2).fill({ state: 'paused', pause: { kind: 'restart' }, restored: true }));
  expect(JSON.stringify(runs)).not.toMatch(/owed|waiting|unseenTab|extra/);
});

const BOTH = ['AB-', 'AB-'];

test.for([
  [
    'recipes',
    ({ recipe }) => recipe.start.urls.push('file:///notes.txt'),
    /recipe “Test” was left out.*web address/,
    BOTH,
  ],
  ['recipes', ({ recipe }) => Object.assign(recipe.start, { page: 'none' }), /left out: start.page names/, BOTH],
  ['recipes', ({ recipe }) => Object.assign(recipe, { key: ['none'] }), /^Correct “Test”.*key\[0\]/, BOTH],
  ['versions', ({ recipe }) => Object.assign(recipe, { pages: 1 }), /earlier version/, BOTH],
  ['watches', ({ schedule }) => Object.assign(schedule, { hours: 0 }), /schedule and destinations/, BOTH],
  ['looks', (settings) => Object.assign(settings, { hidden: null }), /column settings/, BOTH],
  ['log', (entry) => Object.assign(entry, { text: {} }), /log/, BOTH],
  ['rows', (chunk) => chunk.rows[0].fill({}), /^$/, BOTH],
  ['runs', ({ table }) => Object.assign(table, { columns: null }), /^$/, BOTH],
  ['runs', (run) => Object.assign(run, { progress: null }), /A run of “Test” is damaged/, ['AB-']],
  ['runRecipes', ({ recipe }) => recipe.start.urls.push('javascript:1'), /run of “Test”.*web address/, ['AB-']],
  [
    'visits',
    (visit) => Object.assign(visit, { state: 'queued', url: 'file:///notes.txt' }),
    /pages are damaged/,
    ['AB-'],
  ],
  ['batches', ({ values }) => Object.assign(values, { lists: 1 }), /pages are damaged/, ['AB-']],
])('damage in %s is named, and what is valid is restored (%#)', async ([table, damage, message, rows]) => {
  damage(recordIn(lines, table));
  const { errors, runs } = await restoreBackup(fileOf(lines));
  expect([errors.join('\n'), runs, await titles()]).toEqual([expect.stringMatching(message), rows.length, rows]);
  expect([await db.visits.count(), await db.recipes.count()]).toEqual([3 * rows.length, 1]);
  expect(JSON.stringify(await db.recipes.toArray())).not.toContain('file:');
});

test('a run on a tab is restored although its recipe could not be imported', async () => {
  recordIn(lines, 'runRecipes').recipe = recipeForTab({ ...RECIPE, crawl: { login: false } }, { url: `${ORIGIN}/a` });
  expect(await restoreBackup(fileOf(lines))).toMatchObject({ runs: 2, errors: [] });
});

test('whatever value is out of place, what is restored can be shown', async () => {
  const places = (value) =>
    value && typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[value, key], ...places(value[key])])
      : [];
  const odd = fc.constantFrom(null, -1, 1e300, 'x', true, [], {}, [null], undefined);
  const property = fc.asyncProperty(fc.nat(), odd, async (n, value) => {
    const copy = structuredClone(lines);
    const all = copy.flatMap((line) => places(line[1]));
    const [holder, key] = all[n % all.length];
    holder[key] = value;
    await wipe();
    await restoreBackup(fileOf(copy));
    for (const { recipe } of await db.recipes.toArray()) sitesOf(recipe);
    for (const { schedule } of await db.watches.toArray()) if (schedule) nextRunTime(schedule, 0);
    for (const { id: each } of await listRuns()) {
      const { run, recipe } = await loadRun(each);
      expect([...findingTexts(run), verdictOf(run).label, whyStopped(run, recipe)].join()).not.toContain('[object');
    }
    expect(await titles()).toContain('AB-');
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a file that is cut short or something else changes nothing, until what is left of it is asked for', async () => {
  const rows = text.split('\n');
  const visits = rows.findLastIndex((line) => line.startsWith('["visits"'));
  const cut = rows.slice(0, visits + 1).join('\n');
  const [garbled, short] = [rows.with(visits, '["vis').join('\n'), rows.toSpliced(visits, 1).join('\n')];
  for (const bad of [file.slice(0, file.size - 30), cut, garbled, short, `${text}x`])
    await expect(restoreBackup(new Blob([bad]))).rejects.toThrow(/damaged or cut short|not a backup/);
  await expect(restoreBackup(fileOf([RECIPE]))).rejects.toThrow('This is not a backup that Gleaner made.');
  await expect(restoreBackup(fileOf([{ gleanerBackup: 3 }]))).rejects.toThrow('needs a newer Gleaner');
  expect(await Promise.all(db.tables.map((table) => table.count()))).toEqual(db.tables.map(() => 0));
  for (const bad of [cut, garbled, short]) {
    const { errors } = await restoreBackup(new Blob([bad]), { salvage: true });
    expect([errors.at(-1), await titles()]).toEqual([expect.stringContaining('a part of it is missing'), ['AB-']]);
    await wipe();
  }
});

test('a backup has every record of a long run', async () => {
  await restoreBackup(file);
  const [{ id: run }] = await listRuns();
  await db.batches.bulkPut(Array.from({ length: 130 }, (_, n) => ({ run, key: `k${n % 7}`, n, values: NO_VALUES })));
  await db.rows.bulkPut(Array.from({ length: 120 }, (_, n) => ({ run, n: n + 1, rows: [] })));
  const counts = () => Promise.all([db.rows.count(), db.batches.count()]);
  const [before, long] = [await counts(), await createBackup()];
  await wipe();
  await restoreBackup(long);
  expect(await counts()).toEqual(before);
});
