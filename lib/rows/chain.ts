import type { Marks } from '../extract/values';

export const MOST_EMPTY_PAGES = 3;

/** Why a chain of `next` pages ends although its last page has a Next. */
export type ChainEnd = 'repeats' | 'empty';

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
