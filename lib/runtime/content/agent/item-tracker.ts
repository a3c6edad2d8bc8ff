import { hash } from '../../../core/base/hash';
import type { PageValues, ScopeValues } from '../../../core/model/values';
import type { List, PageType } from '../../../core/recipe/schema';
import { unclobbered } from '../../../page/dom/dom-clobbering';
import { textOf } from '../../../page/dom/text';
import { hasAnyValue, ScopeReader, selectItems } from '../../../page/extract/scope-reader';
import { countUnlistedSiblings } from '../../../page/extract/warnings';
import { type FlatView, flatTreeParent, liveNodeOf } from '../../../page/select/flat-view';
import { select, selectElements } from '../../../page/select/select';
import type { ItemSnapshot } from '../../rpc/agent-protocol';
import { offsetMeasurer, scrollContainerOf } from './scrolling';

/** How many items that are taken come along with the new ones, to show where the two meet. */
const TAKEN_SHOWN = 100;
const CLOCKS = /\d+:\d\d(:\d\d)?|\b(\d+|an?) ?\p{L}+ ago\b|just now|(\d+[dhms] ?){2,}/giu;
const LOADING =
  /^(loading|please wait)\W*$|^(lädt|laden|wird geladen|chargement|cargando|caricamento|carregando)(…|\.{3})$/i;

export const hashIgnoringClocks = (value: unknown) => hash(JSON.stringify(value).replace(CLOCKS, ''));

interface Item {
  /** In the view. Where a list holds another, the inner item: a group grows when the page loads more. */
  element: Element;
  outer: Element;
  next?: Element;
  nextOuter?: Element;
  list: number;
}

type Hashes = Pick<ItemSnapshot, 'mark' | 'whole' | 'first'> & { filled: boolean[]; holds: boolean; waits: boolean };

/** The items of a page that keeps changing. One that has been taken is read again only when it changes. */
export class ItemTracker {
  /** As of the last look. */
  placeholders = false;
  private readonly ids = new WeakMap<Node, number>();
  private readonly taken = new WeakMap<Node, Hashes>();
  private readonly touched = new WeakSet<Node>();
  private readonly counted = new WeakSet<Node>();
  private present = new Map<number, Item>();
  private view?: FlatView;
  /** Ids go on across the documents of one visit. */
  private lastId = Math.floor(performance.timeOrigin % 1e8) * 1e7;
  private skipped = 0;

  constructor(private readonly page: PageType) {}

  touch(targets: Node[]): void {
    for (const target of targets)
      for (
        let at: Node | null = target;
        at;
        at = flatTreeParent(at instanceof ShadowRoot ? (at.firstChild ?? at.host) : at)
      ) {
        if (this.taken.has(at)) this.touched.add(at);
      }
  }

  look(view: FlatView): ItemSnapshot[] {
    this.view = view;
    const all = (this.page.lists ?? []).flatMap((list, i) => itemsIn(view.document, list, i));
    const isSettled = ({ element }: Item) =>
      this.taken.has(liveNodeOf(element)) && !this.touched.has(liveNodeOf(element));
    const open = all.findIndex((item) => !isSettled(item));
    const recent = all.slice(Math.max(0, (open < 0 ? all.length : open) - TAKEN_SHOWN));
    const reals = recent.map(({ element }) => liveNodeOf(element));
    const pane = scrollContainerOf(reals.at(-1));
    const yOf = offsetMeasurer(pane);
    const { scrollTop, clientHeight } = unclobbered(pane);
    const reader = this.reader();
    const hashes = recent.map(
      (item, i) => (isSettled(item) && this.taken.get(reals[i] as Element)) || this.hashesOf(item, reader),
    );
    const usual = (list: number, column: number) =>
      hashes.some(({ filled }, i) => filled[column] && recent[i]?.list === list);
    this.present = new Map();
    this.placeholders = false;
    const sightings = recent.flatMap((item, i): ItemSnapshot[] => {
      const [real, { filled, holds, waits, ...marks }] = [reals[i] as Element, hashes[i] as Hashes];
      const y = yOf(real);
      const isBelow = y > scrollTop + clientHeight;
      const unripe =
        this.page.next?.by === 'scroll' &&
        isBelow &&
        !this.taken.has(real) &&
        (!holds || waits || filled.some((has, column) => !has && usual(item.list, column)));
      this.placeholders ||= waits && !isBelow;
      if (!holds && !unripe) {
        if (!waits && !this.counted.has(real)) {
          this.skipped++;
          this.counted.add(real);
        }
        return [];
      }
      if (this.counted.delete(real)) this.skipped--;
      if (!this.ids.has(real)) this.ids.set(real, ++this.lastId);
      const id = this.ids.get(real) as number;
      this.present.set(id, item);
      return [{ id, list: item.list, ...marks, y, ...(unripe && { unripe }) }];
    });
    // A list that recycles its rows keeps them in any order, and only their places tell.
    const isPlaced =
      reals[0] &&
      [reals[0], flatTreeParent(reals[0])].some((each) => each && getComputedStyle(each).position === 'absolute');
    return isPlaced ? sightings.sort((a, b) => a.list - b.list || a.y - b.y) : sightings;
  }

