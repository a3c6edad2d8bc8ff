import type { ItemSnapshot } from '../../../rpc/agent-protocol';

/** Rows move by a pixel or two as pictures load. */
const SAME_PLACE_PX = 3;
/** Two stretches of a list are the same one if this share of their items is. */
const ENOUGH = 0.7;
/** Of an item's twins, only this many can still be in sight. */
const RECENT = 200;

interface Known {
  /** What it has looked like: a click in it may reveal more. */
  looks: Set<number>;
  wholes: Set<number>;
  first: number;
  y: number;
}

/** For each item in sight, the one taken before that it is. Nothing when a way of telling does not apply. */
type Matches = (Known | undefined)[] | undefined;

export interface ItemDiff {
  added: ItemSnapshot[];
  /** Those that were taken before, in elements that the page has made or changed since. */
  redrawn: ItemSnapshot[];
  /** Nothing ties these to the last ones, although the list was only scrolled. */
  isDisjoint: boolean;
}

/**
 * Tells which of a list's items are new, whether the page adds to them, swaps them, draws them all again or recycles
 * its rows. It goes by elements and by order, never by values alone, so two items that are the same stay two.
 */
export class ItemHistory {
  private readonly history: Known[] = [];
  private readonly places = new Map<number, number[]>();
  private readonly byElement = new Map<number, Known>();
  /** Where in the history each load began. */
  private readonly starts = new Set([0]);
  /** Who is who, as of the last news. */
  private met = new Map<ItemSnapshot, Known>();
  private lastShown = 0;
  private key?: 'mark' | 'whole';

  constructor(private readonly scrolls: boolean) {}

  get lastY(): number {
    return this.history.at(-1)?.y ?? 0;
  }

  diff(now: ItemSnapshot[]): ItemDiff {
    const alike = this.history.length
      ? (this.scrolls && this.byPlace(now)) || this.byOwnElement(now) || this.byOrder(now)
      : undefined;
    const known = alike && this.isSwapped(now, alike) ? undefined : alike;
    this.met = new Map(now.flatMap((each, i) => (known?.[i] ? [[each, known[i]]] : [])));
    return {
      added: now.filter((each) => !this.met.has(each)),
      redrawn: [...this.met.keys()],
      isDisjoint: this.scrolls && this.history.length > 0 && now.length > 0 && !known,
    };
  }

  /** `shown` are all the items that the page has now. */
  add(taken: ItemSnapshot[], shown: ItemSnapshot[]): void {
    // One column alone may well repeat, and then an item's other words tell it from the rest.
    this.key ??= new Set(shown.map(({ mark }) => mark)).size > shown.length / 2 && shown.length > 1 ? 'mark' : 'whole';
    this.lastShown = shown.length;
    for (const [{ id, y }, known] of this.met) this.byElement.set(id, Object.assign(known, { y }));
    this.met.clear();
    for (const each of taken) {
      const known = { looks: new Set<number>(), wholes: new Set<number>(), first: each.first, y: each.y };
      this.history.push(known);
      this.byElement.set(each.id, known);
      this.changed(each);
    }
  }

  /** The last item taken now looks like this as well. */
  changed(now: ItemSnapshot): void {
    const [at, look] = [this.history.length - 1, this.lookOf(now)];
    const known = this.history[at];
    if (!known) return;
    known.wholes.add(now.whole);
    known.first = now.first;
    if (known.looks.has(look)) return;
    known.looks.add(look);
    this.byElement.set(now.id, known);
    if (!this.places.get(look)?.push(at)) this.places.set(look, [at]);
  }

  /** The page is about to load more. */
  turn(): void {
    this.starts.add(this.history.length);
  }

  /** Where the rows so far all lie where they did, whatever lies elsewhere is new. */
  private byPlace(now: ItemSnapshot[]): Matches {
    const used = new Set<Known>();
    const known = now.map((each) => {
      const alike = this.placesOf(each)
        .slice(-RECENT)
        .map((at) => this.history[at]);
      const was = [this.byElement.get(each.id), ...alike].find((one) => one && !used.has(one) && samePlace(one, each));
      if (was) used.add(was);
      return was;
    });
    const above = this.lastY - SAME_PLACE_PX;
    const stands =
      now.every((each, i) => known[i] || each.y > above) &&
      now.some((each, i) => known[i] && this.isLike(known[i], each));
    return stands ? known : undefined;
  }

