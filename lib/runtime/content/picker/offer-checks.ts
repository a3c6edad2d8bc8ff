import type { List } from '../../../core/recipe/schema';
import { withDomCache } from '../../../page/dom/dom-cache';
import { gridOfRow } from '../../../page/select/aria-grid';
import { type FlatView, liveNodeOf } from '../../../page/select/flat-view';
import { memoryOfGrid } from '../../../page/select/grid-memory';
import type { TabsOffer } from '../../rpc/picker-protocol';
import { ColumnSweep, hasUndrawnColumns } from '../agent/column-sweep';
import { ListTabs } from '../agent/tab-list';
import { checkTabs } from './tab-check';

const POLL_MS = 16;
/** A page that keeps replacing its grid must not keep moving. */
const MAX_SWEEPS = 4;

/** Finds what an offer needs and the page does not show: the other columns of a grid, and the other tabs of a list. */
export class OfferChecks {
  /** True while a check has the page in another state than the person left it in. */
  isBusy = false;
  private readonly offersByTabs = new Map<string, TabsOffer | undefined>();
  private sweeps = 0;

  constructor(
    private readonly view: () => FlatView,
    private readonly onDone: () => void,
    private readonly signal: AbortSignal,
  ) {}

  /** Starts a check if one is due. `list` is given if its tabs may be opened. */
  start(lists: Element[][], list?: List): void {
    if (document.hidden) return;
    const check = withDomCache(() => this.dueTabCheck(list) ?? this.dueSweep(lists));
    if (!check) return;
    this.isBusy = true;
    void check().finally(() => {
      this.isBusy = false;
      this.onDone();
    });
  }

  tabsOfferFor(list?: List): TabsOffer | undefined {
    const tabs = list && this.offersByTabs.size ? ListTabs.find(() => this.view().document, list) : undefined;
    const offer = tabs ? this.offersByTabs.get(keyOf(tabs)) : undefined;
    return offer && tabs?.fittingSelectors().includes(offer.listSelector) ? offer : undefined;
  }

  private dueTabCheck(list?: List) {
    const root = () => this.view().document;
    const tabs = list && ListTabs.find(root, list);
    if (!tabs || this.offersByTabs.has(keyOf(tabs))) return;
    const key = keyOf(tabs);
    this.offersByTabs.set(key, undefined);
    return async () => void this.offersByTabs.set(key, await checkTabs(tabs, root, this.signal));
  }

  private dueSweep(lists: Element[][]) {
    const isDue = (row: Element) => hasUndrawnColumns(row) && !memoryOfGrid(gridOfRow(row) as Element);
    const row = lists.flatMap((rows) => rows[0] ?? []).find(isDue);
    if (!row || this.sweeps++ >= MAX_SWEEPS) return;
    const grid = liveNodeOf(gridOfRow(row) as Element);
    return async () => {
      const sweep = new ColumnSweep(row, () => this.view().toViewNode(grid), true);
      do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      while (sweep.poll() === 'sweeping');
    };
  }
}

const keyOf = ({ selector }: ListTabs) => `${location.pathname} ${selector}`;
