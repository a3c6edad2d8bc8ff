import { randomUUID } from 'node:crypto';
import { Queue, Worker } from 'bullmq';
import type { Call, Errand, Reply } from '../lib/runtime/rpc/remote-protocol';
import { callsOf, closeWithin, connect, ERRANDS, QUEUE_OPTIONS, quiet } from './redis';

const OFFER_AGAIN_MS = 2000;
/** Most calls only wait for their host's turn. */
const CALLS_AT_ONCE = 1000;

/** A run's end of Redis: its errands go into the queue that all workers share, and their calls come in one of its own. */
export async function openDispatcher(address: string) {
  const connection = await connect(address);
  const run = randomUUID();
  const errands = quiet(new Queue(ERRANDS, { connection, ...QUEUE_OPTIONS }));
  const calls = quiet(new Queue(callsOf(run), { connection, ...QUEUE_OPTIONS }));
  const open = new Map<string, { errand: Errand; at: number }>();
  const add = (errand: Errand) => errands.add('read', { run, errand }, { jobId: errand.id }).catch(() => {});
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
    listen(hear: (call: Call) => Promise<Reply>) {
      const answer = async ({ data: call }: { data: Call }) => {
        const reply = await hear(call);
        if (reply && call.kind === 'end') open.delete(call.id);
        return reply;
      };
      listener = quiet(
        new Worker(callsOf(run), answer, { connection, concurrency: CALLS_AT_ONCE, runRetryDelay: 500 }),
      );
      return listener.waitUntilReady();
    },
    offer(errand: Errand) {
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
