import { maxBy } from '../../../core/base/collections';
import { count, shorten } from '../../../core/base/text';
import { selectorOf } from '../../../core/recipe/field';
import type { Field, PageType } from '../../../core/recipe/schema';
import { readsData } from '../../../core/recipe/source-format';
import { findJsonElements } from '../../../page/data-tree/build-trees';
import { type Detection, listForItems } from '../../../page/detect/detect';
import { detectAcrossItems, detectAcrossList } from '../../../page/detect/several/detect-across';
import type { SampledPage } from '../../../page/detect/several/sampled-page';
import { dataRowsAround, tableCaption } from '../../../page/detect/signals/data-tables';
import { itemTitleOf } from '../../../page/detect/signals/item-title';
import { withDomCache } from '../../../page/dom/dom-cache';
import { baseUrlOf, resolveUrl } from '../../../page/dom/link';
import { textOf } from '../../../page/dom/text';
import { elementOf, isInsideAny } from '../../../page/dom/traversal';
import { tablesInMarkup } from '../../../page/propose/data-tables';
import { proposeWithDetectedTable } from '../../../page/propose/detected-table';
import { withoutDuplicateColumns } from '../../../page/propose/edit-page';
import type { PickContext, PickProposal } from '../../../page/propose/proposal';
import { proposePick } from '../../../page/propose/propose-pick';
import { type FlatView, liveNodeOf } from '../../../page/select/flat-view';
import { select } from '../../../page/select/select';
import { headerRowOf } from '../../../page/select/table-header';
import { controlSelector } from '../../../page/selector-gen/control-selector';
import { listStructuredDataPaths } from '../../../page/values/data/data-paths';
import { firstValue } from '../../../page/values/read-value';
import type { PageSuggestions, PickerState } from '../../rpc/picker-protocol';
import { looksVirtualized } from '../agent/scrolling';
import { requestedAddresses } from './cached-responses';
import { dataRoleOf } from './data-signs';
import type { Highlight } from './outlines';
import type { PickTarget } from './pick-target';
import type { SampledPages } from './sampled-pages';
import { currentAddress } from './watch-page';

/** This area is larger than an advert of 300 by 600. */
const LARGE_FRAME_PX = 190_000;

const FEED = 'link[rel=alternate]:is([type*=rss], [type*=atom], [type*="feed+json"])';

/** What detection offers on the page, and which of its lists the person has chosen. */
export class TableOffer {
  detection: Detection = { page: {}, fields: [], lists: [] };
  /** What the person has chosen over the detected table: the first item of a list, or the page as one row. */
  private wanted?: Element | 'single';
  private data: Pick<PageSuggestions, 'dataRole' | 'dataTables'> = { dataTables: [] };

  /** The other pages that the offer has been learnt from. */
  private compared: SampledPage[] = [];

  constructor(
    private readonly view: () => FlatView,
    private readonly sampled: SampledPages,
  ) {}

  detect({ isDetailPage, linkedName, activeColumn, offered }: PickerState): void {
    const { own, others } = this.sampled;
    // Pages that arrive late must not change a table whose column the person has opened.
    if (!(offered && activeColumn) || !others.length) this.compared = others;
    this.detection = isDetailPage
      ? detectAcrossItems(own, this.compared, linkedName)
      : detectAcrossList(own, this.compared);
    const {
      main,
      lists: [items = []],
    } = this.detection;
    const { document } = this.view();
    withDomCache(() => {
      const dataRole = isDetailPage ? undefined : dataRoleOf(document, this.detection);
      this.data = { dataRole, dataTables: dataRole ? tablesInMarkup(document) : [] };
    });
    // Only a tab has the layout that reveals a virtual list, so detection cannot tell this itself.
    if (main && !main.next && looksVirtualized(items.map(liveNodeOf))) main.next = { by: 'scroll' };
  }

  /** Chooses one of the page's lists by its index. Without an index, the page is offered as one row. */
  choose(list?: number): void {
    const first = list === undefined ? undefined : this.detection.lists[list]?.[0];
    this.wanted = first ? liveNodeOf(first) : list === undefined ? 'single' : undefined;
  }

