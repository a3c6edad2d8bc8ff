import type { ItemSnapshot, PageSnapshot } from '../../../rpc/agent-protocol';
import { VisitError } from '../../../rpc/visit-error';
import { type ItemCollector, ListLostError } from './item-collector';
import type { LiveVisit } from './live-visit';
import { LoadWatch } from './load-watch';
import { BRIEF_WAITS, type ItemWait, patientWaits, scrollForItems, WHOLE_LIST_WAITS } from './scroll-list';
import type { WaitResult } from './waiter';

/**
 * How long an idle list is given to grow. Until one of its loads has been observed as a request or a timer, rows may
 * come by a way that the shim cannot see, such as a WebSocket.
 */
const QUIET_MS = { observed: 1500, unobserved: 7000 };
/** A Next can be rendered, or enabled again, a moment after the rows. */
const LATE_BUTTON_MS = 400;
/** The pauses before each further try, where something says that the list goes on. */
const RETRY_PAUSES_MS = [1000, 2000];
const MAX_EMPTY_ANSWERS = 20;

/** How the list's items compare with the total that the page states. */
export type Tally = 'whole' | 'short' | 'unknown';

/** `page-scroll` takes one page of a list to its end, and `scroll` is the list's only paging. */
type Action = 'click' | 'scroll' | 'page-scroll';

/** `revealed` means that scrolling showed rows which the page already had, so they count as no further page. */
export type PagingResult = 'loaded' | 'revealed' | 'no-next' | 'no-more' | 'load-failed' | 'empty-pages';

/** Makes a list show more, by its Next or by scrolling. Only new items count as progress. */
export class InPagePager {
  /** Counts the times that scrolling skipped rows and could not get back to them. */
  jumps = 0;
  readonly loads: LoadWatch;
  private hasObservedLoad = false;
  /** True once scrolling has made the page send a request. Until then it does not wait for the pace. */
  private scrollingRequests = false;
  /** The keys of the buttons that a Next with `all` has finished with. */
  private readonly exhausted: number[] = [];
  private lastClicked = 0;
  /** True if each button is clicked once, whatever that brings. */
  private readonly clicksEachOnce: boolean;
  /** How many items each of the last two loads brought. */
  private loadSizes: [previous: number, last: number];

  /** `snapshot` shows the list as it was opened. */
  constructor(
    private readonly visit: LiveVisit,
    private readonly collector: ItemCollector,
    snapshot: PageSnapshot,
  ) {
    const { all, once, by } = visit.request.page.next ?? {};
    this.clicksEachOnce = !!all && (!!once || by !== 'click');
    this.loads = new LoadWatch(visit.dataRequests);
    this.loads.note({ isMet: true, snapshot });
    this.loadSizes = [0, visit.tab.items.length];
  }

  /** Follows the page type's Next. */
  loadMore(tally: Tally): Promise<PagingResult> {
    return this.load(this.visit.request.page.next?.by === 'scroll' ? 'scroll' : 'click', tally);
  }

  /** Scrolls on within the page that is shown. */
  scrollPage(tally: Tally): Promise<PagingResult> {
    return this.load('page-scroll', tally === 'whole' ? tally : 'unknown');
  }

  async hasButton(): Promise<boolean> {
    return !!(await this.findButton());
  }

  /** Clicks Next without collecting the items that the page started with. */
  async skipFirstPage(): Promise<void> {
    const { tab, waiter } = this.visit;
    const before = await tab.snapshot();
    const button = await this.findButton();
    if (!button) return;
    await this.visit.waitForTurn();
    await tab.act('clickButton', { exhausted: this.exhausted });
    if (this.clicksEachOnce) this.exhausted.push(button.key);
    await waiter.waitFor({
      condition: ({ valuesHash, filled }) => valuesHash !== before.valuesHash && filled !== 'none',
      quietMs: QUIET_MS.observed,
    });
  }

  private async load(action: Action, tally: Tally): Promise<PagingResult> {
    const { visit, loads } = this;
    const isClick = action === 'click';
    this.collector.scrolls = !isClick;
    let ending: PagingResult = 'no-next';
    let seemedEnded = false;
    for (let retries = 0; ; ) {
      loads.startAttempt();
      const result = await (isClick ? this.click(tally, retries > 0) : this.scroll(action, tally, retries > 0));
      await visit.throwIfNavigationFailed();
      if (loads.hasSkippedLoad) throw new ListLostError();
      if (!result) return loads.hasFailed && tally !== 'whole' ? 'load-failed' : ending;
      const usesButtonUp = isClick && this.clicksEachOnce;
      if (usesButtonUp && this.lastClicked) this.exhausted.push(this.lastClicked);
      if (result.isMet) return this.noteProgress(isClick, result);
      await visit.throwIfBlocked();
      if (usesButtonUp) continue;
      // A page that has asked its server has noticed the action, so being hidden is not why no rows came.
      const isConclusive =
        tally === 'whole' || action === 'page-scroll' || visit.dataRequests.hasRequestedData(result.snapshot);
      if (!isConclusive && !retries && (await visit.retryWhenVisible(result.wasHidden, 'paging'))) {
        if ((await this.waitForItems({ quietMs: LATE_BUTTON_MS })).isMet) return 'loaded';
        continue;
      }
      ending = tally === 'whole' ? 'no-more' : await this.diagnose(retries > 0 && seemedEnded);
      seemedEnded = ending === 'no-more';
      const pauseMs = this.retryPausesFor(action, tally, ending)[retries++];
      if (pauseMs !== undefined) {
        await visit.tab.sleep(pauseMs);
        continue;
      }
      if (!isClick || ending !== 'no-more') return ending;
      this.exhausted.push(this.lastClicked);
      if (!visit.request.page.next?.all || !(await this.hasButton())) return ending;
      retries = 0;
    }
  }

