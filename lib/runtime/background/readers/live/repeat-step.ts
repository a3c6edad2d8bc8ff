import type { Step } from '../../../../core/recipe/schema';
import type { LiveVisit } from './live-visit';

/** How long a page that is doing nothing is given to answer a click or a scroll. */
const QUIET_MS = { expected: 1500, possible: 300 };
/** A screen at a time passes every loader. Beyond the last match, no footer is this tall. */
const MOST_BARE_SCREENS = 40;

/** Does a step with `all` or `for`, until it has no more effect. */
export async function repeatStep(visit: LiveVisit, step: Step): Promise<void> {
  const { tab, waiter } = visit;
  const known = new Set<number>();
  /** Waits for the page's answer, and gives whether it holds new matches. */
  async function grew(quietMs: number, impatient = false): Promise<boolean> {
    const look = async () => {
      const { size } = known;
      for (const mark of step.for ? await tab.ask('marks', step.for) : []) known.add(mark);
      return known.size > size;
    };
    const { snapshot: pulse } = await waiter.until({ has: () => true, quietMs: 0, hasty: true });
    await visit.paceAfterLoading(pulse);
    if (await look()) return true;
    await waiter.until({ has: () => false, quietMs, impatient });
    return look();
  }
  const isEnough = async () => !!step.for && !!step.most && (await tab.ask('marks', step.for)).length >= step.most;

  await grew(0, true);
  if (step.do === 'scroll') {
    for (let bare = 0; bare < MOST_BARE_SCREENS && !(await isEnough()); bare++) {
      const moved = await tab.act('scrollBeside', step.for ?? ':scope');
      if (await grew(moved ? 0 : QUIET_MS.expected, moved)) bare = 0;
      else if (!moved) return;
    }
    return;
  }
  const retired: number[] = [];
  for (let button = await tab.ask('next', { step, retired }); button && !(await isEnough()); ) {
    await tab.act('pressNext', { step, retired });
    const goesOn = !!step.for && !step.once;
    if (!(await grew(goesOn ? QUIET_MS.expected : 0, !goesOn)) || !goesOn) {
      if (!step.all) return;
      retired.push(button.key);
    }
    button = await tab.ask('next', { step, retired });
    // It may be drawn, or enabled again, a moment after what it brought.
    if (!button) button = await grew(QUIET_MS.possible, true).then(() => tab.ask('next', { step, retired }));
  }
}