  private get chosen(): number | undefined {
    const { lists, page, single } = this.detection;
    if (single && this.wanted === 'single') return undefined;
    const at = lists.findIndex(([first]) => first && liveNodeOf(first) === this.wanted);
    return at >= 0 ? at : page.lists ? 0 : undefined;
  }

  /** `taken` are the names of the columns that the pages above give. */
  describe(taken: string[]): PageSuggestions {
    const { chosen, detection } = this;
    const { lists, firstPage } = detection;
    const { document } = this.view();
    const base = baseUrlOf(document, currentAddress());
    const isDetected = chosen === (detection.page.lists && 0);
    const page = isDetected
      ? detection.page
      : (chosen === undefined && detection.single) ||
        (chosen === 0 && detection.main) || { lists: [listForItems(lists[chosen ?? 0] ?? [], currentAddress())] };
    const valueOfField = (field: Field) => firstValue(select(document, selectorOf(field)), field.read, base);
    return withDomCache(() => ({
      page: withoutDuplicateColumns(page, taken),
      chosen,
      isChosenByPerson: !isDetected,
      isSingle: detection.single ? !!detection.single.fields : !detection.page.lists && detection.fields.length > 0,
      lists: lists.map((items) => ({ rows: items.length, example: exampleOf(items) })),
      fields: detection.fields.map((field) => ({ field, value: shorten(valueOfField(field) ?? '', 80) })),
      data: detection.page.lists ? [] : listStructuredDataPaths(document.documentElement, base),
      ...(isDetected && { firstPage }),
      hasData: findJsonElements(document).size > 0,
      ...this.data,
      hasRequests: requestedAddresses().length > 0,
      feed: resolveUrl(document.querySelector(FEED)?.getAttribute('href'), base) ?? undefined,
      frame: detection.main ? undefined : largeFrameIn(document),
    }));
  }

  /** The lists other than the offered one, each with its index. */
  private get others(): [number, Element[]][] {
    return [...this.detection.lists.entries()].filter(([i]) => i !== this.chosen);
  }

  get highlights(): Highlight[] {
    return this.others.map(([, items]) => ({
      style: 'other',
      nodes: items,
      tag: `another list of ${items.length.toLocaleString('en')}`,
    }));
  }

  /** Returns what a click means while the table is only offered. */
  propose(target: PickTarget, context: PickContext, offered: PageType): PickProposal {
    if (readsData(offered)) return proposePick(target, context);
    // On a page about one thing, a click in a list is mostly for a value: a line of the specification.
    const mayChange =
      !elementOf(target).closest('th, thead, caption') &&
      offered.lists &&
      !offered.lists.some(({ selector }) =>
        isInsideAny(elementOf(target), new Set(select(context.document, selector))),
      );
    const [list, items] =
      (mayChange && this.others.find(([, each]) => isInsideAny(elementOf(target), new Set(each)))) || [];
    if (!items) return proposeWithDetectedTable(offered, this.detection.main, target, context);
    return { effect: 'take', label: `Take this list instead, ${count(items.length, 'row')}`, matches: items, list };
  }
}

/** A page with no list of its own often shows one in a frame. */
function largeFrameIn(document: Document): string | undefined {
  const areaOf = (frame: Element) => liveNodeOf(frame).clientWidth * liveNodeOf(frame).clientHeight;
  const frames = [...document.querySelectorAll('iframe:not([src*=youtube], [src*=vimeo], [src*=maps]), frame')];
  const largest = maxBy(frames, areaOf);
  return largest && areaOf(largest) > LARGE_FRAME_PX ? controlSelector(largest) : undefined;
}

function exampleOf(items: Element[]): string {
  const [item] = items;
  if (item && headerRowOf(item) && dataRowsAround(items)) return shorten(tableCaption(items), 28);
  const title = item && itemTitleOf(item);
  return shorten(title ? textOf(title) : '', 28);
}
