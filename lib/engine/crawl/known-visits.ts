import type { Visit } from '../../core/model/records';

/** How a visit was reached, which is all that most later links to it need to know. */
export type VisitSummary = Pick<Visit, 'routes' | 'asked' | 'pageNo'>;

/** A run's visits by key. Those that are read and stored shrink to a key, or a long run would hold them all. */
export class KnownVisits {
  private readonly full = new Map<string, Visit>();
  private readonly compacted = new Map<string, VisitSummary>();
  /** Nearly all visits are reached in one of a few ways, and share these. */
  private readonly sharedSummaries = new Map<string, VisitSummary>();

  constructor(private readonly stored: (key: string) => Promise<Visit | undefined>) {}

  add(visit: Visit): void {
    this.full.set(visit.key, visit);
  }

  /** Call it once the visit's present state is on its way to the store. */
  compact({ key, state, routes, asked, pageNo }: Visit): void {
    if (state !== 'read') return;
    const way = { routes, asked, pageNo };
    const name = JSON.stringify(way);
    if (!this.sharedSummaries.has(name)) this.sharedSummaries.set(name, way);
    this.compacted.set(key, this.sharedSummaries.get(name) as VisitSummary);
    this.full.delete(key);
  }

  get queued(): Visit[] {
    return [...this.full.values()].filter(({ state }) => state === 'queued');
  }

  /** Without asking the store. */
  peek(key: string): (VisitSummary & Pick<Visit, 'readAs'>) | undefined {
    return this.full.get(key) ?? this.compacted.get(key);
  }

  async get(key: string): Promise<Visit | undefined> {
    const visit = this.compacted.delete(key) ? await this.stored(key) : this.full.get(key);
    if (visit) this.add(visit);
    return visit;
  }
}
