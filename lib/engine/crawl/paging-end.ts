import type { ChainEnd } from '../../core/model/paging';
import type { Visit } from '../../core/model/records';
import type { ItemHashes, PageValues } from '../../core/model/values';
import type { Route } from '../../core/recipe/plan';
import { mergeItemHashes } from '../../page/extract/item-hashes';
import { pageFingerprint } from '../rows/pager-walks';

export const MAX_EMPTY_PAGES = 3;
/** This many pages in a row without new items end a `next` with `all`. Fewer may be levels of categories. */
const MAX_EMPTY_PAGER_PAGES = 10;

/**
 * Decides where a list ends although its page has a Next. Many sites answer any page number, with the last page again,
 * the first, or an empty one. The decision is stored with the visit, and the rows are built from it.
 */
export class PagingEnd {
  private readonly chains = new Map<string, Chain>();
  private readonly fingerprints = new Set<number>();

  constructor(stored: Visit[]) {
    for (const visit of stored.filter(({ marks }) => marks).sort((a, b) => a.pageNo - b.pageNo))
      this.chainOf(visit).add(visit.marks);
  }

  /** Takes each page that has been read, and returns what its visit must store. */
  check(visit: Visit, route: Route, batches: PageValues[]): Pick<Visit, 'marks' | 'barren' | 'ends'> {
    const last = batches.at(-1);
    if (last?.pager && route.followsEveryNext) {
      const fingerprint = pageFingerprint(last);
      const isNew = fingerprint !== undefined && !this.fingerprints.has(fingerprint);
      if (isNew) this.fingerprints.add(fingerprint);
      const barren = isNew ? 0 : (visit.barren ?? 0) + 1;
      return { barren, ends: barren >= MAX_EMPTY_PAGER_PAGES ? 'empty' : undefined };
    }
    // A list that was paged in its tab has found its own end.
    if (!last?.marks || last.ended || !route.hasNext) return {};
    const marks = mergeItemHashes(batches);
    return { marks, ends: this.chainOf(visit).add(marks) };
  }

  private chainOf({ chain: first, key }: Visit): Chain {
    const chain = this.chains.get(first ?? key) ?? new Chain();
    this.chains.set(first ?? key, chain);
    return chain;
  }
}

/** The items seen so far on the pages that one Next after another leads to. */
class Chain {
  private readonly seen = new Set<number | undefined>();
  private emptyInARow = 0;

  /** Takes the chain's pages in order, and says when one should be its end. */
  add(marks: ItemHashes | undefined): ChainEnd | undefined {
    if (!marks) return;
    const { items, whole } = marks;
    this.emptyInARow = items.length ? 0 : this.emptyInARow + 1;
    if (!items.length) return this.emptyInARow >= MAX_EMPTY_PAGES ? 'empty' : undefined;
    if ((whole !== undefined && this.seen.has(whole)) || items.every((mark) => this.seen.has(mark))) return 'repeats';
    for (const mark of [whole, ...items]) this.seen.add(mark);
  }
}