  private async noteProgress(isClick: boolean, { sawLoading, wasHidden, snapshot }: WaitResult): Promise<PagingResult> {
    this.hasObservedLoad ||= sawLoading;
    if (wasHidden) this.visit.noteWorksHidden('paging');
    if (!isClick) await this.visit.paceAfterRequests(snapshot);
    if (!isClick && !sawLoading) return 'revealed';
    this.loadSizes = [this.loadSizes[1], this.collector.diff().added.length];
    return 'loaded';
  }

  /** Tells why an attempt has brought nothing. `seemedEnded` is true if the one before it looked like a sound end. */
  private async diagnose(seemedEnded: boolean): Promise<PagingResult> {
    const { loads, loadSizes } = this;
    if (loads.hasFailed) return 'load-failed';
    if (loads.isEmptyWithMore) return 'empty-pages';
    // Some lists never remove their loader, so it counts only where nothing else looks like an end.
    const looksEnded = seemedEnded || loads.wasAnswered || loads.suggestsEnd || loadSizes[1] < loadSizes[0];
    return !looksEnded && (await this.visit.tab.query('showsLoader')) ? 'load-failed' : 'no-more';
  }

  /** Returns one pause for each further try that an attempt without items deserves. */
  private retryPausesFor(action: Action, tally: Tally, ending: PagingResult): number[] {
    if (this.visit.request.tab?.isNextTrial) return [];
    if (ending === 'empty-pages') return Array(MAX_EMPTY_ANSWERS).fill(0);
    if (ending === 'load-failed') return RETRY_PAUSES_MS;
    if (tally === 'whole' || this.loads.hasProvenEnd) return [];
    // Each page's scrolling and each of many buttons comes to an end, and mostly one that needs no second look.
    if (action === 'page-scroll' || this.visit.request.page.next?.all) return this.loads.wasAnswered ? [0] : [];
    return tally === 'short' ? RETRY_PAUSES_MS : [0];
  }

  private get quietMs(): number {
    return QUIET_MS[this.hasObservedLoad || this.clicksEachOnce ? 'observed' : 'unobserved'];
  }

  private findButton() {
    return this.visit.tab.query('findButton', { exhausted: this.exhausted });
  }

  private hasNewItems(): boolean {
    return this.collector.diff().added.length > 0;
  }

  private waitForItems = async (options: ItemWait): Promise<WaitResult> => {
    const { tab, waiter } = this.visit;
    let first: { at: number; item: ItemSnapshot } | undefined;
    const condition = () => {
      const [item] = this.collector.diff().added;
      first ??= item && { at: tab.now(), item };
      return !!item;
    };
    const result = await waiter.waitFor({ ...options, condition });
    this.loads.note(result);
    // Items that were final when they came were no placeholders, so the timers after a scroll are for something else.
    const wasFinal = first && this.collector.diff().added[0]?.contentHash === first.item.contentHash;
    if (first && wasFinal && options.allowRendering && !result.snapshot.responses?.length)
      waiter.noteNeedlessWait(tab.now() - first.at);
    return result;
  };

  /** Returns undefined if there is no button. */
  private async click(tally: Tally, isRetry: boolean): Promise<WaitResult | undefined> {
    const { tab, politeness } = this.visit;
    let button = await this.findButton();
    if (!button) {
      const quietMs = { whole: 0, unknown: LATE_BUTTON_MS, short: QUIET_MS.observed }[tally];
      const late = await this.waitForItems({ quietMs, ignoreTimers: true });
      if (late.isMet) return late;
      button = await this.findButton();
    }
    if (!button) return;
    const problem = button.url && (await politeness?.refusal(button.url));
    if (problem) throw new VisitError({ problem });
    await this.visit.waitForTurn();
    // A click could replace rows that have come while the turn was awaited, so those are collected first.
    await tab.snapshot();
    this.lastClicked = 0;
    if (this.hasNewItems()) return this.waitForItems({ quietMs: 0 });
    this.collector.startNextLoad();
    this.lastClicked = button.key;
    await tab.act('clickButton', { exhausted: this.exhausted });
    return this.waitForItems(isRetry || tally === 'whole' ? BRIEF_WAITS.bottom : { quietMs: this.quietMs });
  }

  private async scroll(action: Action, tally: Tally, isRetry: boolean): Promise<WaitResult> {
    const { collector, waitForItems } = this;
    const { tab, waiter } = this.visit;
    if (isRetry) {
      // A loader is triggered by coming into view, so it must leave the view first.
      if (this.scrollingRequests) await this.visit.waitForTurn();
      for (const to of ['away', { y: collector.lastY }] as const) {
        await tab.act('scrollList', to);
        this.loads.note({ isMet: false, snapshot: await waiter.afterJump() });
      }
    }
    const isBrief = isRetry || action === 'page-scroll';
    const waits = tally === 'whole' ? WHOLE_LIST_WAITS : isBrief ? BRIEF_WAITS : patientWaits(this.quietMs);
    const result = await scrollForItems({ tab, collector, waitForItems }, waits, this.quietMs);
    if (result.hasJumped) this.jumps++;
    this.scrollingRequests ||= this.loads.wasAnswered || this.loads.hasFailed || !!result.snapshot.responses?.length;
    return { ...result, sawLoading: result.sawLoading || (isRetry && this.loads.wasAnswered) };
  }
}