  /** Where most elements still show what they did, it is the others that are new. */
  private byOwnElement(now: ItemSnapshot[]): Matches {
    const kept = now.filter((each) => this.isKept(each, now.length > this.lastShown));
    if (kept.length < Math.max(1, Math.min(this.lastShown, now.length) / 2) || this.couldBeRecycled(kept)) return;
    return now.map((each) => {
      const was = this.byElement.get(each.id);
      const stays = was && (this.scrolls ? this.isLike(was, each) || samePlace(was, each) : was.first === each.first);
      return stays ? was : undefined;
    });
  }

  /** Otherwise by the stretch of earlier items that these begin with. */
  private byOrder(now: ItemSnapshot[]): Matches {
    const from = this.alignmentOf(now);
    if (from === undefined) return;
    return now.map((each, i) => {
      const was = this.history[from + i];
      return was && (this.isLike(was, each) || was.first === each.first) ? was : undefined;
    });
  }

  /** Next has brought a page whose picked values are mostly those of an earlier one, and whose other words are not. */
  private isSwapped(now: ItemSnapshot[], known: (Known | undefined)[]): boolean {
    if (this.scrolls || now.length > this.lastShown || !this.starts.has(this.history.length)) return false;
    const same = now.filter((each, i) => known[i]?.wholes.has(each.whole));
    return known.includes(undefined) && same.length < known.filter(Boolean).length / 2;
  }

  private lookOf = (each: ItemSnapshot) => each[this.key ?? 'whole'];
  private isLike = (was: Known, each: ItemSnapshot) => was.looks.has(this.lookOf(each));
  private placesOf = (each: ItemSnapshot) => this.places.get(this.lookOf(each)) ?? [];

  /** The same element still shows the same item. In a list that has grown, its values may have ticked on. */
  private isKept(each: ItemSnapshot, grew: boolean): boolean {
    const was = this.byElement.get(each.id);
    return !!was && (this.isLike(was, each) || (grew && was.first === each.first && samePlace(was, each)));
  }

  /** Among rows that are all alike, one that has moved is another item in the same element. */
  private couldBeRecycled(kept: ItemSnapshot[]): boolean {
    const moved = kept.filter((each) => !samePlace(this.byElement.get(each.id) as Known, each));
    return this.scrolls && new Set(moved.map(this.lookOf)).size < moved.length / 2;
  }

  /** Where in the history the first of these stands. */
  private alignmentOf(now: ItemSnapshot[]): number | undefined {
    const { history, starts } = this;
    const candidates = new Set(
      now.slice(0, 3).flatMap((each, i) =>
        this.placesOf(each)
          .slice(-now.length - 1)
          .concat(this.placesOf(each)[0] ?? [])
          .map((at) => at - i),
      ),
    );
    const fits = [...candidates].filter((from) => {
      const shared = Math.min(now.length, history.length - from);
      if (
        from < 0 ||
        now.slice(0, shared).filter((each, i) => this.isLike(history[from + i] as Known, each)).length < ENOUGH * shared
      )
        return false;
      // A page that is swapped in may begin with the twin of an earlier item.
      const isWholeLoad = starts.has(from) && (from + shared === history.length || starts.has(from + shared));
      return this.scrolls || isWholeLoad || shared >= 3;
    });
    const distance = (from: number) => Math.abs((history[from] as Known).y - (now[0] as ItemSnapshot).y);
    const [nearest] = fits.sort((a, b) => (this.scrolls ? distance(a) - distance(b) : 0) || a - b);
    return nearest;
  }
}

const samePlace = (a: { y: number }, b: { y: number }) => Math.abs(a.y - b.y) < SAME_PLACE_PX;
