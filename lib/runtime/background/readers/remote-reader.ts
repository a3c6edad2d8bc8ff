import type { Batch, Fetched, Problem, ReadRequest } from '../../../core/model/reader';
import { isLive } from '../../../core/recipe/live';
import { Pace } from '../../../engine/crawl/pace';
import { commandLine } from '../../rpc/messages';
import type { Call, Errand, Reply } from '../../rpc/remote-protocol';

const MOST_TRIES = 6;
const ENDS_WORKERS: Problem = { reason: 'tab', message: `${MOST_TRIES} workers in a row stopped while they read it` };

const open = new Map<string, (call: Call) => Promise<Reply>>();

/** Hears a worker, by way of the command. */
export const hearWorker = async (call: Call): Promise<Reply> => (await open.get(call.id)?.(call)) ?? null;

/** Has workers read a run's pages. Whatever must be asked first, they ask here. */
export function remoteReader(sites: string[], login: boolean) {
  // An errand may wait for a worker long after its turn, and many tabs may be free at once.
  const [starts, tabs] = [new Pace(Date.now), new Pace(Date.now)];

  function hand(
    { manners, onReceived, soFar, pace, limits, ...rest }: Partial<ReadRequest> & { url: string },
    emit: (batch: Batch) => void,
    signal: AbortSignal,
  ) {
    signal.throwIfAborted();
    const id = crypto.randomUUID();
    const { promise, resolve, reject } = Promise.withResolvers<Fetched>();
    let [token, tries] = ['', 0];
    open.set(id, async (call) => {
      if (call.kind === 'begin' && call.token !== token) {
        token = call.token;
        if (++tries > MOST_TRIES) resolve({ finalUrl: rest.url, problem: ENDS_WORKERS });
        else if (pace && !manners?.turn)
          await starts.inTurn(rest.url, { ...pace, concurrency: Infinity }, signal, async () => {});
      }
      if (call.token !== token || tries > MOST_TRIES) return null;
      if (call.kind === 'begin') return { soFar };
      if (call.kind === 'refusal') return { problem: await manners?.refusal(call.url) };
      if (call.kind === 'turn') await manners?.turn?.();
      // A call may come twice.
      if (call.kind === 'batch' && call.batch.n === soFar?.batches) emit(call.batch);
      if (call.kind === 'end' && open.delete(id)) {
        for (const batch of call.batches) emit(batch);
        resolve(call.end);
      }
      return {};
    });
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    // JSON has no infinity.
    const finite = limits && Object.fromEntries(Object.entries(limits).filter(([, n]) => n < Infinity));
    const errand = { id, sites, login, request: { ...rest, limits: finite } } as Errand;
    commandLine.sendMessage('offer', errand).catch(reject);
    return promise.finally(() => {
      signal.removeEventListener('abort', abort);
      if (open.delete(id)) void commandLine.sendMessage('withdraw', id).catch(() => {});
    });
  }

  return {
    read: (request: ReadRequest, emit: (batch: Batch) => void, signal: AbortSignal) =>
      isLive(request.page) && request.pace
        ? tabs.inTurn(request.url, { ...request.pace, delayMs: 0 }, signal, () => hand(request, emit, signal))
        : hand(request, emit, signal),
    readText: (url: string, signal: AbortSignal) => hand({ url }, () => {}, signal),
  };
}
