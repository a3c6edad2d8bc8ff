import type { ReadEnd, Reader, TextReader } from '../read/reader';
import type { Pace, PaceSettings } from './pace';
import { isOverloaded, retryWaitMs } from './retry';
import { robotsJudge } from './robots';
import { sleep } from './sleep';

/** When a run is paused, a request under way gets this long to finish, so that it need not be sent again. */
const GRACE_MS = 1500;

interface Manners {
  read: Reader;
  readText: TextReader;
  pace: Pace;
  settings: PaceSettings & { robots: boolean };
  now(): number;
  signal: AbortSignal;
}

/** Puts a reader behind robots.txt, the pace and retries. */
export function politeReader({ read, readText, pace, settings, now, signal }: Manners): Reader {
  const abandoned = new Set<() => void>();
  signal.addEventListener('abort', () => setTimeout(() => [...abandoned].map((abandon) => abandon()), GRACE_MS));

  function unlessAbandoned<T>(request: Promise<T>): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const abandon = () => reject(signal.reason);
    abandoned.add(abandon);
    request.then(resolve, reject).finally(() => abandoned.delete(abandon));
    return promise;
  }

  async function ask<T extends ReadEnd>(url: string, delayMs: number, send: () => Promise<T>): Promise<T> {
    const turn = { concurrency: settings.concurrency, delayMs: Math.max(settings.delayMs, delayMs) };
    for (let tries = 1; ; tries++) {
      const end = await pace.inTurn(url, turn, signal, () => unlessAbandoned(send()));
      const waitMs = retryWaitMs(end, tries, now());
      if (waitMs === undefined) return end;
      if (isOverloaded(end)) pace.hold(url, waitMs);
      await sleep(waitMs, signal);
    }
  }

  const judge = robotsJudge((url) => ask(url, 0, () => readText(url, signal)));
  return async (request, emit) => {
    const { problem, delayMs = 0 } = settings.robots ? await judge(request.url) : {};
    if (problem) return { problem, finalUrl: request.url };
    return ask(request.url, delayMs, () => read(request, emit, signal));
  };
}
