import type { Pause } from '../../core/model/pauses';
import type { Problem } from '../../core/model/reader';
import type { Visit } from '../../core/model/records';
import type { PageValues } from '../../core/model/values';
import type { Route } from '../../core/recipe/plan';
import { doubtOfFailure, PageGroup, type ReviewedPage } from './page-group';
import { profileOf } from './page-profile';
import { type Block, MIN_STREAK, PageReview, type ReviewHooks } from './page-review';

/** A doubt waits for no more than this many pages of its group. */
const MAX_PAGES_BETWEEN_REVIEWS = 100;

interface ScreenOptions extends ReviewHooks {
  routes: Route[];
  isRepeatable(visit: Visit): boolean;
  /** Stores the run and pauses it, which aborts the signal. */
  pause(pause: Pause): Promise<void>;
  signal: AbortSignal;
}

interface GroupState {
  group: PageGroup;
  review: PageReview;
  pagesSinceReview: number;
  doubtsInARow: number;
  /** The number of doubts in a row that causes a review. It grows while reviews find no block. */
  maxInARow: number;
  /** These two count the pages of the run that had ended. */
  lastDoubtAt: number;
  lastSoundStartAt: number;
}

/**
 * Keeps pages out of the table that are not what was asked for, and pauses a run that the site has locked out. A page
 * is judged when it arrives, and again in a review, when more of its siblings are known.
 */
export class PageScreen {
  private readonly groups = new Map<string, GroupState>();
  private readonly due = new Set<GroupState>();
  private readonly reviews = new Map<string, Promise<unknown>>();
  private readonly startedAt = new WeakMap<Visit, number>();
  private ended = 0;
  private block?: Block & { host: string };

  constructor(private readonly options: ScreenOptions) {}

  /** Takes the stored visits. A failure that no review has settled may be a block that has passed, so it is read again. */
  async restore(stored: Visit[]): Promise<void> {
    for (const visit of stored.toSorted((a, b) => a.n - b.n)) {
      if (visit.state === 'failed' && visit.isDoubted) await this.options.requeue(visit.key);
      const page = visit.state === 'read' && this.pageOf(visit, visit.finalUrl ?? visit.url);
      if (!page) continue;
      const state = this.stateOf(visit);
      state.pagesSinceReview++;
      if (visit.isDoubted) state.group.add(page);
      else state.group.remember(page);
    }
    for (const { group } of this.groups.values()) group.rejudge();
  }

  get hasDoubts(): boolean {
    return this.groups.values().some(({ group }) => group.doubts.size > 0);
  }

  /** Notes that a visit is about to be read. Returns a promise if it must wait for a review of its host. */
  admit(visit: Visit): Promise<unknown> | undefined {
    this.startedAt.set(visit, this.ended);
    return this.reviews.size ? this.reviews.get(new URL(visit.url).host) : undefined;
  }

  /** Judges a visit that has ended, and returns what it must store. */
  check(
    visit: Visit,
    values: PageValues[],
    { problem, status, finalUrl }: { problem?: Problem; status?: number; finalUrl: string },
  ): Pick<Visit, 'problem' | 'profile' | 'isDoubted'> {
    const page = this.pageOf(visit, finalUrl);
    if (!page) return { problem };
    const state = this.stateOf(visit);
    const outline = !problem && !page.route.hasBackLink && !page.route.isAudit ? values[0]?.outline : undefined;
    page.profile = outline && profileOf(outline, values, visit);
    page.failure = problem && !problem.noted ? doubtOfFailure(problem, status) : undefined;
    if (problem && !page.failure) return { problem, profile: undefined, isDoubted: undefined };
    const doubt = state.group.add(page);
    this.ended++;
    state.pagesSinceReview++;
    state.doubtsInARow = doubt ? state.doubtsInARow + 1 : 0;
    if (doubt) state.lastDoubtAt = this.ended;
    else state.lastSoundStartAt = Math.max(state.lastSoundStartAt, this.startedAt.get(visit) ?? 0);
    const isOverdue = state.pagesSinceReview >= MAX_PAGES_BETWEEN_REVIEWS && state.group.doubts.size > 0;
    if (state.doubtsInARow >= state.maxInARow || isOverdue) this.due.add(state);
    return { problem: doubt?.problem, profile: page.profile, isDoubted: doubt && true };
  }

