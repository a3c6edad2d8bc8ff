import type { ScrollTarget } from '../../../rpc/agent-protocol';
import { VisitError } from '../../../rpc/visit-error';
import type { ItemCollector } from './item-collector';
import type { LiveVisit } from './live-visit';
import type { WaitOptions, WaitResult } from './waiter';

/**
 * How long an idle list is given to grow. Until one of its loads has been observed as a request or a timer, rows may
 * come by a way that the shim cannot see, such as a WebSocket.
 */
const QUIET_MS = { observed: 1500, unobserved: 7000 };
/** A Next can be rendered, or enabled again, a moment after the rows. */
const LATE_BUTTON_MS = 400;
/** How long an idle list is given to react to each step of a scroll. */
const SCROLL_STEP_MS = 60;
/** Scrolling gives up after this many screens without an item, since no footer is that tall. */
export const MAX_EMPTY_SCREENS = 40;

/** `revealed` means that scrolling showed rows which the page already had, so they count as no further page. */
type PagingResult = 'loaded' | 'revealed' | 'no-next' | 'no-more';

/** Makes a list show more, by its Next or by scrolling. Only new items count as progress. */
export class InPagePager {
  /** Counts the times that scrolling skipped rows and could not get back to them. */
  jumps = 0;
  private hasObservedLoad = false;
  /** The keys of the buttons that a Next with `all` has finished with. */
  private readonly exhausted: number[] = [];
  private lastClicked = 0;
  /** True if each button is clicked once, whatever that brings. */
  private readonly clicksEachOnce: boolean;

  constructor(
    private readonly visit: LiveVisit,
    private readonly collector: ItemCollector,
  ) {
    const { all, once, by } = visit.request.page.next ?? {};
    this.clicksEachOnce = !!all && (!!once || by !== 'click');
  }

  /** With `hasStatedTotal`, the list has as many items as the page says, so it is given less time to grow. */
  async loadMore({ hasStatedTotal }: { hasStatedTotal: boolean }): Promise<PagingResult> {
    const { visit } = this;
    const { by, all } = visit.request.page.next ?? {};
    const scrolls = by === 'scroll';
    for (;;) {
      const result = await (scrolls ? this.scroll(hasStatedTotal) : this.click());
      await visit.throwIfNavigationFailed();
      if (!result) return 'no-next';
      if (this.clicksEachOnce && this.lastClicked) this.exhausted.push(this.lastClicked);
      if (result.isMet) {
        this.hasObservedLoad ||= result.sawLoading;
        if (result.wasHidden) visit.noteWorksHidden('paging');
        if (scrolls) await visit.paceAfterRequests(result.snapshot);
        return !scrolls || result.sawLoading ? 'loaded' : 'revealed';
      }
      await visit.throwIfBlocked();
      if (this.clicksEachOnce) continue;
      // A page that has asked its server has noticed the action, so being hidden is not why no rows came.
      const isConclusive = hasStatedTotal || visit.dataRequests.hasRequestedData(result.snapshot);
      if (isConclusive || !(await visit.retryWhenVisible(result.wasHidden, 'paging'))) {
        this.exhausted.push(this.lastClicked);
        if (all && (await this.hasButton())) continue;
        return 'no-more';
      }
      if ((await this.waitForItems({ quietMs: LATE_BUTTON_MS })).isMet) return 'loaded';
    }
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

  private get quietMs(): number {
    return QUIET_MS[this.hasObservedLoad || this.clicksEachOnce ? 'observed' : 'unobserved'];
  }

  private findButton() {
    return this.visit.tab.query('findButton', { exhausted: this.exhausted });
  }

  private hasNewItems(): boolean {
    return this.collector.diff().added.length > 0;
  }

  private waitForItems(options: Omit<WaitOptions, 'condition'>): Promise<WaitResult> {
    return this.visit.waiter.waitFor({ ...options, condition: () => this.hasNewItems() });
  }

  /** Returns undefined if there is no button. */
  private async click(): Promise<WaitResult | undefined> {
    const { tab, politeness } = this.visit;
    let button = await this.findButton();
    if (!button) {
      const late = await this.waitForItems({ quietMs: LATE_BUTTON_MS, ignoreTimers: true });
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
    return this.waitForItems({ quietMs: this.quietMs });
  }

  /**
   * Scrolls to the last item, where most lists have their loader, and then a screen at a time to the bottom.
   * If that brings nothing, it waits at the bottom and then at the last item.
   */
  private async scroll(hasStatedTotal: boolean): Promise<WaitResult> {
    const { tab } = this.visit;
    const { collector } = this;
    const overall = { sawLoading: false, wasHidden: false };
    const scrollAndWait = async (to: ScrollTarget, quietMs: number) => {
      const hasMoved = await tab.act('scrollList', to);
      const result = await this.waitForItems({ quietMs, allowRendering: true, ignoreTimers: quietMs < LATE_BUTTON_MS });
      overall.sawLoading ||= result.sawLoading;
      overall.wasHidden ||= result.wasHidden;
      return { ...result, hasMoved };
    };

    let result: WaitResult & { hasMoved?: boolean } = await scrollAndWait('last-collected', SCROLL_STEP_MS);
    for (let screens = 0; !result.isMet && (result.hasMoved || screens === 0) && screens < MAX_EMPTY_SCREENS; screens++)
      result = await scrollAndWait('next-screen', SCROLL_STEP_MS);
    if (!result.isMet) {
      const quietMs = hasStatedTotal ? SCROLL_STEP_MS : LATE_BUTTON_MS;
      result = await this.waitForItems({ quietMs, allowRendering: true, ignoreTimers: hasStatedTotal });
    }
    if (!result.isMet && !hasStatedTotal) result = await scrollAndWait({ y: collector.lastY }, this.quietMs);
    // A virtualized list may have been scrolled past some rows, so it is taken back to the last collected one.
    if (result.isMet && collector.diff().isDisjoint) {
      const reachedY = tab.items[0]?.y ?? 0;
      result = await scrollAndWait({ y: collector.lastY }, this.quietMs);
      if (!result.isMet) result = await scrollAndWait({ y: reachedY }, this.quietMs);
      if (collector.diff().isDisjoint) this.jumps++;
    }
    return { ...result, ...overall };
  }
}
