import type { ListEnd } from '../../../../core/model/values';
import { type DataEnding, DataList } from './data-list';
import type { InPagePager, PagingResult, Tally } from './in-page-pager';
import type { ItemCollector } from './item-collector';
import type { LiveVisit } from './live-visit';
import type { PagingEvidence } from './paging-evidence';
import { runSteps } from './steps';

export type Ending = Pick<ListEnd, 'why' | 'stuck'>;

/** The list's length according to the recipe's `total`, and according to the page's evidence. */
interface Totals {
  own?: number;
  stated?: number;
}

const endingOf = (result: Exclude<PagingResult, 'loaded' | 'revealed'>): Ending =>
  result === 'no-next' || result === 'no-more' ? { why: result } : { why: 'no-more', stuck: result };

/** Collects and loads more in turn, within the list's limits. */
export class ListWalk {
  /** How many times rows were loaded, with the first. Scrolling within a page does not count. */
  pages = 1;
  /** True if each page is scrolled to its end before its Next is pressed. */
  scrollsPages = false;
  /** True if the last click has added to the rows, and not replaced them. */
  hasAppended = false;
  /** How the list ended, if its rest was read from the site's data. */
  dataEnding?: DataEnding;
  private readonly firstSize: number;
  readonly data: DataList;

  constructor(
    private readonly visit: LiveVisit,
    private readonly collector: ItemCollector,
    private readonly pager: InPagePager,
    private readonly totals: Totals,
  ) {
    this.firstSize = visit.tab.items.length;
    // A number that equals the first screen's items may count only those.
    const stated = totals.stated === this.firstSize ? undefined : totals.stated;
    this.data = new DataList(visit, collector, pager, totals.own ?? stated);
  }

  get tally(): Tally {
    const { rows, unmatched } = this.collector;
    const { own, stated } = this.totals;
    // After an interruption, the list is followed at least as far as the items that are already stored.
    if (unmatched) return 'unknown';
    if (own !== undefined) return rows >= own ? 'whole' : 'short';
    // A number that equals the first screen's items may count only those.
    if (rows === stated && rows > this.firstSize) return 'whole';
    return rows < (stated ?? 0) ? 'short' : 'unknown';
  }

  /** Collects the page that is shown. Returns an ending if a limit or a failure has kept it from the page's end. */
  async collectPage(): Promise<Ending | undefined> {
    const { pages: maxLoads = Infinity, rows: maxRows = Infinity, rowsPerPage } = this.limits;
    for (let loads = 1; ; ) {
      const hasSurplus = await this.collector.collect(Math.min(maxRows - this.collector.rows, rowsPerPage ?? Infinity));
      if (hasSurplus) this.collector.skipRemaining();
      if (hasSurplus && this.collector.rows >= maxRows) return { why: 'limit' };
      if (!this.scrollsPages || rowsPerPage) return;
      const result = await this.pager.scrollPage(this.tally);
      if (result === 'no-more') return;
      if (result !== 'loaded' && result !== 'revealed') return endingOf(result);
      if (result === 'loaded' && ++loads > maxLoads) return { why: 'limit' };
    }
  }

  /** Follows the page type's Next until the list ends. */
  async collectAllPages(evidence?: PagingEvidence): Promise<Ending> {
    const { visit, collector, pager } = this;
    const { next } = visit.request.page;
    const { pages: maxPages = Infinity, rows: maxRows = Infinity } = this.limits;
    for (;;) {
      const ending = await this.collectPage();
      if (ending) return ending;
      const { tally } = this;
      if (!collector.unmatched && tally !== 'whole' && (collector.rows >= maxRows || this.pages >= maxPages))
        return { why: next?.by === 'scroll' || (await pager.hasButton()) ? 'limit' : 'no-next' };

      this.dataEnding = await this.data.readRest(this.pages);
      if (this.dataEnding) {
        this.pages += this.dataEnding.pages;
        return { why: this.dataEnding.why };
      }

      const result = await pager.loadMore(tally);
      if (result !== 'loaded' && result !== 'revealed') return endingOf(result);
      if (result === 'loaded' && ++this.pages > maxPages) {
        this.pages = maxPages;
        return { why: 'limit' };
      }
      if (visit.tab.trace) visit.tab.trace.hasPaged = true;
      if (next?.by !== 'scroll') await this.enterPage(evidence);
      if (next?.anew && visit.tab.isOwn) await runSteps(visit);
    }
  }

  private get limits() {
    return this.visit.request.tab?.limits ?? {};
  }

  private async enterPage(evidence?: PagingEvidence): Promise<void> {
    const { visit, collector } = this;
    this.hasAppended = collector.diff().redrawn.length > 0;
    if (this.hasAppended) return;
    await evidence?.checkStep(collector.metItems);
    if (!this.scrollsPages) return;
    // A pane may stay at its bottom when its rows are replaced.
    collector.forgetPositions();
    if (await visit.tab.act('scrollList', 'top')) await visit.waiter.afterJump();
  }
}