  /** Reviews the groups that cannot wait, or with `isIdle`, all that have had new pages. Returns whether any was. */
  async review(isIdle: boolean): Promise<boolean> {
    const { signal } = this.options;
    const states = isIdle ? [...this.groups.values()].filter((each) => each.pagesSinceReview) : [...this.due];
    let hasReviewed = false;
    this.due.clear();
    for (const state of states) {
      const { group } = state;
      const known = new Set(group.doubts.keys());
      group.rejudge();
      if ([...group.doubts.keys()].some((key) => !known.has(key))) state.lastDoubtAt = this.ended;
      if (state.doubtsInARow >= state.maxInARow)
        state.maxInARow = Math.min(2 * state.maxInARow, MAX_PAGES_BETWEEN_REVIEWS);
      Object.assign(state, { pagesSinceReview: 0, doubtsInARow: 0 });
      for (const key of known) if (!group.doubts.has(key)) await this.options.settle(key);
      hasReviewed ||= known.size + group.doubts.size > 0;
      if (group.doubts.size && !signal.aborted) await this.reviewGroup(state);
    }
    return hasReviewed;
  }

  /** Before a pause, queues the pages that are known to be wrong, and those that a block may have cost. */
  async close(): Promise<void> {
    const { block, options } = this;
    for (const { page } of block?.streak ?? []) await options.requeue(page.key, { wasHeld: true });
    for (const { group } of this.groups.values()) {
      group.rejudge();
      for (const { page, doubt } of group.doubts.values())
        if (group.host === block?.host || (doubt.problem && !page.failure)) await options.requeue(page.key);
    }
  }

  private async reviewGroup({ group, review, lastDoubtAt, lastSoundStartAt }: GroupState): Promise<void> {
    const { signal, pause } = this.options;
    const { host } = group;
    const isRuledOut = lastSoundStartAt >= lastDoubtAt && lastDoubtAt > 0;
    const running = review.run(isRuledOut ? undefined : (group.soundPage ?? this.soundPageOn(host))).then(
      async (block) => {
        if (!block) return;
        this.block = { ...block, host };
        await this.close();
        await pause(block.pause);
      },
      (error) => signal.aborted || Promise.reject(error),
    );
    this.reviews.set(
      host,
      running.catch(() => {}),
    );
    await running.finally(() => this.reviews.delete(host));
  }

  private soundPageOn(host: string): ReviewedPage | undefined {
    return this.groups.values().find(({ group }) => group.host === host && group.soundPage)?.group.soundPage;
  }

  /** Sitemaps and files have no route. */
  private pageOf(visit: Visit, finalUrl: string): ReviewedPage | undefined {
    const { key, type, url, n, pageNo, inputs, search, asked, wasHeld, profile } = visit;
    const route = this.options.routes[Number(Object.keys(visit.routes)[0])];
    const isRepeatable = this.options.isRepeatable(visit);
    return (
      route && {
        key,
        type,
        url,
        requestUrl: visit.requestUrl,
        n,
        pageNo,
        inputs,
        search,
        asked,
        wasHeld,
        profile,
        route,
        finalUrl,
        isRepeatable,
      }
    );
  }

  private stateOf({ url, type }: Visit): GroupState {
    const host = url.split('/', 3)[2] ?? '';
    const name = `${host} ${type}`;
    let state = this.groups.get(name);
    if (state) return state;
    const group = new PageGroup(new URL(url).host);
    const review = new PageReview(group, this.options);
    state = {
      group,
      review,
      pagesSinceReview: 0,
      doubtsInARow: 0,
      maxInARow: MIN_STREAK,
      lastDoubtAt: 0,
      lastSoundStartAt: 0,
    };
    this.groups.set(name, state);
    return state;
  }
}
