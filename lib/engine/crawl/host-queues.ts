import type { Batch } from '../../core/model/content';
import type { ReadEnd } from '../../core/model/reader';
import type { Visit } from '../../core/model/records';

export interface VisitResult {
  visit: Visit;
  batches: Batch[];
  /** Absent while the visit goes on. */
  end?: ReadEnd;
}

interface HostQueue {
  waiting: Visit[];
  taken: number;
  readers: number;
}

/** Reads visits in a lane for each host, so that a slow host holds up no other. */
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
      const lane = this.queues.get(name) ?? { waiting: [], taken: 0, readers: 0 };
      this.queues.set(name, lane);
      this.open.add(visit);
      lane.waiting.push(visit);
      if (lane.readers < this.readersPerQueue) void this.work(name, lane);
    }
  }

  /** Hands out a batch of a visit that is still being read. */
  addEarlyBatch(visit: Visit, batch: Batch): void {
    this.early.push({ visit, batches: [batch] });
    this.wake();
  }

  /** Waits for results, or with none for a time. Gives nothing once nothing more is being read. */
  async take(mostMs?: number): Promise<VisitResult[] | undefined> {
    let late = false;
    const giveUp = () => {
      late = true;
      this.wake();
    };
    const timer = mostMs === undefined ? undefined : setTimeout(giveUp, mostMs);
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

  private async work(name: string, lane: HostQueue): Promise<void> {
    lane.readers++;
    try {
      while (lane.taken < lane.waiting.length && !this.failure) {
        const visit = lane.waiting[lane.taken++] as Visit;
        // Shifting one at a time would take quadratic time, and never shifting would keep every visit.
        if (lane.taken * 2 > lane.waiting.length) lane.taken -= lane.waiting.splice(0, lane.taken).length;
        if (visit.state !== 'queued') continue;
        const result = await this.read(visit);
        if (!result) break;
        this.results.set(visit, result);
        this.wake();
      }
    } catch (error) {
      this.failure ??= { error };
    }
    if (--lane.readers === 0) this.queues.delete(name);
    this.wake();
  }
}
