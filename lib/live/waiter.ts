import { siteOf } from '../address/sites';
import { sleep } from '../crawl/sleep';
import { LOGIN } from '../read/walls';
import { faultOf, PageFault } from './page-fault';
import type { Pulse } from './protocol';
import type { Sight } from './sight';
import { PATIENCE_MS, type Tab } from './tab';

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
export class Habits {
  /** Requests that stay open or recur, and bring no rows. */
  readonly background = new Set<string>();
  restless = 0;
}

export interface Wish {
  /** Whether what is waited for has come. */
  has(pulse: Pulse): boolean;
  /** How long a page must do nothing before it is given up. */
  quietMs: number | ((pulse: Pulse) => number);
  /** What has come need not be complete, since it will be looked at again. */
  hasty?: boolean;
  /** Timers are no reason to wait on. */
  impatient?: boolean;
}

export interface Outcome {
  has: boolean;
  pulse: Pulse;
  /** The tab was out of sight at some time. */
  hidden: boolean;
  /** The page was seen to load something: by a request, or after a timer. */
  busy: boolean;
}

/** Waits on what a page is doing, and not for a fixed time. */
export class Waiter {
  constructor(
    private readonly tab: Tab,
    private readonly sight: Sight,
    private readonly habits: Habits,
  ) {}

  async until({ has, quietMs, hasty, impatient }: Wish): Promise<Outcome> {
    const { tab, habits } = this;
    let start = Date.now();
    let [print, stirredAt, activeAt, hadSince] = [undefined as number | undefined, start, start, Infinity];
    let [hidden, busy] = [false, false];
    const paths = new Set<string>();
    for (; ; await sleep(PULSE_MS, tab.signal)) {
      const pulse = await tab.pulse();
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
      print = pulse.print;

      if (has(pulse)) {
        hadSince = Math.min(hadSince, now);
        const mayGrow = timerMs <= SHORT_TIMER_MS || pulse.drawing || !pulse.complete;
        const stillMs = !mayGrow
          ? hasty
            ? PULSE_MS
            : STILL_MS
          : hasty || habits.restless > 2
            ? RESTLESS_MS / (hasty ? 3 : 1)
            : SHORT_TIMER_MS;
        const overdue = now - hadSince > LONGEST_SETTLING_MS && !pulse.loading;
        if (overdue) for (const path of requests) habits.background.add(path);
        if (!overdue && now - stirredAt < stillMs) {
          if (now - start > 2 * PATIENCE_MS) throw TIMED_OUT;
          continue;
        }
        if (mayGrow && !hasty) habits.restless++;
        return { has: true, pulse, hidden, busy };
      }

      hadSince = Infinity;
      if (!impatient && timerMs <= LONG_TIMER_MS && now - start < LONG_TIMER_MS) activeAt = now;
      const overdue = now - start > PATIENCE_MS;
      if (overdue && pulse.loading) throw TIMED_OUT;
      if (overdue && requests.some((path) => isOfSite(`http://${path}`, pulse)) && !pulse.answers?.length)
        throw TIMED_OUT;
      if (overdue) for (const path of paths) habits.background.add(path);
      if (overdue || now - activeAt >= (typeof quietMs === 'number' ? quietMs : quietMs(pulse))) {
        throwIfRefused(pulse);
        return { has: false, pulse, hidden, busy };
      }
    }
  }
}

const TIMED_OUT = faultOf('timeout', `The page did not finish loading within ${PATIENCE_MS / 1000} s`);

const isOfSite = (url: string, page: Pulse) =>
  URL.canParse(url) && URL.canParse(page.url) && siteOf(url) === siteOf(page.url);

/** Rows that do not come because their request has failed are not the end of a list. */
function throwIfRefused(pulse: Pulse): void {
  // A page may try again by itself, and trackers on other sites fail all the time.
  const last = pulse.answers?.findLast(({ url, status }) => status !== 0 || isOfSite(url, pulse));
  if (!last || pulse.filled === 'some') return;
  const { status, retryAfter, url } = last;
  const isOwn = isOfSite(url, pulse);
  if (isOwn && (status === 401 || status === 403))
    throw new PageFault({ status, problem: { ...LOGIN, message: 'The site no longer accepts your login' } });
  if (status === 0)
    throw faultOf(navigator.onLine ? 'network' : 'offline', 'The page’s own request for its rows failed');
  if (status === 429 || status >= 500)
    throw new PageFault({
      status,
      retryAfter,
      problem: { reason: 'http', message: `HTTP ${status}, when the page asked for its rows` },
    });
}
