import type { ChainEnd } from '../../core/model/paging';
import type { Marks } from '../../core/model/values';

export const MOST_EMPTY_PAGES = 3;

/** Many sites answer any page number, with the last page again, the first, or an empty one. */
export class Chain {
  private readonly seen = new Set<number | undefined>();
  private emptyInARow = 0;

  /** Takes the chain's pages in order, and says when one should be its end. */
  add(marks: Marks | undefined): ChainEnd | undefined {
    if (!marks) return;
    const { items, whole } = marks;
    this.emptyInARow = items.length ? 0 : this.emptyInARow + 1;
    if (!items.length) return this.emptyInARow >= MOST_EMPTY_PAGES ? 'empty' : undefined;
    if ((whole !== undefined && this.seen.has(whole)) || items.every((mark) => this.seen.has(mark))) return 'repeats';
    for (const mark of [whole, ...items]) this.seen.add(mark);
  }
}
