import type { Batch } from '../../core/model/content';
import type { ReadEnd } from '../../core/model/reader';
import type { Visit } from '../../core/model/records';

export interface VisitResult {
  visit: Visit;
  batches: Batch[];
  /** This is absent while the visit goes on. */
  end?: ReadEnd;
}

interface HostQueue {
  waiting: Visit[];
  taken: number;
  readers: number;
}

/** Reads visits in one queue for each host, so that a slow host holds up no other. */
export class HostQueues {
  private readonly queues = new Map<string, HostQueue>();
  private readonly results = new Map<Visit, VisitResult>();
  /** The visits whose results have not been taken, in the order they were added. */
  private readonly open = new Set<Visit>();
  private readonly early: VisitResult[] = [];
  private wake = () => {};
  private failure?: { error: unknown };

  /** With `inOrder`, results come out in the order their visits went in, however the server answers. */
  constructor(
    private readonly read: (visit: Visit) => Promise<VisitResult | undefined>,
    private readonly readersPerQueue: number,
    private readonly inOrder: boolean,
    private readonly queueNameOf: (visit: Visit) => string,
  ) {}

  add(visits: Visit[]): void {
    for (const visit of visits) {
      const name = this.queueNameOf(visit);
      const queue = this.queues.get(name) ?? { waiting: [], taken: 0, readers: 0 };
      this.queues.set(name, queue);
      this.open.add(visit);
      queue.waiting.push(visit);
      if (queue.readers < this.readersPerQueue) void this.work(name, queue);
    }
  }

  /** Hands out a batch of a visit that is still being read. */
  addEarlyBatch(visit: Visit, batch: Batch): void {
    this.early.push({ visit, batches: [batch] });
    this.wake();
  }

  /** Waits for results, and returns an empty list after the timeout. Returns undefined once nothing is being read. */
  async take(timeoutMs?: number): Promise<VisitResult[] | undefined> {
    let late = false;
    const giveUp = () => {
      late = true;
      this.wake();
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, timeoutMs);
    try {
      for (;;) {
        const ready = this.release();
        if (ready.length || late) return ready;
        if (this.failure) throw this.failure.error;
        if (!this.queues.size) return;
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      }
    } finally {
      clearTimeout(timer);
    }
  }

  private release(): VisitResult[] {
    const ready = this.early.splice(0);
    for (const visit of this.inOrder ? this.open : this.results.keys()) {
      const result = this.results.get(visit);
      if (!result && visit.state === 'queued') break;
      if (result) ready.push(result);
      this.results.delete(visit);
      this.open.delete(visit);
    }
    return ready;
  }

  private async work(name: string, queue: HostQueue): Promise<void> {
    queue.readers++;
    try {
      while (queue.taken < queue.waiting.length && !this.failure) {
        const visit = queue.waiting[queue.taken++] as Visit;
        // Shifting one at a time would take quadratic time, and never shifting would keep every visit.
        if (queue.taken * 2 > queue.waiting.length) queue.taken -= queue.waiting.splice(0, queue.taken).length;
        if (visit.state !== 'queued') continue;
        const result = await this.read(visit);
        if (!result) break;
        this.results.set(visit, result);
        this.wake();
      }
    } catch (error) {
      this.failure ??= { error };
    }
    if (--queue.readers === 0) this.queues.delete(name);
    this.wake();
  }
}
