import type { PageValues, ScopeValues } from '../../core/model/values';
import { isWebAddress } from '../../core/url/address';

/** A pinned item stands among the first few of a list's first page. */
const MAX_PINNED = 3;
/** Two records with this much text in common are one. Shorter ones, such as a ledger's lines, may be twins. */
const MIN_DISTINCTIVE_LENGTH = 60;

interface Sighting {
  load: number;
  place: number;
  times: number;
}

/** Leaves out the items that an earlier page of one list has had, such as a pinned post or those of a shifting feed. */
export class RepeatedItems {
  merged = 0;
  private readonly seen = new Map<number, Sighting>();
  /** The repeats that neither pinning nor a shift explains. */
  private readonly scattered = new Set<number>();
  private hasTwins = false;
  private keptShifted = 0;
  private loads = 0;
  private firstSize = 0;
  private previousSize = 0;

  /** An item that came three times is advertised on every page. */
  get unexplained(): number {
    return [...this.scattered].filter((each) => this.seen.get(each)?.times === 2).length;
  }

  /** The items that were kept as twins, although a shifting list would explain them too. */
  get doubtful(): number {
    return this.hasTwins ? 0 : this.keptShifted;
  }

  /** Returns the batch without its repeats. `isPage` is false for a part of a list that was taken as it came. */
  filter(batch: PageValues, isPage: boolean): PageValues {
    const { ids, items: contents = [] } = batch.marks ?? {};
    const hashes = ids ?? contents;
    const items = batch.lists.flat();
    if (!items.length || items.length !== hashes.length) return batch;
    // In a list that has equal items on one page, equal items on two are no repeats.
    this.hasTwins ||= new Set(hashes).size < hashes.length;
    const firstNew = hashes.findIndex((each) => !this.seen.has(each));
    const leading = firstNew < 0 ? hashes.length : firstNew;
    // One short item without an identity may be a twin, as in a sorted ledger. A part's hashes are of the picked values alone.
    const isRepeat = (item: ScopeValues, earlier: Sighting, place: number) =>
      isPage
        ? !!ids || isDistinctive(item) || (place < leading && (leading > 1 || earlier.place === 0))
        : hasAddress(item) ||
          (firstNew > 0 && this.isShifted(earlier, place, leading) && (leading > 1 || isDistinctive(item)));
    const repeats = new Set<ScopeValues>();
    for (const [place, itemHash] of hashes.entries()) {
      const [earlier, item] = [this.seen.get(itemHash), items[place] as ScopeValues];
      if (!earlier) this.seen.set(itemHash, { load: this.loads, place, times: 1 });
      else if (!this.hasTwins && isRepeat(item, earlier, place)) {
        repeats.add(item);
        earlier.times++;
        if (isPage && !this.isPinned(earlier, place, hashes.length) && !this.isShifted(earlier, place, leading))
          this.scattered.add(itemHash);
      } else if (isPage && this.isShifted(earlier, place, leading)) this.keptShifted++;
    }
    this.loads++;
    this.firstSize ||= hashes.length;
    this.previousSize = hashes.length;
    this.merged += repeats.size;
    return repeats.size
      ? { ...batch, lists: batch.lists.map((list) => list.filter((item) => !repeats.has(item))) }
      : batch;
  }

  /** Pinned items stand at the top of the first page, which they make longer than the others. */
  private isPinned(earlier: Sighting, place: number, size: number): boolean {
    const pinned = Math.max(
      Math.min(MAX_PINNED, this.firstSize / 3),
      this.firstSize - Math.max(size, this.loads > 1 ? this.previousSize : 0),
    );
    return earlier.load === 0 && (earlier.place === place || earlier.place < pinned);
  }

  /** When new items push a feed down, a page begins with the end of the one before. */
  private isShifted(earlier: Sighting, place: number, leading: number): boolean {
    return place < leading && earlier.load === this.loads - 1 && earlier.place >= this.previousSize - leading;
  }
}

const hasAddress = ({ fields, links }: ScopeValues) =>
  links.some((found) => found.length > 0) || fields.some((value) => typeof value === 'string' && isWebAddress(value));

const isDistinctive = ({ fields }: ScopeValues) => fields.flat().join('').length >= MIN_DISTINCTIVE_LENGTH;
