import type { PageSnapshot } from '../../../rpc/agent-protocol';
import { visitError } from '../../../rpc/visit-error';
import { DataRequests, isSameSite } from './data-requests';
import type { LiveTab } from './live-tab';
import { PAGE_TIMEOUT_MS } from './tab-driver';
import type { TabVisibility } from './tab-visibility';

/** This is one animation frame, since a hidden page gets one for each snapshot. */
const POLL_MS = 16;
/** Values have settled when they stay unchanged this long, on an idle page and on one that is still rendering. */
const SETTLE_MS = { idle: 30, rendering: 100 };
/** A virtualized list renders its rows within this time of a scroll. */
const JUMP_MS = 100;
/** A timer of up to this long may add to content that has begun to come. So may an animation or a late script. */
const SHORT_TIMER_MS = 1200;
/** Replaces SHORT_TIMER_MS for a page type that has sat it out more than MAX_RESTLESS_WAITS times. */
const RESTLESS_SETTLE_MS = 300;
const MAX_RESTLESS_WAITS = 2;
/** A timer of up to this long may be a slow load. */
const LONG_TIMER_MS = 10_000;
/**
 * Pending requests delay content that is already there by at most this long, since they may be a chat's or a tracker's.
 */
const MAX_SETTLING_MS = 10_000;

/** What a run has learnt about a page type, so that its later pages wait no longer than they must. */
export class LoadHeuristics {
  /** The requests that stay open or recur, and bring no rows. */
  readonly ignoredRequests = new Set<string>();
  readonly dataRequests = new DataRequests();
  /** Says for each endpoint whether an item's details need it. One that failed while they came is not needed. */
  readonly paneEndpoints = new Map<string, boolean>();
  /** Counts the waits that ended with timers or animations still going, or that these made needlessly long. */
  restlessWaits = 0;
  /** The size of each list on which a trial scroll has brought nothing. */
  readonly unscrollableSizes: number[] = [];
  /** Counts the lists whose other tab had nothing more. */
  fruitlessTabTrials = 0;
}

export interface WaitOptions {
  condition(snapshot: PageSnapshot): boolean;
  /** The wait gives up when the page has been idle this long. */
  quietMs: number | ((snapshot: PageSnapshot) => number);
  /** True if rendering need not be complete, because the caller will look at the page again. */
  allowRendering?: boolean;
  /** True if pending timers count as idle, unless the page shows placeholders. */
  ignoreTimers?: boolean;
  /** True if only short timers are waited for, because the page is not expected to load anything. */
  ignoreLongTimers?: boolean;
  /** True if the caller judges the page's failed requests itself. */
  ignoreFailures?: boolean;
  /** The wait gives up after this long, even if the page is still busy. */
  maxMs?: number;
}

export interface WaitResult {
  isMet: boolean;
  snapshot: PageSnapshot;
  /** True if the tab was hidden at some time during the wait. */
  wasHidden: boolean;
  /** True if the page had a request or a timer going at some time during the wait. */
  sawLoading: boolean;
}

/** The state of one wait. */
interface Wait extends WaitOptions {
  startedAt: number;
  /** The last time that the page was loading, or its values changed. */
  changedAt: number;
  /** The same, except that a pending timer counts too. */
  activeAt: number;
  metSince: number;
  previous?: PageSnapshot;
  /** The requests that are pending in the latest snapshot, and those that have been in any. */
  pendingRequests: string[];
  allRequests: Set<string>;
  wasHidden: boolean;
  sawLoading: boolean;
}

const timeoutError = () => visitError('timeout', `The page did not finish loading within ${PAGE_TIMEOUT_MS / 1000} s`);

/** Waits on what a page is doing, and never for a fixed time. */
export class Waiter {
  private lastValuesHash?: number;

  constructor(
    private readonly tab: LiveTab,
    private readonly visibility: TabVisibility,
    private readonly heuristics: LoadHeuristics,
  ) {}

  /**
   * Returns when the condition holds and the page has settled, or when the page has gone idle without it.
   * Throws a VisitError if the page keeps loading, or if one of its requests for data fails.
   */
  async waitFor(options: WaitOptions): Promise<WaitResult> {
    const { tab } = this;
    const wait: Wait = {
      ...options,
      ...timesFrom(tab.now()),
      metSince: Infinity,
      pendingRequests: [],
      allRequests: new Set(),
      wasHidden: false,
      sawLoading: false,
    };
    for (; ; await tab.sleep(POLL_MS)) {
      const snapshot = await tab.snapshot();
      // A hidden page without the full shim makes no progress, so that time must not count.
      if (snapshot.isHidden && !snapshot.emulatesFrames && !snapshot.isLoading) {
        await this.visibility.waitUntilVisible(tab);
        Object.assign(wait, timesFrom(tab.now()));
        continue;
      }
      const now = tab.now();
      this.observe(wait, snapshot, now);
      const isMet = wait.condition(snapshot);
      wait.metSince = isMet ? Math.min(wait.metSince, now) : Infinity;
      if (!(isMet ? this.hasSettled(wait, snapshot, now) : this.hasGoneIdle(wait, snapshot, now))) continue;
      if (!wait.ignoreFailures) this.heuristics.dataRequests.throwIfFailed(snapshot, isMet);
      return { isMet, snapshot, wasHidden: wait.wasHidden, sawLoading: wait.sawLoading };
    }
  }

