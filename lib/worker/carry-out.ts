import { browser } from 'wxt/browser';
import { crawl } from '../crawl/crawl';
import { Pace } from '../crawl/pace';
import { type Pause, permissionLost } from '../crawl/pauses';
import { politeReader } from '../crawl/polite-reader';
import { scopeOf } from '../crawl/scope';
import { sleep } from '../crawl/sleep';
import { fileAddresses } from '../files/wanted';
import { openLiveReader } from '../live/live-reader';
import { autoReader } from '../read/auto-reader';
import { openFetchedReader } from '../read/fetched-reader';
import { isLive } from '../recipe/live';
import { crawlSettings, type Recipe } from '../recipe/schema';
import { permissionsFor, sitesOf } from '../recipe/sites-of';
import { verdictOf } from '../report/verdict';
import { db } from '../store/database';
import { addToLog, listRuns, loadRun } from '../store/runs';
import { visitStore } from '../store/visits';
import { tabOfRun } from './own-tab-runs';
import { matchOffscreen, refreshRows } from './refresh';
import { saveFileOf } from './save-files';

const REFRESH_EVERY_MS = 700;
/** Rebuilding the rows during a run rests this many times as long as it works, so a large table costs no more. */
const REFRESH_REST = 30;

/** One for all runs and looks, so that two of them do not double a host's load. */
export const pace = new Pace(Date.now);

/** Gives the engine a stored run with its reader, policies and store, until it is complete or the signal is aborted. */
export async function carryOut(id: number, signal: AbortSignal, pause: (cause: Pause) => void): Promise<void> {
  const { run, recipe } = await loadRun(id);
  // A server's wish for a break outlasts the worker that heard it.
  for (const { waiting } of await listRuns()) if (waiting) pace.hold(`http://${waiting.host}`, waiting.until);
  const settings = crawlSettings(recipe);
  const scope = scopeOf(sitesOf(recipe));
  const fetched = openFetchedReader(id, scope, settings.login, (url, name) => saveFileOf(run, url, name));
  const live = openLiveReader({
    run: id,
    scope,
    origins: permissionsFor(recipe),
    concurrency: settings.concurrency,
    startTab: run.inTab ? await tabOfRun(id) : undefined,
    waiting: (unseenTab) => db.runs.update(id, { unseenTab }).catch(() => {}),
  });
  const log = (text: string) => addToLog(id, text);
  const polite = politeReader({
    read: (request, ...rest) => (isLive(request.page) ? live : fetched).read(request, ...rest),
    readText: fetched.readText,
    startsInTab: run.inTab,
    pace,
    settings,
    signal,
    pause,
    now: Date.now,
    skipWalls: run.skipWalls,
    reachedBefore: run.lostAt,
    log,
    held: (url, until) => db.runs.update(id, { waiting: { host: new URL(url).host, until } }).catch(() => {}),
  });
  const read = autoReader(polite, (url) => settings.login && scope.isOwn(url), log);
  const crawling = new AbortController();
  try {
    await watchPermission(recipe, pause, crawling.signal);
    // A failure here comes again in the last refresh below, where it pauses the run.
    keepRowsFresh(id, crawling.signal).catch(() => {});
    const files = () => refreshRows(id).then(() => fileAddresses(id));
    const complete = await crawl({
      run,
      recipe,
      read,
      match: matchOffscreen,
      files,
      signal,
      store: visitStore(id),
      now: Date.now,
    });
    await refreshRows(id);
    if (!complete) return;
    const state = run.filesOnly ? 'stopped' : 'finished';
    await addToLog(id, `${verdictOf({ ...(await loadRun(id)).run, state }).label}.`);
    await db.runs.update(id, { state, pause: undefined, filesOnly: undefined });
  } finally {
    crawling.abort();
    await Promise.all([fetched.close(), live.close()]);
  }
}

async function watchPermission(recipe: Recipe, pause: (cause: Pause) => void, signal: AbortSignal): Promise<void> {
  const check = async () => {
    if (!(await browser.permissions.contains({ origins: permissionsFor(recipe) })))
      pause(permissionLost(sitesOf(recipe)));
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
