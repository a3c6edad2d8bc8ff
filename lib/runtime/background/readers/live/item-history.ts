import type { ItemSnapshot } from '../../../rpc/agent-protocol';

/** Rows move by a pixel or two as images load. */
const POSITION_TOLERANCE_PX = 3;
/** Two stretches of a list are the same one if this share of their items is alike. */
const MIN_OVERLAP_SHARE = 0.7;
/** Of the earlier items that equal an item, only the last so many can still be rendered. */
const MAX_RENDERED_DUPLICATES = 200;

interface KnownItem {
  /** The keys that the item has had. A click in it may reveal more values, and so give it another. */
  keys: Set<number>;
  contentHashes: Set<number>;
  firstValueHash: number;
  y: number;
}

/** Holds, for each rendered item, the known item that it is. It is undefined if a way of matching does not apply. */
type Matches = (KnownItem | undefined)[] | undefined;

export interface ItemDiff {
  added: ItemSnapshot[];
  /** The items that were collected before, possibly in other elements. */
  redrawn: ItemSnapshot[];
  /** True if a list that was only scrolled shows none of the known items, so some may have been skipped. */
  isDisjoint: boolean;
}

/**
 * Tells which of a list's items are new, whether the page appends items, swaps them, renders them all again or reuses
 * its rows. It matches by element, position and order, and never by values alone, so two equal items stay two.
 */
export class ItemHistory {
  private readonly history: KnownItem[] = [];
  private readonly indexesByKey = new Map<number, number[]>();
  private readonly byElement = new Map<number, KnownItem>();
  /** The indexes in the history at which a load began. */
  private readonly loadStarts = new Set([0]);
  private lastMatches = new Map<ItemSnapshot, KnownItem>();
  private lastRenderedCount = 0;
  private hasScrolled = false;
  /** The hash by which this list's items are compared. */
  private keyName?: 'valueHash' | 'contentHash';

  /** `scrolls` is true while new items come by scrolling, and false while they come by a click. */
  constructor(public scrolls: boolean) {}

  get lastY(): number {
    return Math.max(0, this.history.at(-1)?.y ?? 0);
  }

  diff(rendered: ItemSnapshot[]): ItemDiff {
    this.hasScrolled ||= this.scrolls;
    const candidates = this.history.length
      ? (this.scrolls && this.matchByPosition(rendered)) || this.matchByElement(rendered) || this.matchByOrder(rendered)
      : undefined;
    const matches = candidates && this.isSwappedPage(rendered, candidates) ? undefined : candidates;
    this.lastMatches = new Map(rendered.flatMap((item, i) => (matches?.[i] ? [[item, matches[i]]] : [])));
    return {
      added: rendered.filter((item) => !this.lastMatches.has(item)),
      redrawn: [...this.lastMatches.keys()],
      isDisjoint: this.scrolls && this.history.length > 0 && rendered.length > 0 && !matches,
    };
  }

  /** Records collected items. `rendered` are all the items that the page has at this moment. */
  add(collected: ItemSnapshot[], rendered: ItemSnapshot[]): void {
    // A single column may well repeat, and then an item's other text must tell it from the rest.
    this.keyName ??=
      rendered.length > 1 && new Set(rendered.map(({ valueHash }) => valueHash)).size > rendered.length / 2
        ? 'valueHash'
        : 'contentHash';
    this.lastRenderedCount = rendered.length;
    for (const [{ id, y }, known] of this.lastMatches) this.byElement.set(id, Object.assign(known, { y }));
    this.lastMatches.clear();
    for (const item of collected) {
      const { firstValueHash, y } = item;
      const known: KnownItem = { keys: new Set(), contentHashes: new Set(), firstValueHash, y };
      this.history.push(known);
      this.byElement.set(item.id, known);
      this.updateLast(item);
    }
  }

  /** Records another appearance of the item that was added last. */
  updateLast(item: ItemSnapshot): void {
    const index = this.history.length - 1;
    const known = this.history[index];
    if (!known) return;
    known.contentHashes.add(item.contentHash);
    known.firstValueHash = item.firstValueHash;
    const key = this.keyOf(item);
    if (known.keys.has(key)) return;
    known.keys.add(key);
    this.byElement.set(item.id, known);
    if (!this.indexesByKey.get(key)?.push(index)) this.indexesByKey.set(key, [index]);
  }

  /** Records that the items which follow come from another click on Next. */
  startNextLoad(): void {
    this.loadStarts.add(this.history.length);
  }

  /** Records that another page has replaced the known items, so that its items may have their places and elements. */
  forgetPositions(): void {
    for (const known of this.history) known.y = -Infinity;
    this.byElement.clear();
  }

  /** Applies if the known items are all where they were. Whatever lies elsewhere is then new. */
  private matchByPosition(rendered: ItemSnapshot[]): Matches {
    const used = new Set<KnownItem>();
    const matches = rendered.map((item) => {
      const alike = this.indexesOf(item)
        .slice(-MAX_RENDERED_DUPLICATES)
        .map((index) => this.history[index]);
      const match = [this.byElement.get(item.id), ...alike].find(
        (known) => known && !used.has(known) && isSamePosition(known, item),
      );
      if (match) used.add(match);
      return match;
    });
    const minNewY = this.lastY - POSITION_TOLERANCE_PX;
    const applies =
      rendered.every((item, i) => matches[i] || item.y > minNewY) &&
      rendered.some((item, i) => matches[i] && this.isAlike(matches[i], item));
    return applies ? matches : undefined;
  }

