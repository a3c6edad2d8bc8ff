import type { ScrollTarget } from '../../../rpc/agent-protocol';
import type { ItemCollector } from './item-collector';
import type { LiveTab } from './live-tab';
import type { WaitOptions, WaitResult } from './waiter';

/** How long an idle list is given to react to each step of a scroll. */
const STEP_MS = 60;
const BOTTOM_MS = 400;
/** Scrolling gives up after this many screens without an item, since no footer is that tall. */
export const MAX_EMPTY_SCREENS = 40;

export type ItemWait = Omit<WaitOptions, 'condition'>;

interface ScrollContext {
  tab: LiveTab;
  collector: ItemCollector;
  waitForItems(options: ItemWait): Promise<WaitResult>;
}

/** The waits of one scroll: after each step, at the bottom, and back at the last item. */
export interface ScrollWaits {
  step: ItemWait;
  bottom: ItemWait;
  lastItem?: ItemWait;
}

const STEP: ItemWait = { quietMs: STEP_MS, ignoreTimers: true };
/** For a list that has all its items, as far as is known. */
export const WHOLE_LIST_WAITS: ScrollWaits = { step: STEP, bottom: STEP };
/** For a list that is likely to bring nothing more. */
export const BRIEF_WAITS: ScrollWaits = {
  step: { quietMs: STEP_MS, ignoreLongTimers: true },
  bottom: { quietMs: BOTTOM_MS, ignoreLongTimers: true },
};
export const patientWaits = (quietMs: number): ScrollWaits => ({
  step: STEP,
  bottom: { quietMs: BOTTOM_MS },
  lastItem: { quietMs },
});

/**
 * Scrolls to the last item, where most lists have their loader, and then a screen at a time to the bottom, until new
 * items come. `hasJumped` is true if it passed rows that it could not get back to.
 */
export async function scrollForItems(
  { tab, collector, waitForItems }: ScrollContext,
  waits: ScrollWaits,
  recoveryMs: number,
): Promise<WaitResult & { hasJumped: boolean }> {
  const overall = { sawLoading: false, wasHidden: false, hasJumped: false };
  let hasMoved: boolean | undefined;
  const scrollAndWait = async (to: ScrollTarget | undefined, wait: ItemWait) => {
    if (to) hasMoved = await tab.act('scrollList', to);
    const result = await waitForItems({ ...wait, allowRendering: true });
    overall.sawLoading ||= result.sawLoading;
    overall.wasHidden ||= result.wasHidden;
    return result;
  };

  let result = await scrollAndWait('last-collected', waits.step);
  for (let screens = 0; !result.isMet && (hasMoved || screens === 0) && screens < MAX_EMPTY_SCREENS; screens++)
    result = await scrollAndWait('next-screen', waits.step);
  if (!result.isMet) result = await scrollAndWait(undefined, waits.bottom);
  if (!result.isMet && waits.lastItem) result = await scrollAndWait({ y: collector.lastY }, waits.lastItem);
  // A virtualized list may have been scrolled past some rows, so it is taken back to the last collected one.
  if (result.isMet && collector.diff().isDisjoint) {
    const reachedY = tab.items[0]?.y ?? 0;
    result = await scrollAndWait({ y: collector.lastY }, { quietMs: recoveryMs });
    if (!result.isMet) result = await scrollAndWait({ y: reachedY }, { quietMs: recoveryMs });
    overall.hasJumped = collector.diff().isDisjoint;
  }
  return { ...result, ...overall };
}
