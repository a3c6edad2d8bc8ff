import { crawl } from '../crawl/crawl';
import { Pace } from '../crawl/pace';
import { politeReader } from '../crawl/polite-reader';
import { scopeOf } from '../crawl/scope';
import { sleep } from '../crawl/sleep';
import { withOffscreen } from '../offscreen';
import { openFetchedReader } from '../read/fetched-reader';
import { crawlSettings } from '../recipe/schema';
import { sitesOf } from '../recipe/sites-of';
import { db } from '../store/database';
import { loadRun, removeRun } from '../store/runs';
import { holdingTable, refreshTable } from '../store/table';
import { visitStore } from '../store/visits';
import { messageOf } from '../words';

const REFRESH_EVERY_MS = 700;
/** Rebuilding the rows during a run rests this many times as long as it works, so a large table costs no more. */
const REFRESH_REST = 15;

const pace = new Pace(Date.now);
const active = new Map<number, { controller: AbortController; ended: Promise<void> }>();

/** Starts or continues a stored run. It does not wait for the end. */
export async function resumeRun(id: number): Promise<void> {
  const previous = active.get(id);
  if (previous && !previous.controller.signal.aborted) return;
  const controller = new AbortController();
  const marked = db.runs.update(id, { state: 'running', cause: undefined });
  const ended: Promise<void> = Promise.all([previous?.ended, marked])
    .then(() => withOffscreen(() => carryOut(id, controller.signal)))
    .catch(async (error) => {
      if (controller.signal.aborted) return;
      controller.abort();
      await db.runs.update(id, { state: 'paused', cause: messageOf(error) });
    })
    .finally(() => active.get(id)?.ended === ended && active.delete(id));
  active.set(id, { controller, ended });
  await marked;
}

export async function haltRun(id: number, state: 'paused' | 'stopped'): Promise<void> {
  const current = active.get(id);
  current?.controller.abort();
  await db.runs
    .where({ id })
    .and((run) => run.state === 'running' || run.state === 'paused')
    .modify({ state, cause: undefined });
  await current?.ended;
}

export async function deleteRun(id: number): Promise<void> {
  await haltRun(id, 'stopped');
  await holdingTable(id, () => removeRun(id));
}

export async function deleteRecipe(id: number): Promise<void> {
  for (const run of await db.runs.where({ recipeId: id }).primaryKeys()) await deleteRun(run);
  await db.recipes.delete(id);
}

async function carryOut(id: number, signal: AbortSignal): Promise<void> {
  const { run, recipe } = await loadRun(id);
  const settings = crawlSettings(recipe);
  const reader = openFetchedReader(id, scopeOf(sitesOf(recipe)), settings.login);
  const read = politeReader({ ...reader, pace, settings, signal, now: Date.now });
  const crawling = new AbortController();
  // A failure here comes again in the last refresh below, where it pauses the run.
  keepRowsFresh(id, crawling.signal).catch(() => {});
  try {
    const complete = await crawl({ run, recipe, read, signal, store: visitStore(id), now: Date.now });
    await refreshTable(id);
    if (complete) await db.runs.update(id, { state: 'finished' });
  } finally {
    crawling.abort();
    await reader.close();
  }
}

async function keepRowsFresh(id: number, signal: AbortSignal): Promise<void> {
  for (let tookMs = 0; ; ) {
    await sleep(Math.max(REFRESH_EVERY_MS, REFRESH_REST * tookMs), signal);
    const start = Date.now();
    await refreshTable(id);
    tookMs = Date.now() - start;
  }
}
