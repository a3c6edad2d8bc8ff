import { visitKey } from '../address/visit-key';
import type { PageValues } from '../extract/values';
import { OUTCOMES, type Problem } from '../read/reader';

const LOADED_AT_ONCE = 200;
const MOST_CACHED = 2000;

/** What rows need to know of a visit. It is unread while it has neither batches nor a problem. */
export interface VisitedPage {
  batches: PageValues[];
  finalUrl?: string;
  problem?: Problem;
  at?: number;
}

export type PageSource = (keys: string[]) => Promise<(VisitedPage | undefined)[]>;

export interface Page {
  /** The same for every address that ends at this page. */
  id: string;
  url: string;
  at?: number;
  values?: PageValues;
  problem?: Problem;
  outcome: 'read' | 'failed' | 'refused' | 'skipped' | 'unread';
}

export type Target = { type: string; url: string };

/** Reads pages from a source in bulk, since asking for each alone would take most of the time. */
export class Pages {
  private readonly cache = new Map<string, VisitedPage | undefined>();

  constructor(private readonly source: PageSource) {}

  async get({ type, url }: Target): Promise<Page> {
    const key = visitKey(type, url);
    if (!this.cache.has(key)) await this.load([key]);
    const { batches = [], finalUrl, problem, at } = this.cache.get(key) ?? {};
    const values = joinBatches(batches);
    const outcome = problem ? OUTCOMES[problem.reason] : values ? 'read' : 'unread';
    const address = finalUrl ?? key.slice(0, key.indexOf(' '));
    return { id: values ? visitKey(type, address) : key, url: address, at, values, problem, outcome };
  }

  /** Calls `use` for each of `things` in order, having loaded the pages that they lead to ahead of time. */
  async each<T>(things: Iterable<T>, targetsOf: (thing: T) => Target[], use: (thing: T) => Promise<void>) {
    const iterator = things[Symbol.iterator]();
    for (;;) {
      const slice: T[] = [];
      while (slice.length < LOADED_AT_ONCE) {
        const next = iterator.next();
        if (next.done) break;
        slice.push(next.value);
      }
      const keys = slice.flatMap(targetsOf).map(({ type, url }) => visitKey(type, url));
      await this.load([...new Set(keys)].filter((key) => !this.cache.has(key)));
      for (const thing of slice) await use(thing);
      if (slice.length < LOADED_AT_ONCE) return;
    }
  }

  private async load(keys: string[]): Promise<void> {
    if (!keys.length) return;
    const found = await this.source(keys);
    for (const key of this.cache.keys()) {
      if (this.cache.size <= MOST_CACHED) break;
      this.cache.delete(key);
    }
    for (const [i, key] of keys.entries()) this.cache.set(key, found[i]);
  }
}

/** Later batches of a visit bring more items; the last one knows the next page. */
function joinBatches(batches: PageValues[]): PageValues | undefined {
  const [first] = batches;
  if (!first || batches.length === 1) return first;
  const lists = first.lists.map((_, i) => batches.flatMap((batch) => batch.lists[i] ?? []));
  return { ...first, lists, next: batches.at(-1)?.next ?? null, marks: batches.at(-1)?.marks };
}
