import { createRpcClient, messagePortRpc, type RpcCall } from '../base/rpc';
import type { PatternJob, PatternMatcher } from './pattern';
import type { PatternWorkerApi } from './pattern-worker';

const VALUE_TIMEOUT_MS = 1000;
/** After this many slow values in one job, the rest are not tried. */
const MAX_SLOW_VALUES = 3;

let current: { call: RpcCall<PatternWorkerApi>; terminate(): void } | undefined;
let lastJob: Promise<unknown> = Promise.resolve();

/** Runs a regular expression in a Web Worker, which unlike a page can be ended. A service worker cannot start one. */
export const matchInWorker: PatternMatcher = (job) => {
  const matched = lastJob.then(() => matchAll(job));
  lastJob = matched.catch(() => {});
  return matched;
};

async function matchAll({ step, values }: PatternJob): Promise<(string | null)[]> {
  const results: (string | null)[] = [];
  // Results come in batches, so after the first time-out the worker reports each value, to show which one is slow.
  for (let timeouts = 0; results.length < values.length && timeouts <= MAX_SLOW_VALUES; timeouts++) {
    const oneByOne = timeouts > 0 || values.length === 1;
    const isComplete = await matchUntilTimeout({ step, values: values.slice(results.length), oneByOne }, results);
    if (!isComplete && oneByOne) results.push(null);
  }
  return values.map((_, i) => results[i] ?? null);
}

/** Appends to `results`. Returns false if the worker failed, or fell silent and was ended. */
async function matchUntilTimeout(job: PatternJob & { oneByOne: boolean }, results: (string | null)[]) {
  current ??= startWorker();
  const { call, terminate } = current;
  let timeout = new AbortController();
  try {
    await call('match', job, (batch) => {
      for (const result of batch) results.push(result);
      timeout.abort();
      timeout = new AbortController();
      // If this page was busy meanwhile, the low priority lets a report that is already waiting go first.
      scheduler
        .postTask(terminate, { delay: VALUE_TIMEOUT_MS, priority: 'background', signal: timeout.signal })
        .catch(() => {});
    });
    return true;
  } catch {
    return false;
  } finally {
    timeout.abort();
  }
}

function startWorker() {
  const worker = new Worker(new URL('./pattern-worker.ts', import.meta.url), { type: 'module' });
  const { call, close } = createRpcClient<PatternWorkerApi>(messagePortRpc(worker));
  const terminate = () => {
    worker.terminate();
    current = undefined;
    close(new Error('The pattern worker was ended.'));
  };
  worker.onerror = terminate;
  return { call, terminate };
}
