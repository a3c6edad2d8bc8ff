import type { PageValues } from '../extract/values';
import type { Batch, Reader } from '../read/reader';
import { planOf } from '../recipe/plan';
import { countAddresses } from '../recipe/ranges';
import { crawlSettings, type Recipe } from '../recipe/schema';
import { pageTypeOf } from '../recipe/scopes';
import { sitesOf } from '../recipe/sites-of';
import type { Progress, Run, StoredBatch, Visit } from '../store/records';
import { Frontier } from './frontier';
import { Lanes, type Result } from './lanes';
import { limitsOf } from './limits';
import { scopeOf } from './scope';
import { startAddresses } from './starts';
import { trialStarts, trimForTrial } from './trial';

/** Start addresses become visits this many at a time, so that a range of a million begins at once. */
const STARTS_AT_ONCE = 1000;

/** A transaction costs about as much as a page. A crash costs the pages since the last one, which are read again. */
const COMMIT_EVERY_MS = 500;

export interface VisitStore {
  load(): Promise<Visit[]>;
  get(key: string): Promise<Visit | undefined>;
  valuesOf(visit: Visit): Promise<PageValues[]>;
  /** All or nothing. */
  commit(change: { visits: Visit[]; batches: StoredBatch[]; progress: Progress }): Promise<void>;
}

export interface Crawl {
  run: Run;
  recipe: Recipe;
  store: VisitStore;
  read: Reader;
  now(): number;
  signal: AbortSignal;
}

/** Carries a run on from what is stored, until it is complete (true) or the signal is aborted (false). */
export async function crawl({ run, recipe, store, read, now, signal }: Crawl): Promise<boolean> {
  const plan = planOf(recipe);
  const scope = scopeOf(sitesOf(recipe));
  const limits = limitsOf(recipe, run.trial);
  const progress = structuredClone(run.progress);
  const allStarts = Math.min(countAddresses(recipe.start.urls), run.trial ? trialStarts(recipe) : Infinity);
  const totalStarts = Math.min(allStarts, limits.maxPages);
  const starts = startAddresses(recipe, run.trial).drop(progress.started);
  const begunAt = now() - progress.activeMs;
  // Which pages fall within a page limit must not depend on which answered first.
  const inOrder = limits.maxPages < Infinity;
  // Wider than the pace allows, so that a page which waits to be parsed or tried again leaves no turn unused.
  const lanes = new Lanes(readVisit, 2 * crawlSettings(recipe).concurrency, inOrder);
  const frontier = new Frontier(
    {
      run: run.id,
      routes: plan.routes,
      bar: (url, depth, admitted) => scope.refusal(url) ?? limits.exceeded(depth, admitted),
      depthCounts: limits.maxDepth < Infinity,
      storedVisit: store.get,
      storedValues: store.valuesOf,
    },
    progress,
    await store.load(),
  );

  async function readVisit(visit: Visit): Promise<Result | undefined> {
    if (signal.aborted) return;
    const batches: Batch[] = [];
    try {
      const request = { url: visit.url, page: pageTypeOf(recipe, visit.type), wandered: !visit.asked };
      return { visit, batches, end: await read(request, (batch) => batches.push(batch), signal) };
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  function trimmed({ visit, batches }: Result): Batch[] {
    const [route = plan.start, depth] = frontier.routesOf(visit)[0] ?? [];
    const isStart = depth === 0;
    const pageNo = isStart && !route.hasNext && route.scope.branches ? visit.n + 1 : visit.pageNo;
    const place = { isStart, pageNo, moreStarts: isStart && totalStarts > 1 };
    return batches.map(({ n, values }) => ({ n, values: trimForTrial(values, route, place) }));
  }

  async function feedStarts() {
    while (progress.started < totalStarts) {
      const unfed = totalStarts - progress.started;
      if (!inOrder && progress.left - unfed >= STARTS_AT_ONCE) return;
      const urls = Array.from({ length: Math.min(unfed, STARTS_AT_ONCE) }, () => starts.next().value as string);
      progress.started += urls.length;
      progress.left -= urls.length;
      await frontier.follow(urls.map((url) => ({ route: plan.start, url, depth: 0, pageNo: 1, asked: true })));
    }
  }

  let committedAt = -Infinity;
  async function commit() {
    progress.revision++;
    progress.activeMs = now() - begunAt;
    await store.commit({ ...frontier.drain(), progress });
    committedAt = now();
  }

  if (progress.revision === 0) Object.assign(progress, { left: totalStarts, skipped: allStarts - totalStarts });
  for (let unsaved = true; ; ) {
    await feedStarts();
    lanes.add(frontier.takeQueued());
    if (unsaved && now() - committedAt >= COMMIT_EVERY_MS) {
      await commit();
      unsaved = false;
    }
    const results = await lanes.take(unsaved ? committedAt + COMMIT_EVERY_MS - now() : undefined);
    if (!results) {
      if (unsaved) await commit();
      return progress.left === 0;
    }
    for (const result of results) {
      await frontier.settle(result.visit, run.trial ? trimmed(result) : result.batches, result.end, now());
      unsaved = true;
    }
  }
}
