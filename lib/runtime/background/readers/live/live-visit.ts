import type { Batch } from '../../../../core/model/content';
import type { PageRequest } from '../../../../core/model/read-request';
import type { Politeness } from '../../../../core/model/reader';
import { clicksItems, loadsInPlace } from '../../../../core/recipe/live';
import { isWebAddress } from '../../../../core/url/address';
import { refusedRedirectProblem } from '../../../../page/parse/blockers';
import type { PageSnapshot } from '../../../rpc/agent-protocol';
import { VisitError } from '../../../rpc/visit-error';
import type { LiveTab } from './live-tab';
import { runSteps } from './steps';
import type { TabVisibility } from './tab-visibility';
import { type LoadHeuristics, Waiter } from './waiter';

/** How long a page that is doing nothing is given to show anything, and to fill its other columns. */
const QUIET_MS = { none: 3000, some: 500, all: 0 };
/** Statuses with which a site may show a login form or a challenge. */
const WALL_STATUSES = new Set([401, 403, 429, 503]);

/** One visit in a real tab: what its steps and its paging share. */
export class LiveVisit {
  readonly waiter: Waiter;
  /** The address before any step or click has moved it. */
  finalUrl: string;
  /** Its Next is followed in this tab, since its address alone would not bring the same rows. */
  readonly pagesInTab: boolean;

  constructor(
    readonly tab: LiveTab,
    readonly request: PageRequest,
    readonly politeness: Politeness | undefined,
    readonly emit: (batch: Batch) => void,
    private readonly sight: TabVisibility,
    readonly habits: LoadHeuristics,
  ) {
    const { page } = request;
    this.waiter = new Waiter(tab, sight, habits);
    this.finalUrl = request.url;
    this.pagesInTab =
      !!page.next && (loadsInPlace(page) || (!!page.steps?.length && !page.next.anew) || !!page.frame || !tab.isOwn);
  }

  /** Its items are taken as they come, and not all at once. */
  get follows(): boolean {
    return this.pagesInTab || clicksItems(this.request.page);
  }

  /** Brings the tab to the first rows. Gives the choices instead, where a "for each" step has no input yet. */
  async open(): Promise<string[] | undefined> {
    const { tab, request, waiter } = this;
    if (tab.isOwn) {
      await this.turn();
      await tab.open(request.url);
    }
    await tab.begin({ page: request.page, follows: this.follows, allowedActions: request.tab?.allowedActions });
    const hasSteps = tab.isOwn && !!request.page.steps?.length;
    if (hasSteps || tab.navigation.problem)
      await waiter.until({ has: ({ loading }) => !loading, quietMs: 0, hasty: true });
    this.finalUrl = tab.url;
    await this.refuseStatus();
    if (hasSteps) await this.refuseRedirect();
    const choices = hasSteps ? await runSteps(this) : undefined;
    if (choices) return choices;
    for (;;) {
      const {
        has,
        snapshot: pulse,
        hidden,
      } = await waiter.until({
        has: ({ filled }) => filled === 'all',
        quietMs: ({ filled }) => QUIET_MS[filled],
      });
      await this.refuseStatus();
      if (!hasSteps && !request.page.frame) this.finalUrl = pulse.url;
      if (pulse.filled !== 'none' && hidden) this.prove('drawing');
      if (!has || !this.follows) await this.refuseWall();
      await this.refuseRedirect();
      if (pulse.filled !== 'none' || this.habits.traffic.hasAsked(pulse) || !(await this.doubts(hidden, 'drawing')))
        return;
    }
  }

  turn(): Promise<void> | undefined {
    return this.politeness?.turn?.();
  }

  /** What made the page ask its server for something counts against the run's pace. */
  async paceAfterLoading(pulse: PageSnapshot): Promise<void> {
    if (pulse.answers?.length) await this.turn();
  }

  prove(what: string): void {
    this.sight.proven.add(this.named(what));
  }

  /**
   * Nothing has come, and the tab was hidden. That means something only if the same has worked hidden before.
   * Otherwise this waits until the tab is seen, and says that it is worth another try.
   */
  async doubts(hidden: boolean, what: string): Promise<boolean> {
    if (!hidden || this.sight.proven.has(this.named(what))) return false;
    await this.sight.get(this.tab, this.named(what));
    return true;
  }

  async refuseWall(): Promise<void> {
    const problem = await this.tab.ask('wall', this.request.url);
    if (problem) throw new VisitError({ problem, status: this.tab.navigation.status });
  }

  /** A tab follows a redirect before anyone can be asked. What robots.txt forbids is then at least not read. */
  private async refuseRedirect(): Promise<void> {
    const { tab, request, finalUrl } = this;
    const refusal =
      tab.isOwn && finalUrl !== request.url && isWebAddress(finalUrl) && (await this.politeness?.refusal(finalUrl));
    if (refusal) throw new VisitError({ problem: refusedRedirectProblem(finalUrl, refusal) });
  }

  async refuseStatus(): Promise<void> {
    const { problem, status = 0, retryAfter, date } = this.tab.navigation;
    if (!problem) return;
    if (WALL_STATUSES.has(status)) await this.refuseWall();
    throw new VisitError({ problem, status, retryAfter, date });
  }

  private named(what: string): string {
    return `${what} ${JSON.stringify(this.request.page)}`;
  }
}
