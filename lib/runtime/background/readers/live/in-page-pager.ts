import type { ListEnd } from '../../../../core/model/values';
import type { ScrollTarget } from '../../../rpc/agent-protocol';
import { VisitError } from '../../../rpc/visit-error';
import type { ItemCollector } from './item-collector';
import type { LiveVisit } from './live-visit';
import type { WaitResult } from './waiter';

/**
 * How long a list that is doing nothing is given to grow. Until its loads have been seen as requests or timers, they
 * may come by ways that cannot be watched, such as a WebSocket.
 */
const QUIET_MS = { watched: 1500, unwatched: 7000 };
/** A Next can be drawn, or enabled again, a moment after the rows. */
const NEXT_MS = 400;
/** Scrolling gives up on what lies beyond the last item after this many screens: a footer is not that tall. */
const MOST_BARE_SCREENS = 40;

/** Makes a list show more, by its Next or by scrolling. Progress is judged by new rows alone. */
export class InPagePager {
  jumps = 0;
  private watched = false;
  /** The buttons that a Next with `all` is done with, and the last one pressed. */
  private readonly retired: number[] = [];
  private pressed = 0;

  constructor(
    private readonly visit: LiveVisit,
    private readonly taker: ItemCollector,
  ) {}

  /** Gives why there is no more, or whether the new rows were loaded and not just scrolled to. */
  async get(isWhole: boolean): Promise<ListEnd['why'] | { loaded: boolean }> {
    const { by, all } = this.visit.request.page.next ?? {};
    const scrolls = by === 'scroll';
    for (;;) {
      const outcome = await (scrolls ? this.scroll(isWhole) : this.click());
      await this.visit.refuseStatus();
      if (!outcome) return 'no-next';
      if (this.once && this.pressed) this.retired.push(this.pressed);
      if (outcome.has) {
        this.watched ||= outcome.busy;
        if (outcome.hidden) this.visit.prove('paging');
        if (scrolls) await this.visit.paceAfterLoading(outcome.snapshot);
        return { loaded: !scrolls || outcome.busy };
      }
      await this.visit.refuseWall();
      if (this.once) continue;
      // A page that has asked its server, and got no rows, has noticed the scrolling.
      const answered = isWhole || this.visit.habits.traffic.hasAsked(outcome.snapshot);
      if (answered || !(await this.visit.doubts(outcome.hidden, 'paging'))) {
        this.retired.push(this.pressed);
        if (all && (await this.mayClick())) continue;
        return 'no-more';
      }
      const late = await this.awaitRows(NEXT_MS);
      if (late.has) return { loaded: true };
    }
  }

  async mayClick(): Promise<boolean> {
    return !!(await this.visit.tab.ask('next', { retired: this.retired }));
  }

  /** Presses Next without taking what was there before. */
  async skipFirst(): Promise<void> {
    const { tab, waiter } = this.visit;
    const { print } = await tab.snapshot();
    const next = await tab.ask('next', { retired: [] });
    if (!next) return;
    await this.visit.turn();
    await tab.act('pressNext', { retired: [] });
    if (this.once) this.retired.push(next.key);
    await waiter.until({ has: (pulse) => pulse.print !== print && pulse.filled !== 'none', quietMs: QUIET_MS.watched });
  }

  /** Each of its buttons is pressed once, whatever that brings. */
  private get once(): boolean {
    const { all, once, by } = this.visit.request.page.next ?? {};
    return !!all && (!!once || by !== 'click');
  }

  private get quietMs(): number {
    return QUIET_MS[this.watched || this.once ? 'watched' : 'unwatched'];
  }

  private awaitRows(quietMs: number, hasty = false, impatient = false): Promise<WaitResult> {
    return this.visit.waiter.until({ has: () => this.taker.news().added.length > 0, quietMs, hasty, impatient });
  }

  private async click(): Promise<WaitResult | undefined> {
    const { tab } = this.visit;
    const among = { retired: this.retired };
    let next = await tab.ask('next', among);
    if (!next) {
      const late = await this.awaitRows(NEXT_MS, false, true);
      if (late.has) return late;
      next = await tab.ask('next', among);
    }
    if (!next) return;
    const problem = next.url && (await this.visit.politeness?.refusal(next.url));
    if (problem) throw new VisitError({ problem });
    await this.visit.turn();
    // Rows that have come meanwhile would be swapped out unread.
    await tab.snapshot();
    this.pressed = 0;
    if (this.taker.news().added.length) return this.awaitRows(0);
    this.taker.turn();
    this.pressed = next.key;
    await tab.act('pressNext', among);
    return this.awaitRows(this.quietMs);
  }

  /** To the last item, where a loader mostly is; then a screen at a time to the bottom; then it waits at both. */
  private async scroll(isWhole: boolean): Promise<WaitResult> {
    const { tab } = this.visit;
    const told = { busy: false, hidden: false };
    const after = async (to: ScrollTarget, quietMs: number) => {
      const moved = await tab.act('scroll', to);
      const outcome = await this.awaitRows(quietMs, true, quietMs < NEXT_MS);
      told.busy ||= outcome.busy;
      told.hidden ||= outcome.hidden;
      return { ...outcome, ...told, moved };
    };
    const glanceMs = 60;
    let outcome = await after('last', glanceMs);
    for (let screens = 0; !outcome.has && (outcome.moved || screens === 0) && screens < MOST_BARE_SCREENS; screens++)
      outcome = await after('on', glanceMs);
    if (!outcome.has)
      outcome = { ...(await this.awaitRows(isWhole ? glanceMs : NEXT_MS, true, isWhole)), ...told, moved: false };
    if (!outcome.has && !isWhole) outcome = await after({ y: this.taker.lastY }, this.quietMs);
    if (outcome.has && this.taker.news().isDisjoint) {
      const at = tab.items[0]?.y ?? 0;
      outcome = await after({ y: this.taker.lastY }, this.quietMs);
      if (!outcome.has) outcome = await after({ y: at }, this.quietMs);
      if (this.taker.news().isDisjoint) this.jumps++;
    }
    return outcome;
  }
}
