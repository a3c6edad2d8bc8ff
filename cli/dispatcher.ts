import { randomUUID } from 'node:crypto';
import { Queue, Worker } from 'bullmq';
import type { RemoteCall, RemoteJob, RemoteReply } from '../lib/runtime/rpc/remote-protocol';
import { callQueueOf, closeWithin, connectToRedis, ignoreErrors, JOB_QUEUE, QUEUE_OPTIONS } from './redis';

const OFFER_AGAIN_MS = 2000;
/** The limit is high because most calls only wait for their host's turn. */
const MAX_CONCURRENT_CALLS = 1000;

/**
 * Connects a run to Redis. Its jobs go into the queue that all workers share, and the workers' calls arrive in a queue
 * of its own.
 */
export async function openDispatcher(address: string) {
  const connection = await connectToRedis(address);
  const run = randomUUID();
  const jobs = ignoreErrors(new Queue(JOB_QUEUE, { connection, ...QUEUE_OPTIONS }));
  const calls = ignoreErrors(new Queue(callQueueOf(run), { connection, ...QUEUE_OPTIONS }));
  const open = new Map<string, { job: RemoteJob; at: number }>();
  // The payload's key is part of the protocol between a run and its workers.
  const add = (job: RemoteJob) => jobs.add('read', { run, errand: job }, { jobId: job.id }).catch(() => {});
  let listener: Worker | undefined;
  let isAlone = false;

  /**
   * Adds the open jobs again, which restores any that a Redis crash lost. BullMQ ignores a job id that is still queued.
   */
  async function offerAgain() {
    if (connection.status !== 'ready' || !open.size) return;
    for (const { job, at } of open.values()) if (at < Date.now() - OFFER_AGAIN_MS) void add(job);
    const wasAlone = isAlone;
    isAlone = (await jobs.getWorkersCount().catch(() => 1)) === 0;
    if (isAlone !== wasAlone)
      console.error(
        isAlone ? 'Waiting for a worker. Start one with “gleaner worker --redis URL”.' : 'A worker has joined.',
      );
  }
  const timer = setInterval(offerAgain, OFFER_AGAIN_MS);

  return {
    listen(onCall: (call: RemoteCall) => Promise<RemoteReply>) {
      const answer = async ({ data: call }: { data: RemoteCall }) => {
        const reply = await onCall(call);
        if (reply && call.kind === 'end') open.delete(call.id);
        return reply;
      };
      listener = ignoreErrors(
        new Worker(callQueueOf(run), answer, { connection, concurrency: MAX_CONCURRENT_CALLS, runRetryDelay: 500 }),
      );
      return listener.waitUntilReady();
    },
    offer(job: RemoteJob) {
      open.set(job.id, { job, at: Date.now() });
      void add(job);
    },
    withdraw(id: string) {
      open.delete(id);
      void jobs.remove(id).catch(() => {});
    },
    async close() {
      clearInterval(timer);
      const tidy = async () => {
        await Promise.allSettled([...open.keys()].map((id) => jobs.remove(id)));
        await listener?.close();
        await calls.obliterate({ force: true });
      };
      await closeWithin(3000, tidy());
      await closeWithin(500, Promise.all([listener?.close(true), jobs.close(), calls.close()]));
      connection.disconnect();
    },
  };
}
