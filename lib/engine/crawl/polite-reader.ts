import { sleep } from '../../core/base/sleep';
import { formatDuration } from '../../core/base/text';
import { type Pause, pauseForBlocker, pauseForConnection, pauseForLongWait } from '../../core/model/pauses';
import type { Politeness, ReadEnd, Reader } from '../../core/model/reader';
import { isLive } from '../../core/recipe/live';
import { withGracePeriod } from './grace-period';
import { isRetryable, MAX_RETRIES, retryAfterMs, retryDelayMs } from './retry';
import { isUnanswered, MAX_ROBOTS_RETRIES, type RobotsRules, robotsCache } from './robots';
import type { PaceSettings, Throttle } from './throttle';
import { isOverloaded } from './throttle';

/** A run that waits this long for its first page looks stuck unless it says why. */
const LONG_DELAY_MS = 30_000;

/** How the policies reach the run that they serve. */
export interface RunHooks {
  signal: AbortSignal;
  now(): number;
  log(text: string): void;
  /** A host has been put on hold at its own request. */
  onHold(url: string, until: number): void;
  /** Pauses the run, which aborts the signal. */
  pause(pause: Pause): void;
}

interface PoliteReaderOptions extends RunHooks {
  read: Reader;

  pace: Throttle;
  settings: PaceSettings & { robots: boolean };
  /** True if the person chose to go on past login forms and challenges. */
  skipWalls?: boolean;
  /** True if the start page is the person's own tab, and is not requested. */
  startsInTab?: boolean;
  /** Whether live pages are read in tabs, which take their own turns. */
  usesTabs?: boolean;
  /** An address whose host is known to exist. */
  reachedBefore?: string;
  maxRetries?: number;
}

/** Puts a reader behind robots.txt, the pace, retries and the causes for a pause. */
export function politeReader(options: PoliteReaderOptions): Reader {
  const { read, pace, settings, signal, now, log } = options;
  const withGrace = withGracePeriod(signal);
  const answered = new Set(options.reachedBefore ? [new URL(options.reachedBefore).host] : []);

  function pauseIf(pause: Pause | undefined) {
    if (!pause) return;
    options.pause(pause);
    signal.throwIfAborted();
  }

  /** Backs off from an overloaded host. This runs inside the turn, so that the next request already finds the hold. */
  function adjustPaceAfter(url: string, end: ReadEnd, tries: number) {
    if (end.status) answered.add(new URL(url).host);
    if (!end.problem) pace.speedUp(url);
    if (!isOverloaded(end) || !isRetryable(end)) return;
    const askedMs = retryAfterMs(end, now());
    // One page that keeps failing says nothing more about its host.
    if (tries === 1) pace.slowDown(url);
    pace.hold(url, now() + Math.max(askedMs, retryDelayMs(1)));
    if (askedMs) options.onHold(url, now() + askedMs);
    pauseIf(pauseForLongWait(url, askedMs, now()));
  }

  /** Sends a request until `again` is false. Without `turn`, `send` takes its own turns. */
  async function sendWithRetries<T extends ReadEnd>(
    url: string,
    turn: PaceSettings | undefined,
    send: (release: () => void) => Promise<T>,
    again: (end: T, tries: number) => boolean,
  ) {
    for (let tries = 1; ; tries++) {
      const attempt = async (release: () => void) => {
        const answer = await withGrace(send(release));
        adjustPaceAfter(url, answer, tries);
        pauseIf(pauseForConnection(answer, url, false));
        return answer;
      };
      const end = await (turn ? pace.inTurn(url, turn, signal, attempt) : attempt(() => {}));
      if (!again(end, tries)) {
        pauseIf(pauseForConnection(end, url, answered.has(new URL(url).host)));
        return end;
      }
      const waitMs = retryDelayMs(tries);
      const askedMs = isOverloaded(end) ? retryAfterMs(end, now()) : 0;
      log(`${end.problem?.message}; trying again in ${formatDuration(Math.max(waitMs, askedMs))}: ${url}`);
      await sleep(waitMs, signal);
    }
  }

  const rulesFor = robotsCache(
    (url) =>
      sendWithRetries(
        url,
        settings,
        () => read({ kind: 'text', url }, () => {}, signal),
        (end, tries) => isUnanswered(end) && tries <= MAX_ROBOTS_RETRIES,
      ),
    now,
  );
  /** The rules of the origins that redirects have led to. */
  const redirectRules = new Map<string, RobotsRules>();
  const slowedByRobots = new Set<unknown>();

  return async (request, emit) => {
    const { url } = request;
    const pageRequest = request.kind === 'page' ? request : undefined;
    // The tab that a person is looking at is not a crawl.
    const obeys = settings.robots && !(pageRequest?.visit?.isStart && options.startsInTab);
    const rules = obeys ? await rulesFor(url) : undefined;
    const problem = rules?.problemWith(url);
    if (problem) return { problem, finalUrl: url };
    const delayMs = Math.max(settings.delayMs, rules?.delayMs ?? 0);
    if (delayMs > settings.delayMs && !slowedByRobots.has(rules)) {
      slowedByRobots.add(rules);
      log(`The robots.txt of ${new URL(url).host} asks for ${delayMs / 1000} s between requests.`);
      if (delayMs >= LONG_DELAY_MS) options.onHold(url, now() + delayMs);
    }
    const turn = { ...settings, delayMs };
    const takesOwnTurns = !!pageRequest && isLive(pageRequest.page) && options.usesTabs !== false;
    const send = async (release: () => void) => {
      const politeness: Politeness = {
        pace: turn,
        onReceived: release,
        turn: takesOwnTurns ? () => pace.inTurn(url, turn, signal, async () => {}) : undefined,
        async refusal(next) {
          if (!settings.robots) return;
          const { origin } = new URL(next);
          const known = origin === new URL(url).origin ? rules : redirectRules.get(origin);
          // Reading another robots.txt needs a turn itself, perhaps this very one.
          if (!known) release();
          const targetRules = known ?? (await rulesFor(next));
          const refusal = targetRules.problemWith(next);
          if (refusal?.reason !== 'no-robots') redirectRules.set(origin, targetRules);
          return refusal;
        },
      };
      const end = await read(request, emit, signal, politeness);
      if (!options.skipWalls && !pageRequest?.isProbe) pauseIf(pauseForBlocker(end, request));
      return end;
    };
    const end = await sendWithRetries(
      url,
      takesOwnTurns ? undefined : turn,
      send,
      (each, tries) => isRetryable(each) && tries <= (options.maxRetries ?? MAX_RETRIES),
    );
    if (end.problem) log(`${end.problem.message}: ${url}`);
    return end;
  };
}
