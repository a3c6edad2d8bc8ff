import type { PatternJob, PatternMatcher } from './pattern';

const LIMIT_MS = 1000;
/** After so many slow values in one job, the rest are not tried. */
const MOST_SLOW = 3;

let worker: Worker | undefined;
let turn: Promise<unknown> = Promise.resolve();

/** Runs a regular expression in a worker, which unlike a page can be ended. A service worker cannot start one. */
export const matchInWorker: PatternMatcher = (job) => {
  const matched = turn.then(() => matchAll(job));
  turn = matched.catch(() => {});
  return matched;
};

async function matchAll({ step, values }: PatternJob): Promise<(string | null)[]> {
  const results: (string | null)[] = [];
  // Results come in batches, so after a silence the worker goes value by value to find the slow one.
  for (let slow = -1; results.length < values.length && slow < MOST_SLOW; slow++) {
    const isWhole = await untilSilent(
      { step, values: values.slice(results.length) },
      slow >= 0 || values.length === 1,
      results,
    );
    if (!isWhole && (slow >= 0 || values.length === 1)) results.push(null);
  }
  return values.map((_, i) => results[i] ?? null);
}

function untilSilent(job: PatternJob, singly: boolean, results: (string | null)[]): Promise<boolean> {
  worker ??= new Worker(new URL('./pattern-worker.ts', import.meta.url), { type: 'module' });
  const own = worker;
  const total = results.length + job.values.length;
  return new Promise((resolve) => {
    let timer: ReturnType<typeof setTimeout>;
    const end = () => {
      clearTimeout(timer);
      own.terminate();
      own.onmessage = null;
      worker = undefined;
      resolve(false);
    };
    own.onerror = end;
    own.onmessage = ({ data }: MessageEvent<string[]>) => {
      clearTimeout(timer);
      for (const result of data) results.push(result);
      if (results.length === total) resolve(true);
      // If this page was busy meanwhile, the worker's next message is already waiting, and goes first.
      else
        timer = setTimeout(() => {
          timer = setTimeout(end, 20);
        }, LIMIT_MS);
    };
    own.postMessage({ ...job, singly });
  });
}
