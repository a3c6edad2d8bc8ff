import type { Visit } from '../../core/model/records';

/** How a visit was reached, which is all that most later links to it need to know. */
export type Reached = Pick<Visit, 'routes' | 'asked' | 'pageNo'>;

/** A run's visits by key. Those that are read and stored shrink to a key, or a long run would hold them all. */
export class KnownVisits {
  private readonly whole = new Map<string, Visit>();
  private readonly shelved = new Map<string, Reached>();
  /** Nearly all visits are reached in one of a few ways, and share these. */
  private readonly ways = new Map<string, Reached>();

  constructor(private readonly stored: (key: string) => Promise<Visit | undefined>) {}

  add(visit: Visit): void {
    this.whole.set(visit.key, visit);
  }

  /** Call it once the visit's present state is on its way to the store. */
  shelve({ key, state, routes, asked, pageNo }: Visit): void {
    if (state !== 'read') return;
    const way = { routes, asked, pageNo };
    const name = JSON.stringify(way);
    if (!this.ways.has(name)) this.ways.set(name, way);
    this.shelved.set(key, this.ways.get(name) as Reached);
    this.whole.delete(key);
  }

  get queued(): Visit[] {
    return [...this.whole.values()].filter(({ state }) => state === 'queued');
  }

  /** Without asking the store. */
  glance(key: string): (Reached & Pick<Visit, 'readAs'>) | undefined {
    return this.whole.get(key) ?? this.shelved.get(key);
  }

  async get(key: string): Promise<Visit | undefined> {
    const visit = this.shelved.delete(key) ? await this.stored(key) : this.whole.get(key);
    if (visit) this.add(visit);
    return visit;
  }
}