  /** Returns once the page has settled, whatever it shows. */
  async settle({ allowRendering = false } = {}): Promise<PageSnapshot> {
    return (await this.waitFor({ condition: () => true, quietMs: 0, allowRendering })).snapshot;
  }

  /** Records that the page type's timers have held up content which was complete already. */
  noteNeedlessWait(waitedMs: number): void {
    if (waitedMs > RESTLESS_SETTLE_MS) this.heuristics.restlessWaits++;
  }

  /** Gives the page time to render after a jump of its scroll position. */
  async afterJump(): Promise<PageSnapshot> {
    return (await this.waitFor({ condition: () => false, quietMs: JUMP_MS, ignoreTimers: true, maxMs: SHORT_TIMER_MS }))
      .snapshot;
  }

  /** Returns once the document has been parsed, or replaced if it is about to be, and the page has settled. */
  async documentReady({ allowRendering = false } = {}): Promise<PageSnapshot> {
    return (await this.waitFor({ condition: ({ isLoading }) => !isLoading, quietMs: Infinity, allowRendering }))
      .snapshot;
  }

  private observe(wait: Wait, snapshot: PageSnapshot, now: number): void {
    const { ignoredRequests, dataRequests } = this.heuristics;
    const { valuesHash, shortestTimerMs = Infinity } = snapshot;
    wait.pendingRequests = (snapshot.pendingRequests ?? []).filter((path) => !ignoredRequests.has(path));
    for (const path of wait.pendingRequests) wait.allRequests.add(path);
    const isLoading = snapshot.isLoading || wait.pendingRequests.length > 0;
    wait.wasHidden ||= snapshot.isHidden;
    wait.sawLoading ||= isLoading || shortestTimerMs <= LONG_TIMER_MS || !!snapshot.responses?.length;
    if (isLoading || valuesHash !== wait.previous?.valuesHash || snapshot.pane?.hash !== wait.previous.pane?.hash)
      wait.changedAt = wait.activeAt = now;
    if (valuesHash !== this.lastValuesHash && snapshot.filled !== 'none')
      dataRequests.noteValuesChanged(snapshot, wait.previous?.responses?.length ?? 0);
    wait.previous = snapshot;
    this.lastValuesHash = valuesHash;
  }

  /** Returns how long content that has begun to come is given to grow. */
  private growthMsOf({ hasPlaceholders }: PageSnapshot): number {
    return this.heuristics.restlessWaits > MAX_RESTLESS_WAITS && !hasPlaceholders ? RESTLESS_SETTLE_MS : SHORT_TIMER_MS;
  }

  /** The condition holds. True if no more content is likely to follow. */
  private hasSettled(wait: Wait, snapshot: PageSnapshot, now: number): boolean {
    const { heuristics } = this;
    const { shortestTimerMs = Infinity } = snapshot;
    const isRendering = snapshot.isAnimating || !snapshot.isComplete;
    const growthMs = this.growthMsOf(snapshot);
    const mayGrow = wait.allowRendering
      ? shortestTimerMs <= growthMs
      : shortestTimerMs <= SHORT_TIMER_MS || isRendering;
    const idleMs = wait.allowRendering ? POLL_MS : SETTLE_MS.idle;
    const settleMs = mayGrow ? growthMs : isRendering ? SETTLE_MS.rendering : idleMs;
    if (now - wait.metSince > MAX_SETTLING_MS && !snapshot.isLoading) {
      for (const path of wait.pendingRequests) heuristics.ignoredRequests.add(path);
    } else if (now - wait.changedAt < settleMs) {
      if (now - wait.startedAt > 2 * PAGE_TIMEOUT_MS) throw timeoutError();
      return false;
    }
    if (mayGrow) heuristics.restlessWaits++;
    return true;
  }

  /** The condition does not hold. True if waiting longer is pointless. */
  private hasGoneIdle(wait: Wait, snapshot: PageSnapshot, now: number): boolean {
    const { quietMs, ignoreTimers, ignoreLongTimers, maxMs = Infinity } = wait;
    const { shortestTimerMs = Infinity } = snapshot;
    const elapsedMs = now - wait.startedAt;
    if (elapsedMs > maxMs) return true;
    const awaitedTimerMs = ignoreLongTimers ? this.growthMsOf(snapshot) : LONG_TIMER_MS;
    const maxTimerMs = !ignoreTimers ? awaitedTimerMs : snapshot.hasPlaceholders ? SHORT_TIMER_MS : 0;
    if (shortestTimerMs <= maxTimerMs && elapsedMs < maxTimerMs) wait.activeAt = now;
    if (elapsedMs <= PAGE_TIMEOUT_MS)
      return now - wait.activeAt >= (typeof quietMs === 'number' ? quietMs : quietMs(snapshot));
    const awaitsOwnSite =
      !snapshot.responses?.length && wait.pendingRequests.some((path) => isSameSite(`http://${path}`, snapshot));
    if (snapshot.isLoading || awaitsOwnSite) throw timeoutError();
    for (const path of wait.allRequests) this.heuristics.ignoredRequests.add(path);
    return true;
  }
}

const timesFrom = (now: number) => ({ startedAt: now, changedAt: now, activeAt: now });
