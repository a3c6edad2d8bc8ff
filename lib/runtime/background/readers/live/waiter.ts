import { sleep } from '../../../../core/base/sleep';
import type { PageSnapshot } from '../../../rpc/agent-protocol';
import { visitError } from '../../../rpc/visit-error';
import { DataRequests, isSameSite } from './data-requests';
import { type LiveTab, PAGE_TIMEOUT_MS } from './live-tab';
import type { TabVisibility } from './tab-visibility';

/** One animation frame, since a hidden page gets one for each pulse. */
const PULSE_MS = 16;
/** With nothing under way, values that have stood this long have settled. */
const STILL_MS = 30;
/** A timer of up to this long may bring more of what has begun to come, and so may a frame or a late script. */
const SHORT_TIMER_MS = 1200;
/** The same for a page type whose timers have turned out never to rest. */
const RESTLESS_MS = 300;
/** A timer of up to this long may be a slow load. */
const LONG_TIMER_MS = 10_000;
/** Values that are there are not held up for longer by requests, which may be a chat's or a tracker's. */
const LONGEST_SETTLING_MS = 10_000;

/** What a run has learnt of a page type, to wait no longer than it must. */
export class LoadHeuristics {
  /** Requests that stay open or recur, and bring no rows. */
  readonly background = new Set<string>();
  readonly traffic = new DataRequests();
  restless = 0;
}

export interface WaitOptions {
  /** Whether what is waited for has come. */
  has(pulse: PageSnapshot): boolean;
  /** How long a page must do nothing before it is given up. */
  quietMs: number | ((pulse: PageSnapshot) => number);
  /** More may be being drawn, since the page will be looked at again. */
  hasty?: boolean;
  /** Timers are no reason to wait on, unless the page shows placeholders. */
  impatient?: boolean;
}

export interface WaitResult {
  has: boolean;
  snapshot: PageSnapshot;
  /** The tab was out of sight at some time. */
  hidden: boolean;
  /** The page was seen to load something: by a request, or after a timer. */
  busy: boolean;
}

/** Waits on what a page is doing, and not for a fixed time. */
export class Waiter {
  private lastPrint?: number;

  constructor(
    private readonly tab: LiveTab,
    private readonly sight: TabVisibility,
    private readonly habits: LoadHeuristics,
  ) {}

  async until({ has, quietMs, hasty, impatient }: WaitOptions): Promise<WaitResult> {
    const { tab, habits } = this;
    let start = Date.now();
    let [print, stirredAt, activeAt, hadSince] = [undefined as number | undefined, start, start, Infinity];
    let [hidden, busy, answered] = [false, false, 0];
    const paths = new Set<string>();
    for (; ; await sleep(PULSE_MS, tab.signal)) {
      const pulse = await tab.snapshot();
      if (pulse.hidden && !pulse.supplies && !pulse.loading) {
        await this.sight.get(tab);
        start = stirredAt = activeAt = Date.now();
        continue;
      }
      const now = Date.now();
      const requests = (pulse.requests ?? []).filter((path) => !habits.background.has(path));
      const isLoading = pulse.loading || requests.length > 0;
      const timerMs = pulse.timerMs ?? Infinity;
      for (const path of requests) paths.add(path);
      hidden ||= pulse.hidden;
      busy ||= isLoading || timerMs <= LONG_TIMER_MS || !!pulse.answers?.length;
      if (isLoading || pulse.print !== print) stirredAt = activeAt = now;
      if (pulse.print !== (print ?? this.lastPrint) && pulse.filled !== 'none') habits.traffic.credit(pulse, answered);
      [print, this.lastPrint, answered] = [pulse.print, pulse.print, pulse.answers?.length ?? 0];

      if (has(pulse)) {
        hadSince = Math.min(hadSince, now);
        const isTimed = timerMs <= SHORT_TIMER_MS;
        const isDrawing = pulse.drawing || !pulse.complete;
        const mayGrow = isTimed || (isDrawing && !hasty);
        const growingMs = habits.restless > 2 && !pulse.placeholders ? RESTLESS_MS : SHORT_TIMER_MS;
        const stillMs = mayGrow ? growingMs : isDrawing ? RESTLESS_MS / 3 : hasty ? PULSE_MS : STILL_MS;
        const overdue = now - hadSince > LONGEST_SETTLING_MS && !pulse.loading;
        if (overdue) for (const path of requests) habits.background.add(path);
        if (!overdue && now - stirredAt < stillMs) {
          if (now - start > 2 * PAGE_TIMEOUT_MS) throw TIMED_OUT;
          continue;
        }
        if (mayGrow) habits.restless++;
        habits.traffic.throwIfFailed(pulse, true);
        return { has: true, snapshot: pulse, hidden, busy };
      }

      hadSince = Infinity;
      const longestMs = !impatient ? LONG_TIMER_MS : pulse.placeholders ? SHORT_TIMER_MS : 0;
      if (timerMs <= longestMs && now - start < longestMs) activeAt = now;
      const overdue = now - start > PAGE_TIMEOUT_MS;
      if (overdue && pulse.loading) throw TIMED_OUT;
      if (overdue && requests.some((path) => isSameSite(`http://${path}`, pulse)) && !pulse.answers?.length)
        throw TIMED_OUT;
      if (overdue) for (const path of paths) habits.background.add(path);
      if (overdue || now - activeAt >= (typeof quietMs === 'number' ? quietMs : quietMs(pulse))) {
        habits.traffic.throwIfFailed(pulse, false);
        return { has: false, snapshot: pulse, hidden, busy };
      }
    }
  }
}

const TIMED_OUT = visitError('timeout', `The page did not finish loading within ${PAGE_TIMEOUT_MS / 1000} s`);
