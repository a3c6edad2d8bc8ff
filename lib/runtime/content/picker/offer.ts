import { best } from '../../../core/base/collections';
import { count, shorten } from '../../../core/base/words';
import { selectorOf } from '../../../core/recipe/field';
import type { Field, PageType } from '../../../core/recipe/schema';
import { holdersIn } from '../../../page/data-tree/tree';
import { type Detection, detect, listOf } from '../../../page/detect/detect';
import { captionOfTable, tableAround } from '../../../page/detect/signals/tables';
import { titleOf } from '../../../page/detect/signals/title';
import { absolute, baseOf } from '../../../page/dom/link';
import { whileUnchanged } from '../../../page/dom/memory';
import { textOf } from '../../../page/dom/text';
import { elementOf, isAmong } from '../../../page/dom/tree';
import { besideColumns } from '../../../page/propose/beside-columns';
import { proposeBeside } from '../../../page/propose/beside-offer';
import type { PickContext, Proposal } from '../../../page/propose/proposal';
import { realOf, type View } from '../../../page/select/flat-view';
import { select } from '../../../page/select/select';
import { headerRowOf } from '../../../page/select/table-header';
import { controlSelector } from '../../../page/selector-gen/control-selector';
import { listData } from '../../../page/values/data/list-data';
import { firstValue } from '../../../page/values/read-value';
import type { Found } from '../../rpc/picker-protocol';
import { looksRecycled } from '../agent/pane';
import { here } from './here';
import type { Target } from './locate';
import type { Mark } from './outlines';

/** More than an advert's 300 by 600. */
const LARGE_FRAME_PX = 190_000;

const FEED = 'link[rel=alternate]:is([type*=rss], [type*=atom], [type*="feed+json"])';

/** What detection offers on the page, and which of its lists the person has chosen. */
export class Offer {
  private detection: Detection = { page: {}, fields: [], lists: [] };
  /** The first item of a list that the person has chosen over the detected table. */
  private wanted?: Element;

  constructor(private readonly view: () => View) {}

  detect(opened: boolean): void {
    this.detection = detect(this.view().document, here(), opened);
    const {
      main,
      lists: [items = []],
    } = this.detection;
    // Only a tab has the layout that shows this.
    if (main && !main.next && looksRecycled(items.map(realOf))) main.next = { by: 'scroll' };
  }

  /** `list` is its place among the page's lists. Without one, back to what was detected. */
  choose(list?: number): void {
    const first = list === undefined ? undefined : this.detection.lists[list]?.[0];
    this.wanted = first && realOf(first);
  }

  private get chosen(): number | undefined {
    const { lists, page } = this.detection;
    const at = lists.findIndex(([first]) => first && realOf(first) === this.wanted);
    return at >= 0 ? at : page.lists ? 0 : undefined;
  }

  /** `taken` are the names of the columns that the pages above give. */
  describe(taken: string[]): Found {
    const { chosen, detection } = this;
    const { lists, firstPage } = detection;
    const { document } = this.view();
    const base = baseOf(document, here());
    const isDetected = chosen === (detection.page.lists && 0);
    const page = isDetected
      ? detection.page
      : (chosen === 0 && detection.main) || { lists: [listOf(lists[chosen ?? 0] ?? [], here())] };
    const valueOfField = (field: Field) => firstValue(select(document, selectorOf(field)), field.read, base);
    return whileUnchanged(() => ({
      page: besideColumns(page, taken),
      chosen,
      isSingle: !detection.page.lists && detection.fields.length > 0,
      lists: lists.map((items) => ({ rows: items.length, example: exampleOf(items) })),
      fields: detection.fields.map((field) => ({ field, value: shorten(valueOfField(field) ?? '', 80) })),
      data: detection.page.lists ? [] : listData(document.documentElement, base),
      ...(isDetected && { firstPage }),
      hasData: holdersIn(document).size > 0,
      feed: absolute(document.querySelector(FEED)?.getAttribute('href'), base) ?? undefined,
      frame: detection.main ? undefined : largeFrameIn(document),
    }));
  }

  /** The lists that are not the table, each with its place among all. */
  private get others(): [number, Element[]][] {
    return [...this.detection.lists.entries()].filter(([i]) => i !== this.chosen);
  }

  get marks(): Mark[] {
    return this.others.map(([, items]) => ({
      look: 'other',
      nodes: items,
      tag: `another list of ${items.length.toLocaleString('en')}`,
    }));
  }

  /** What a click means while the table is only offered. */
  propose(target: Target, context: PickContext, offered: PageType): Proposal {
    // On a page about one thing, a click in a list is mostly for a value: a line of the specification.
    const mayChange =
      !elementOf(target).closest('th, thead, caption') &&
      offered.lists &&
      !offered.lists.some(({ selector }) => isAmong(elementOf(target), new Set(select(context.document, selector))));
    const [list, items] =
      (mayChange && this.others.find(([, each]) => isAmong(elementOf(target), new Set(each)))) || [];
    if (!items) return proposeBeside(offered, this.detection.main, target, context);
    return { effect: 'take', label: `Take this list instead, ${count(items.length, 'row')}`, matches: items, list };
  }
}

/** A page with no list of its own often shows one in a frame. */
function largeFrameIn(document: Document): string | undefined {
  const areaOf = (frame: Element) => realOf(frame).clientWidth * realOf(frame).clientHeight;
  const frames = [...document.querySelectorAll('iframe:not([src*=youtube], [src*=vimeo], [src*=maps]), frame')];
  const largest = best(frames, areaOf);
  return largest && areaOf(largest) > LARGE_FRAME_PX ? controlSelector(largest) : undefined;
}

function exampleOf(items: Element[]): string {
  const [item] = items;
  if (item && headerRowOf(item) && tableAround(items)) return shorten(captionOfTable(items), 28);
  const title = item && titleOf(item);
  return shorten(title ? textOf(title) : '', 28);
}
