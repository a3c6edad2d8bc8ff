import type { Visit } from '../../core/model/records';

/** How a visit was reached, which is all that most later links to it need to know. */
export type VisitSummary = Pick<Visit, 'routes' | 'asked' | 'pageNo'>;

/** A run's visits by key. Those that are read and stored shrink to a key, or a long run would hold them all. */
export class KnownVisits {
  private readonly full = new Map<string, Visit>();
  private readonly compacted = new Map<string, VisitSummary>();
  /** Nearly all visits are reached in one of a few ways, so they share their summaries. */
  private readonly sharedSummaries = new Map<string, VisitSummary>();

  constructor(private readonly stored: (key: string) => Promise<Visit | undefined>) {}

  add(visit: Visit): void {
    this.full.set(visit.key, visit);
  }

  /** Shrinks a read visit to its summary. Its present state must be on its way to the store. */
  compact({ key, state, routes, asked, pageNo }: Visit): void {
    if (state !== 'read') return;
    const summary = { routes, asked, pageNo };
    const name = JSON.stringify(summary);
    if (!this.sharedSummaries.has(name)) this.sharedSummaries.set(name, summary);
    this.compacted.set(key, this.sharedSummaries.get(name) as VisitSummary);
    this.full.delete(key);
  }

  get queued(): Visit[] {
    return [...this.full.values()].filter(({ state }) => state === 'queued');
  }

  /** Returns what is in memory, without asking the store. */
  peek(key: string): (VisitSummary & Pick<Visit, 'readAs'>) | undefined {
    return this.full.get(key) ?? this.compacted.get(key);
  }

  async get(key: string): Promise<Visit | undefined> {
    const visit = this.compacted.delete(key) ? await this.stored(key) : this.full.get(key);
    if (visit) this.add(visit);
    return visit;
  }
}
