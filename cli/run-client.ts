import { randomUUID } from 'node:crypto';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import type { RemoteCall, RemoteReply } from '../lib/runtime/rpc/remote-protocol';
import { callQueueOf, ignoreErrors, QUEUE_OPTIONS } from './redis';

const RESEND_MS = 2000;
/** A run counts as killed once this many checks in a row have found it not listening. */
const MAX_MISSED_CHECKS = 2;

/** A remote worker's connection to one run, through that run's call queue. */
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
    // Skipping the metadata record means that a queue which the run has removed leaves nothing in Redis.
    this.queue = ignoreErrors(new Queue(callQueueOf(run), { connection, ...QUEUE_OPTIONS, skipMetasUpdate: true }));
    this.events = ignoreErrors(new QueueEvents(callQueueOf(run), { connection, lastEventId: '0' }));
    this.events.on('completed', ({ jobId, returnvalue }) =>
      this.waiting.get(jobId)?.(returnvalue as unknown as RemoteReply),
    );
  }

  get isBusy(): boolean {
    return this.waiting.size > 0;
  }

  /**
   * Repeats the call until it is answered, or returns null if the run has gone. BullMQ ignores a job id that is still
   * queued.
   */
  async call(call: RemoteCall): Promise<RemoteReply> {
    const jobId = randomUUID();
    const answered = new Promise<{ reply: RemoteReply }>((resolve) =>
      this.waiting.set(jobId, (reply) => resolve({ reply })),
    );
    try {
      for (let missedChecks = 0; !(await this.isGone(missedChecks)); ) {
        this.usedAt = Date.now();
        await this.queue.add(call.kind, call, { jobId }).catch(() => {});
        let timer: Parameters<typeof clearTimeout>[0];
        const late = new Promise<undefined>((resolve) => {
          timer = setTimeout(resolve, RESEND_MS);
        });
        const answer = await Promise.race([answered, late]).finally(() => clearTimeout(timer));
        if (answer) return answer.reply;
        missedChecks = (await this.isRunListening()) ? 0 : missedChecks + 1;
      }
      return null;
    } finally {
      this.waiting.delete(jobId);
    }
  }

  close(): Promise<unknown> {
    return Promise.allSettled([this.events.close(), this.queue.close()]);
  }

  private async isRunListening(): Promise<boolean> {
    return this.connection.status !== 'ready' || (await this.queue.getWorkersCount().catch(() => 1)) > 0;
  }

  private async isGone(missedChecks: number): Promise<boolean> {
    this.isDead = missedChecks >= MAX_MISSED_CHECKS || (this.isDead && !(await this.isRunListening()));
    if (this.isDead) await this.queue.obliterate({ force: true }).catch(() => {});
    return this.isDead;
  }
}
