import { Worker } from 'bullmq';
import { messageOf } from '../lib/core/base/errors';
import { count } from '../lib/core/base/text';
import type { RemoteCall, RemoteJob } from '../lib/runtime/rpc/remote-protocol';
import { closeWithin, connectToRedis, ignoreErrors, JOB_QUEUE } from './redis';
import { RunBrowsers } from './run-browsers';
import { RunClient } from './run-client';
import { STOP_SIGNALS } from './terminal';

/** These BullMQ settings decide how soon the jobs of a killed worker go to another. */
const STALLED_JOB_OPTIONS = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 10 };
const CLIENT_IDLE_MS = 60_000;
const SHUTDOWN_TIMEOUT_MS = 10_000;

interface Options {
  redis?: string;
  proxy?: string;
  concurrency?: string;
}

/** Reads pages for any run on that Redis, until it is told to stop. Returns the exit status. */
export async function workerCommand({ redis, proxy, concurrency: given = '4' }: Options): Promise<number> {
  const concurrency = Number(given);
  if (redis === undefined) throw new Error('“worker” needs --redis URL.');
  if (!/^\d+$/.test(given) || concurrency < 1 || concurrency > 64)
    throw new Error('--concurrency must be from 1 to 64.');
  const connection = await connectToRedis(redis);
  const clients = new Map<string, RunClient>();
  const runOf = new Map<string, string>();

  function callRun(call: RemoteCall) {
    const run = runOf.get(call.id);
    if (!run) return null;
    if (!clients.has(run)) {
      for (const [old, client] of clients)
        if (!client.isBusy && client.usedAt < Date.now() - CLIENT_IDLE_MS && clients.delete(old)) void client.close();
      clients.set(run, new RunClient(run, connection));
    }
    return clients.get(run)?.call(call);
  }

  const browsers = new RunBrowsers({ proxy, callRun });
  try {
    await browsers.start();
    let done = 0;
    const read = async ({ data: { run, errand: job } }: { data: { run: string; errand: RemoteJob } }) => {
      runOf.set(job.id, run);
      await browsers
        .use(run, (call) => call('runRemoteJob', job))
        .then(
          () => done++,
          (error) => console.error(`A page was handed back: ${messageOf(error)}`),
        );
      runOf.delete(job.id);
    };
    const worker = ignoreErrors(
      new Worker(JOB_QUEUE, read, { connection, concurrency, runRetryDelay: 500, ...STALLED_JOB_OPTIONS }),
    );
    await worker.waitUntilReady();
    console.error(`Ready, for ${count(concurrency, 'page')} at once.`);
    const stopped = new Promise<boolean>((resolve) =>
      STOP_SIGNALS.map((signal) => process.on(signal, () => resolve(true))),
    );
    const wasAskedToStop = await Promise.race([stopped, browsers.lost.then(() => false)]);
    await closeWithin(SHUTDOWN_TIMEOUT_MS, worker.close(!wasAskedToStop));
    if (!wasAskedToStop) throw new Error('Chrome has closed.');
    console.error(`Stopped after ${count(done, 'page')}.`);
    return 0;
  } finally {
    await browsers.close();
    await closeWithin(1000, Promise.all([...clients.values()].map((client) => client.close())));
    connection.disconnect();
  }
}