  /** The real element of the lowest item that has been taken, and that of any item. */
  get ends(): { taken?: Element; any?: Element } {
    const reals = Array.from(this.present.values(), ({ element }) => liveNodeOf(element));
    const tops = reals
      .filter((each) => this.taken.has(each) && !this.touched.has(each))
      .map((each) => ({ each, top: unclobbered(each).getBoundingClientRect().top }));
    return { taken: tops.sort((a, b) => a.top - b.top).at(-1)?.each, any: reals.at(-1) };
  }

  take(ids: number[], passed: number[]): Pick<PageValues, 'lists' | 'actions' | 'surplus' | 'unlisted' | 'skipped'> {
    const [reader, spare] = [this.reader(), this.reader()];
    const lists: ScopeValues[][] = (this.page.lists ?? []).map(() => []);
    const isFirst = !this.ends.taken;
    for (const id of ids) {
      const item = this.present.get(id);
      if (item) lists[item.list]?.push(this.valuesOf(item, reader));
    }
    for (const id of [...ids, ...passed]) {
      const item = this.present.get(id);
      const real = item && liveNodeOf(item.element);
      if (!item || !real) continue;
      this.taken.set(real, this.hashesOf(item, spare));
      this.touched.delete(real);
    }
    const root = this.view?.document as Document;
    const unlisted =
      isFirst && this.page.next?.by !== 'scroll'
        ? (this.page.lists ?? []).reduce((sum, list) => sum + countUnlistedSiblings(selectItems(root, list), list), 0)
        : 0;
    const skipped = Math.max(0, this.skipped);
    this.skipped -= skipped;
    return { lists, actions: reader.actions, surplus: reader.surplus, unlisted, skipped };
  }

  /** An item's reveal button, or one of its links. */
  controlIn(id: number, link?: number): Element | undefined {
    const item = this.present.get(id);
    const list = item && this.page.lists?.[item.list];
    const selector = link === undefined ? list?.reveal : list?.links?.[link]?.selector;
    const [control] = item && selector ? selectElements(item.outer, selector, item.nextOuter) : [];
    return control && liveNodeOf(control);
  }

  private reader(): ScopeReader {
    return new ScopeReader((this.view as FlatView).document, location.href);
  }

  private valuesOf({ element, outer, next, nextOuter, list: n }: Item, reader: ScopeReader): ScopeValues {
    const list = this.page.lists?.[n] as List;
    if (element === outer) return reader.read(outer, list, nextOuter);
    return {
      ...reader.read(outer, { ...list, lists: [] }, nextOuter),
      lists: [[reader.read(element, list.lists?.[0] as List, next)]],
    };
  }

  private hashesOf(item: Item, reader: ScopeReader): Hashes {
    const list = this.page.lists?.[item.list] as List;
    const values = this.valuesOf(item, reader);
    const own = item.element === item.outer ? values : (values.lists[0]?.[0] as ScopeValues);
    const controls = [list.reveal, ...(list.links ?? []).map(({ by, selector }) => by && selector)];
    const words = textOf(item.element);
    const texts = own.fields.flatMap((value) => value ?? []).map(String);
    const isLoading = texts.some((text) => LOADING.test(text));
    const isPlaceholder = isLoading && texts.every((text) => LOADING.test(text) || !/[\p{L}\d]/u.test(text));
    const holds =
      !isPlaceholder &&
      (hasAnyValue(own) || controls.some((selector) => selector && select(item.outer, selector).length));
    return {
      mark: hashIgnoringClocks(values),
      whole: hash(JSON.stringify(values) + words.replace(CLOCKS, '')),
      first: hash(JSON.stringify(own.fields.find((value) => value !== null) ?? own)),
      filled: own.fields.map((value) => value !== null),
      holds,
      waits: isLoading || (!holds && !words && !item.element.querySelector('img, iframe')),
    };
  }
}

function itemsIn(root: Document, list: List, n: number): Item[] {
  const outers = selectItems(root, list);
  const inner = list.lists?.length === 1 && !list.links && !list.reveal ? list.lists[0] : undefined;
  return outers.flatMap((outer, i) => {
    const nextOuter = outers[i + 1];
    const inside = inner ? selectItems(outer, inner, nextOuter) : [];
    return (inside.length ? inside : [outer]).map((element, j) => ({
      element,
      outer,
      next: inside[j + 1] ?? nextOuter,
      nextOuter,
      list: n,
    }));
  });
}
