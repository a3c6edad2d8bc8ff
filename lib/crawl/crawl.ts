import type { PageValues } from '../extract/values';
import type { Batch, Reader } from '../read/reader';
import { isLive } from '../recipe/live';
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
import { type Start, startsOf } from './starts';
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
  const allStarts = Math.min(
    run.byHand?.length ?? countAddresses(recipe.start.urls),
    run.trial ? trialStarts(recipe) : Infinity,
  );
  const totalStarts = Math.min(allStarts, limits.maxPages);
  const starts = startsOf(recipe, run).drop(progress.started);
  const liveTypes = new Set(Object.keys(recipe.pages).filter((type) => isLive(pageTypeOf(recipe, type))));
  const begunAt = now() - progress.activeMs;
  // Which pages fall within a page limit must not depend on which answered first.
  const inOrder = limits.maxPages < Infinity;
  // Wider than the pace allows, so that a page which waits to be parsed or tried again leaves no turn unused.
  const lanes = new Lanes(readVisit, 2 * crawlSettings(recipe).concurrency, inOrder, laneOf);
  const frontier = new Frontier(
    {
      run: run.id,
      routes: plan.routes,
      bar: (url, depth, admitted) => scope.refusal(url) ?? limits.exceeded(depth, admitted),
      followsEarly: !inOrder,
      depthCounts: limits.maxDepth < Infinity,
      storedVisit: store.get,
      storedValues: store.valuesOf,
    },
    progress,
    await store.load(),
  );

  /** A feed that never ends must not hold up the pages that its items lead to. */
  function laneOf({ url, type }: Visit): string {
    return `${new URL(url).host} ${liveTypes.has(type) ? type : ''}`;
  }

  async function readVisit(visit: Visit): Promise<Result | undefined> {
    if (signal.aborted) return;
    const { url, inputs, asked } = visit;
    const page = pageTypeOf(recipe, visit.type);
    const isStart = visit.routes[plan.start.id] === 0 && visit.pageNo === 1;
    if (isStart && run.byHand) return { visit, batches: [], end: { finalUrl: url } };
    const stored = visit.batches ? await store.valuesOf(visit) : [];
    const soFar = { batches: visit.batches, marks: stored.flatMap(({ marks }) => marks?.items ?? []) };
    const batches: Batch[] = [];
    const emit = (batch: Batch) => {
      if (!batch.early) return void batches.push(batch);
      soFar.batches++;
      for (const mark of batch.values.marks?.items ?? []) soFar.marks.push(mark);
      lanes.pass(visit, batch);
    };
    try {
      const request = { url, page, inputs, isStart, soFar, limits: limits.ofList(page), wandered: !asked };
      return { visit, batches, end: await read(request, emit, signal) };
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
      const fed = Array.from({ length: Math.min(unfed, STARTS_AT_ONCE) }, () => starts.next().value as Start);
      progress.started += fed.length;
      progress.left -= fed.length;
      await frontier.follow(fed.map((start) => ({ route: plan.start, ...start, depth: 0, pageNo: 1, asked: true })));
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
      const { visit, batches, end } = result;
      if (end) await frontier.settle(visit, run.trial ? trimmed(result) : batches, end, now());
      else await frontier.receive(visit, batches, now());
      unsaved = true;
    }
  }
}
