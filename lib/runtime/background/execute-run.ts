import { browser } from 'wxt/browser';
import { version } from '../../../package.json';
import { sleep } from '../../core/base/sleep';
import { type Pause, pauseForPermission } from '../../core/model/pauses';
import type { Run } from '../../core/model/records';
import { verdictOf } from '../../core/model/verdict';
import { hostPermissionsFor, sitesOf } from '../../core/recipe/recipe-sites';
import type { Recipe } from '../../core/recipe/schema';
import { alertsOf } from '../../data/compare/alerts';
import { listFilesToSave } from '../../data/download/files-to-save';
import { db } from '../../data/store/database';
import { addMemory } from '../../data/store/recipes';
import { addToLog, listRuns, loadRun, runsBefore } from '../../data/store/runs';
import { visitStore } from '../../data/store/visits';
import { crawl } from '../../engine/crawl/crawl';
import { afterRun } from './after-run';
import { tabOfRun } from './own-tab-runs';
import { openReaders, pace } from './readers';
import { withRevalidation } from './readers/revalidation';
import { matchOffscreen, refreshRows } from './refresh';
import { saveRunFile } from './save-files';
import { allowedActionsOf, resolveTransport } from './transport';
import { withPageMemory } from './with-page-memory';

const REFRESH_EVERY_MS = 700;
/** Rebuilding the rows during a run rests this many times as long as it works, so a large table costs no more. */
const REFRESH_REST = 30;

/** Gives the engine a stored run with its reader, policies and store, until it is complete or the signal is aborted. */
export async function executeRun(id: number, signal: AbortSignal, pause: (cause: Pause) => void): Promise<void> {
  const { run, recipe } = await loadRun(id);
  // A server's wish for a break outlasts the worker that heard it.
  for (const { waiting } of await listRuns()) if (waiting) pace.hold(`http://${waiting.host}`, waiting.until);
  const saved = await db.recipes.get(run.recipeId);
  const earlier = await runsBefore(run);
  const readers = openReaders(id, recipe, {
    ...(await resolveTransport(run.recipeId, recipe)),
    signal,
    pause,
    inTab: run.inTab,
    lostAt: run.lostAt,
    skipWalls: run.skipWalls,
    startTab: run.inTab ? await tabOfRun(id) : undefined,
    save: (url, name) => saveRunFile(run, url, name),
    waiting: (unseenTab) => db.runs.update(id, { unseenTab }).catch(() => {}),
    log: (text) => addToLog(id, text),
    held: (url, until) => db.runs.update(id, { waiting: { host: new URL(url).host, until } }).catch(() => {}),
  });
  const { read, learnt } = withPageMemory(
    withRevalidation(readers.read, await storeIfAlike(earlier[0], recipe)),
    recipe,
    saved?.memory,
  );
  const crawling = new AbortController();
  try {
    await watchPermission(recipe, pause, crawling.signal);
    // A failure here comes again in the last refresh below, where it pauses the run.
    keepRowsFresh(id, crawling.signal).catch(() => {});
    const files = () => refreshRows(id).then(() => listFilesToSave(id));
    const complete = await crawl({
      run,
      recipe,
      read,
      match: matchOffscreen,
      allowedActions: await allowedActionsOf(run.recipeId),
      files,
      signal,
      store: visitStore(id),
      now: Date.now,
    });
    await refreshRows(id);
    if (!complete) return;
    const state = run.filesOnly ? 'stopped' : 'finished';
    const ended: Run = { ...(await loadRun(id)).run, state };
    const isWhole = state === 'finished' && !run.byHand;
    const alerts = isWhole ? alertsOf(ended, recipe, earlier, saved?.memory) : [];
    const owed = isWhole && !run.trial && !!(await db.watches.get(run.recipeId));
    await addMemory(run.recipeId, learnt());
    await addToLog(id, `${verdictOf({ ...ended, alerts }).label}.`);
    await db.runs.update(id, { state, alerts, owed, pause: undefined, filesOnly: undefined });
    if (owed) void afterRun(id);
  } finally {
    crawling.abort();
    await readers.close();
  }
}

/** The pages of a run that read them as this recipe does, with the same Gleaner. */
async function storeIfAlike(earlier: Run | undefined, { pages, crawl }: Recipe) {
  const was = earlier?.gleaner === version ? (await loadRun(earlier.id)).recipe : undefined;
  const isAlike = was && JSON.stringify([was.pages, was.crawl?.login]) === JSON.stringify([pages, crawl?.login]);
  return isAlike && earlier ? visitStore(earlier.id) : undefined;
}

async function watchPermission(recipe: Recipe, pause: (cause: Pause) => void, signal: AbortSignal): Promise<void> {
  const check = async () => {
    if (!(await browser.permissions.contains({ origins: hostPermissionsFor(recipe) })))
      pause(pauseForPermission(sitesOf(recipe)));
  };
  browser.permissions.onRemoved.addListener(check);
  signal.addEventListener('abort', () => browser.permissions.onRemoved.removeListener(check));
  await check();
}

async function keepRowsFresh(id: number, signal: AbortSignal): Promise<void> {
  for (let tookMs = 0; ; ) {
    await sleep(Math.max(REFRESH_EVERY_MS, REFRESH_REST * tookMs), signal);
    const start = Date.now();
    await refreshRows(id);
    tookMs = Date.now() - start;
  }
}
