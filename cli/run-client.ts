import { randomUUID } from 'node:crypto';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import type { RemoteCall, RemoteReply } from '../lib/runtime/rpc/remote-protocol';
import { callQueueOf, ignoreErrors, QUEUE_OPTIONS } from './redis';

const ASK_AGAIN_MS = 2000;
/** A run that has not been listening so many times in a row has been killed. */
const MOST_SILENCES = 2;

/** A worker's line to one run. */
export class RunClient {
  usedAt = Date.now();
  private readonly queue;
  private readonly events;
  private readonly waiting = new Map<string, (reply: RemoteReply) => void>();
  private isDead = false;

  constructor(
    run: string,
    private readonly connection: Redis,
  ) {
    // Without its record, a queue that the run has removed leaves nothing behind.
    this.queue = ignoreErrors(new Queue(callQueueOf(run), { connection, ...QUEUE_OPTIONS, skipMetasUpdate: true }));
    this.events = ignoreErrors(new QueueEvents(callQueueOf(run), { connection, lastEventId: '0' }));
    this.events.on('completed', ({ jobId, returnvalue }) =>
      this.waiting.get(jobId)?.(returnvalue as unknown as RemoteReply),
    );
  }

  get isBusy(): boolean {
    return this.waiting.size > 0;
  }

  /** Asks until it has the answer: a call that is still in the queue is not added twice. */
  async call(call: RemoteCall): Promise<RemoteReply> {
    const jobId = randomUUID();
    const answered = new Promise<{ reply: RemoteReply }>((resolve) =>
      this.waiting.set(jobId, (reply) => resolve({ reply })),
    );
    try {
      for (let silences = 0; !(await this.isGone(silences)); ) {
        this.usedAt = Date.now();
        await this.queue.add(call.kind, call, { jobId }).catch(() => {});
        let timer: Parameters<typeof clearTimeout>[0];
        const late = new Promise<undefined>((resolve) => {
          timer = setTimeout(resolve, ASK_AGAIN_MS);
        });
        const answer = await Promise.race([answered, late]).finally(() => clearTimeout(timer));
        if (answer) return answer.reply;
        silences = (await this.isHeard()) ? 0 : silences + 1;
      }
      return null;
    } finally {
      this.waiting.delete(jobId);
    }
  }

  close(): Promise<unknown> {
    return Promise.allSettled([this.events.close(), this.queue.close()]);
  }

  private async isHeard(): Promise<boolean> {
    return this.connection.status !== 'ready' || (await this.queue.getWorkersCount().catch(() => 1)) > 0;
  }

  private async isGone(silences: number): Promise<boolean> {
    this.isDead = silences >= MOST_SILENCES || (this.isDead && !(await this.isHeard()));
    if (this.isDead) await this.queue.obliterate({ force: true }).catch(() => {});
    return this.isDead;
  }
}
