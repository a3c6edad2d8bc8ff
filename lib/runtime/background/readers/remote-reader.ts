import type { FetchResult, Problem, Reader } from '../../../core/model/reader';
import { isLive } from '../../../core/recipe/live';
import { Throttle } from '../../../engine/crawl/throttle';
import { cliPageMessages } from '../../rpc/messages';
import type { RemoteCall, RemoteJob, RemoteReply } from '../../rpc/remote-protocol';

const MAX_TRIES = 6;
const TOO_MANY_TRIES: Problem = { reason: 'tab', message: `${MAX_TRIES} workers in a row stopped while they read it` };

const openJobs = new Map<string, (call: RemoteCall) => Promise<RemoteReply>>();

/** Answers a remote worker's call, which the command has passed on. */
export const handleRemoteCall = async (call: RemoteCall): Promise<RemoteReply> =>
  (await openJobs.get(call.id)?.(call)) ?? null;

/** Returns a reader that offers each page to the remote workers. They ask it for the run's pace and robots.txt. */
export function remoteReader(sites: string[], login: boolean): Reader {
  // A job may wait for a worker long after its turn, and many tabs may be free at once. So both are throttled again
  // here.
  const [startThrottle, tabThrottle] = [new Throttle(Date.now), new Throttle(Date.now)];

  const dispatch: Reader = (request, emit, signal, politeness) => {
    const { emitted, ...tab } = (request.kind === 'page' && request.tab) || {};
    signal.throwIfAborted();
    const id = crypto.randomUUID();
    const { promise, resolve, reject } = Promise.withResolvers<FetchResult>();
    let [token, tries] = ['', 0];
    openJobs.set(id, async (call) => {
      if (call.kind === 'begin' && call.token !== token) {
        token = call.token;
        if (++tries > MAX_TRIES) resolve({ finalUrl: request.url, problem: TOO_MANY_TRIES });
        else if (politeness?.pace && !politeness.turn)
          await startThrottle.inTurn(
            request.url,
            { ...politeness.pace, concurrency: Infinity },
            signal,
            async () => {},
          );
      }
      if (call.token !== token || tries > MAX_TRIES) return null;
      if (call.kind === 'begin') return { emitted };
      if (call.kind === 'refusal') return { problem: await politeness?.refusal(call.url) };
      if (call.kind === 'turn') await politeness?.turn?.();
      // A call may be delivered twice, so only the expected batch counts.
      if (call.kind === 'batch' && call.batch.n === emitted?.batches) emit(call.batch);
      if (call.kind === 'end' && openJobs.delete(id)) {
        for (const batch of call.batches) emit(batch);
        resolve(call.end);
      }
      return {};
    });
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    const job: RemoteJob = { id, sites, login, request: request.kind === 'page' ? { ...request, tab } : request };
    cliPageMessages.sendMessage('offer', job).catch(reject);
    return promise.finally(() => {
      signal.removeEventListener('abort', abort);
      if (openJobs.delete(id)) void cliPageMessages.sendMessage('withdraw', id).catch(() => {});
    });
  };

  return (request, emit, signal, politeness) =>
    request.kind === 'page' && isLive(request.page) && politeness?.pace
      ? tabThrottle.inTurn(request.url, { ...politeness.pace, delayMs: 0 }, signal, () =>
          dispatch(request, emit, signal, politeness),
        )
      : dispatch(request, emit, signal, politeness);
}