  /** Applies if most elements still show what they did. The other ones are then new. */
  private matchByElement(rendered: ItemSnapshot[]): Matches {
    const hasGrown = rendered.length > this.lastRenderedCount;
    const kept = rendered.filter((item) => this.showsSameItem(item, hasGrown));
    const minKept = Math.max(1, Math.min(this.lastRenderedCount, rendered.length) / 2);
    if (kept.length < minKept || this.mayBeReused(kept)) return;
    return rendered.map((item) => {
      const known = this.byElement.get(item.id);
      // A virtualized list renders earlier rows again in new elements, also while it is not being scrolled.
      if (!known) return this.knownAtPositionOf(item);
      const isSame = this.scrolls
        ? this.isAlike(known, item) || isSamePosition(known, item)
        : known.firstValueHash === item.firstValueHash;
      return isSame ? known : undefined;
    });
  }

  /** Applies if the rendered items begin with a stretch of known ones. */
  private matchByOrder(rendered: ItemSnapshot[]): Matches {
    const start = this.alignmentOf(rendered);
    if (start === undefined) return;
    return rendered.map((item, i) => {
      const known = this.history[start + i];
      return known && (this.isAlike(known, item) || known.firstValueHash === item.firstValueHash) ? known : undefined;
    });
  }

  /** True if Next has brought a page whose picked values are mostly an earlier page's, but whose other text is not. */
  private isSwappedPage(rendered: ItemSnapshot[], matches: (KnownItem | undefined)[]): boolean {
    if (this.scrolls || rendered.length > this.lastRenderedCount || !this.loadStarts.has(this.history.length))
      return false;
    const identical = rendered.filter((item, i) => matches[i]?.contentHashes.has(item.contentHash));
    return matches.includes(undefined) && identical.length < matches.filter(Boolean).length / 2;
  }

  private keyOf = (item: ItemSnapshot) => item[this.keyName ?? 'contentHash'];
  private isAlike = (known: KnownItem, item: ItemSnapshot) => known.keys.has(this.keyOf(item));
  private indexesOf = (item: ItemSnapshot) => this.indexesByKey.get(this.keyOf(item)) ?? [];

  private knownAtPositionOf(item: ItemSnapshot): KnownItem | undefined {
    if (!this.hasScrolled) return;
    const alike = this.indexesOf(item)
      .slice(-MAX_RENDERED_DUPLICATES)
      .map((index) => this.history[index] as KnownItem);
    return alike.find((known) => isSamePosition(known, item));
  }

  /** True if the item's element shows what it did. In a list that has grown, a counter among its values may differ. */
  private showsSameItem(item: ItemSnapshot, hasGrown: boolean): boolean {
    const known = this.byElement.get(item.id);
    if (!known) return false;
    return (
      this.isAlike(known, item) ||
      (hasGrown && known.firstValueHash === item.firstValueHash && isSamePosition(known, item))
    );
  }

  /** Among rows that are mostly equal, an element that has moved has been reused for another item. */
  private mayBeReused(kept: ItemSnapshot[]): boolean {
    const moved = kept.filter((item) => !isSamePosition(this.byElement.get(item.id) as KnownItem, item));
    return this.scrolls && new Set(moved.map(this.keyOf)).size < moved.length / 2;
  }

  /** Returns the index in the history of the first rendered item. */
  private alignmentOf(rendered: ItemSnapshot[]): number | undefined {
    const { history, loadStarts } = this;
    const candidates = new Set(
      rendered.slice(0, 3).flatMap((item, i) =>
        this.indexesOf(item)
          .slice(-rendered.length - 1)
          .concat(this.indexesOf(item)[0] ?? [])
          .map((index) => index - i),
      ),
    );
    const fitting = [...candidates].filter((start) => {
      if (start < 0) return false;
      const overlap = Math.min(rendered.length, history.length - start);
      const alike = rendered.slice(0, overlap).filter((item, i) => this.isAlike(history[start + i] as KnownItem, item));
      if (alike.length < MIN_OVERLAP_SHARE * overlap) return false;
      // A page that is swapped in may begin with a duplicate of an earlier item, so a short overlap is not enough.
      const end = start + overlap;
      const isWholeLoad = loadStarts.has(start) && (end === history.length || loadStarts.has(end));
      return this.scrolls || isWholeLoad || overlap >= 3;
    });
    const distance = (start: number) => Math.abs((history[start] as KnownItem).y - (rendered[0] as ItemSnapshot).y);
    const [nearest] = fitting.sort((a, b) => (this.scrolls ? distance(a) - distance(b) : 0) || a - b);
    return nearest;
  }
}

const isSamePosition = (a: { y: number }, b: { y: number }) => Math.abs(a.y - b.y) < POSITION_TOLERANCE_PX;
