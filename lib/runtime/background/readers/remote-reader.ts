import type { FetchResult, Problem, Reader } from '../../../core/model/reader';
import { isLive } from '../../../core/recipe/live';
import { Throttle } from '../../../engine/crawl/throttle';
import { cliPageMessages } from '../../rpc/messages';
import type { RemoteCall, RemoteJob, RemoteReply } from '../../rpc/remote-protocol';

const MOST_TRIES = 6;
const ENDS_WORKERS: Problem = { reason: 'tab', message: `${MOST_TRIES} workers in a row stopped while they read it` };

const open = new Map<string, (call: RemoteCall) => Promise<RemoteReply>>();

/** Hears a worker, by way of the command. */
export const handleRemoteCall = async (call: RemoteCall): Promise<RemoteReply> =>
  (await open.get(call.id)?.(call)) ?? null;

/** Has workers read a run's pages. Whatever must be asked first, they ask here. */
export function remoteReader(sites: string[], login: boolean): Reader {
  // An errand may wait for a worker long after its turn, and many tabs may be free at once.
  const [starts, tabs] = [new Throttle(Date.now), new Throttle(Date.now)];

  const hand: Reader = (request, emit, signal, politeness) => {
    const { emitted, ...tab } = (request.kind === 'page' && request.tab) || {};
    signal.throwIfAborted();
    const id = crypto.randomUUID();
    const { promise, resolve, reject } = Promise.withResolvers<FetchResult>();
    let [token, tries] = ['', 0];
    open.set(id, async (call) => {
      if (call.kind === 'begin' && call.token !== token) {
        token = call.token;
        if (++tries > MOST_TRIES) resolve({ finalUrl: request.url, problem: ENDS_WORKERS });
        else if (politeness?.pace && !politeness.turn)
          await starts.inTurn(request.url, { ...politeness.pace, concurrency: Infinity }, signal, async () => {});
      }
      if (call.token !== token || tries > MOST_TRIES) return null;
      if (call.kind === 'begin') return { emitted };
      if (call.kind === 'refusal') return { problem: await politeness?.refusal(call.url) };
      if (call.kind === 'turn') await politeness?.turn?.();
      // A call may come twice.
      if (call.kind === 'batch' && call.batch.n === emitted?.batches) emit(call.batch);
      if (call.kind === 'end' && open.delete(id)) {
        for (const batch of call.batches) emit(batch);
        resolve(call.end);
      }
      return {};
    });
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    const errand: RemoteJob = { id, sites, login, request: request.kind === 'page' ? { ...request, tab } : request };
    cliPageMessages.sendMessage('offer', errand).catch(reject);
    return promise.finally(() => {
      signal.removeEventListener('abort', abort);
      if (open.delete(id)) void cliPageMessages.sendMessage('withdraw', id).catch(() => {});
    });
  };

  return (request, emit, signal, politeness) =>
    request.kind === 'page' && isLive(request.page) && politeness?.pace
      ? tabs.inTurn(request.url, { ...politeness.pace, delayMs: 0 }, signal, () =>
          hand(request, emit, signal, politeness),
        )
      : hand(request, emit, signal, politeness);
}
