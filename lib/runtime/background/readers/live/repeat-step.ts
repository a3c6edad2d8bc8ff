import type { Step } from '../../../../core/recipe/schema';
import type { LiveVisit } from './live-visit';
import { MAX_EMPTY_SCREENS } from './scroll-list';
import type { WaitOptions } from './waiter';

/** How long an idle page is given to react to a click or a scroll. */
const REACTION_MS = 1500;
/** A button can be rendered, or enabled again, a moment after the content that it loaded. */
const LATE_BUTTON_MS = 300;

const NO_WAIT = { quietMs: 0, ignoreTimers: true };

/** Repeats a click or scroll step that has `all` or `for`, until it has no more effect. */
export async function repeatStep(visit: LiveVisit, step: Step): Promise<void> {
  const matches = new MatchWatcher(visit, step);
  await matches.waitForMore(NO_WAIT);
  await (step.do === 'scroll' ? repeatScroll : repeatClick)(visit, step, matches);
}

async function repeatScroll({ tab }: LiveVisit, step: Step, matches: MatchWatcher): Promise<void> {
  for (let emptyScreens = 0; emptyScreens < MAX_EMPTY_SCREENS && !(await matches.hasEnough()); emptyScreens++) {
    const hasMoved = await tab.act('scrollMatches', step.for ?? ':scope');
    if (await matches.waitForMore(hasMoved ? NO_WAIT : { quietMs: REACTION_MS })) emptyScreens = 0;
    else if (!hasMoved) return;
  }
}

async function repeatClick({ tab }: LiveVisit, step: Step, matches: MatchWatcher): Promise<void> {
  const query = { step, exhausted: [] as number[] };
  const clicksAgain = !!step.for && !step.once;
  let button = await tab.query('findButton', query);
  while (button && !(await matches.hasEnough())) {
    await tab.act('clickButton', query);
    const hasGrown = await matches.waitForMore(clicksAgain ? { quietMs: REACTION_MS } : NO_WAIT);
    if (!hasGrown || !clicksAgain) {
      if (!step.all) return;
      query.exhausted.push(button.key);
    }
    button = await tab.query('findButton', query);
    if (button) continue;
    await matches.waitForMore({ quietMs: LATE_BUTTON_MS, ignoreTimers: true });
    button = await tab.query('findButton', query);
  }
}

/** Follows the matches of a step's `for` selector, which are what the step is repeated to load. */
class MatchWatcher {
  private readonly known = new Set<number>();

  constructor(
    private readonly visit: LiveVisit,
    private readonly step: Step,
  ) {}

  /** Waits for the page's reaction to an action. Returns true if there are new matches. */
  async waitForMore(options: Pick<WaitOptions, 'quietMs' | 'ignoreTimers'>): Promise<boolean> {
    const { waiter } = this.visit;
    await this.visit.paceAfterRequests(await waiter.settle({ allowRendering: true }));
    if (await this.hasGrown()) return true;
    await waiter.waitFor({ ...options, condition: () => false });
    return this.hasGrown();
  }

  async hasEnough(): Promise<boolean> {
    const { most } = this.step;
    return !!most && (await this.hashes()).length >= most;
  }

  private async hasGrown(): Promise<boolean> {
    const { size } = this.known;
    for (const hash of await this.hashes()) this.known.add(hash);
    return this.known.size > size;
  }

  private async hashes(): Promise<number[]> {
    return this.step.for ? this.visit.tab.query('hashMatches', this.step.for) : [];
  }
}
