import { randomUUID } from 'node:crypto';
import { Queue, Worker } from 'bullmq';
import type { RemoteCall, RemoteJob, RemoteReply } from '../lib/runtime/rpc/remote-protocol';
import { callQueueOf, closeWithin, connectToRedis, ignoreErrors, JOB_QUEUE, QUEUE_OPTIONS } from './redis';

const OFFER_AGAIN_MS = 2000;
/** Most calls only wait for their host's turn. */
const CALLS_AT_ONCE = 1000;

/** A run's end of Redis: its errands go into the queue that all workers share, and their calls come in one of its own. */
export async function openDispatcher(address: string) {
  const connection = await connectToRedis(address);
  const run = randomUUID();
  const errands = ignoreErrors(new Queue(JOB_QUEUE, { connection, ...QUEUE_OPTIONS }));
  const calls = ignoreErrors(new Queue(callQueueOf(run), { connection, ...QUEUE_OPTIONS }));
  const open = new Map<string, { errand: RemoteJob; at: number }>();
  const add = (errand: RemoteJob) => errands.add('read', { run, errand }, { jobId: errand.id }).catch(() => {});
  let listener: Worker | undefined;
  let isAlone = false;

  /** A job that is still there is not added twice, and one that a crash of Redis has lost comes back. */
  async function offerAgain() {
    if (connection.status !== 'ready' || !open.size) return;
    for (const { errand, at } of open.values()) if (at < Date.now() - OFFER_AGAIN_MS) void add(errand);
    const wasAlone = isAlone;
    isAlone = (await errands.getWorkersCount().catch(() => 1)) === 0;
    if (isAlone !== wasAlone)
      console.error(
        isAlone ? 'Waiting for a worker. Start one with “gleaner worker --redis URL”.' : 'A worker has joined.',
      );
  }
  const timer = setInterval(offerAgain, OFFER_AGAIN_MS);

  return {
    listen(hear: (call: RemoteCall) => Promise<RemoteReply>) {
      const answer = async ({ data: call }: { data: RemoteCall }) => {
        const reply = await hear(call);
        if (reply && call.kind === 'end') open.delete(call.id);
        return reply;
      };
      listener = ignoreErrors(
        new Worker(callQueueOf(run), answer, { connection, concurrency: CALLS_AT_ONCE, runRetryDelay: 500 }),
      );
      return listener.waitUntilReady();
    },
    offer(errand: RemoteJob) {
      open.set(errand.id, { errand, at: Date.now() });
      void add(errand);
    },
    withdraw(id: string) {
      open.delete(id);
      void errands.remove(id).catch(() => {});
    },
    async close() {
      clearInterval(timer);
      const tidy = async () => {
        await Promise.allSettled([...open.keys()].map((id) => errands.remove(id)));
        await listener?.close();
        await calls.obliterate({ force: true });
      };
      await closeWithin(3000, tidy());
      await closeWithin(500, Promise.all([listener?.close(true), errands.close(), calls.close()]));
      connection.disconnect();
    },
  };
}
