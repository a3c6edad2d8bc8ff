import type { ListEvidence, WayForward } from '../../../../core/model/list-evidence';
import { TRIAL_STOPS } from '../../../rpc/agent-protocol';
import { VisitError } from '../../../rpc/visit-error';
import type { LiveVisit } from './live-visit';
import type { WaitOptions } from './waiter';

/** How long an idle page is given to react: at a stop on the way, at the last one, and there if it has a loader. */
const QUIET_MS = { stop: 50, last: 200, loader: 1000 };
const TAB_QUIET_MS = 300;
/** A page that is never idle, such as one with a chat, must not make a trial slow. */
const MAX_WAIT_MS = 5000;
/** After so many trials have found nothing, a page type's other lists are taken to be like those. */
const MAX_FRUITLESS_TRIALS = 2;

/** False where the rest of a list is not wanted. */
export function mayTry({ request: { page, tab }, isAudited }: LiveVisit): boolean {
  return isAudited && !!page.lists?.length && !page.onlyThisPage && tab?.limits?.rows === undefined;
}

/** True if the evidence leaves room for more than the `size` items that the page shows. */
export function needsScrollTrial(visit: LiveVisit, { total, lastPage, forward }: ListEvidence, size: number): boolean {
  if (!mayTry(visit) || !size || total === size) return false;
  if (total && lastPage && lastPage > 1 && Math.ceil(total / size) === lastPage) return false;
  // A longer list than those tried may be the first to be cut short.
  const fruitless = visit.heuristics.unscrollableSizes.filter((each) => each >= size).length;
  return forward?.kind === 'loader' || fruitless < MAX_FRUITLESS_TRIALS;
}

/**
 * Scrolls the list once, and back. Returns whether new items came, or undefined if a failure has left that open.
 * `onItems` runs while they are shown.
 */
export async function tryScrolling(
  visit: LiveVisit,
  { forward }: ListEvidence,
  size: number,
  onItems?: () => Promise<void>,
): Promise<boolean | undefined> {
  const { tab } = visit;
  const hasLoader = forward?.kind === 'loader';
  let hasFound: boolean | undefined = false;
  let hasMoved = false;
  for (const stop of TRIAL_STOPS) {
    hasMoved = !!(await tab.act('scrollTrialTo', stop)) || hasMoved;
    const lastMs = hasLoader ? QUIET_MS.loader : hasMoved ? QUIET_MS.last : QUIET_MS.stop;
    const quietMs = stop === TRIAL_STOPS.at(-1) ? lastMs : QUIET_MS.stop;
    hasFound = await waitForTrialItems(visit, {
      quietMs,
      ignoreTimers: !hasMoved && !hasLoader,
      ignoreLongTimers: !hasLoader,
    });
    if (hasFound !== false) break;
  }
  if (hasFound) await onItems?.();
  if (hasFound === false) visit.heuristics.unscrollableSizes.push(size);
  await tab.act('endTrial');
  return hasFound;
}

/** Opens one other tab of the list, and then the first again. */
export async function tryOtherTab(visit: LiveVisit): Promise<WayForward | undefined> {
  const { tab, heuristics } = visit;
  if (!mayTry(visit) || heuristics.fruitlessTabTrials >= MAX_FRUITLESS_TRIALS) return;
  if (!(await tab.act('startTabTrial'))) return;
  await waitForTrialItems(visit, { quietMs: TAB_QUIET_MS, ignoreLongTimers: true });
  const way = await tab.act('endTrial');
  if (!way) heuristics.fruitlessTabTrials++;
  return way;
}

/** A request that fails in a trial may be for anything, so it does not fail the page. */
async function waitForTrialItems(
  visit: LiveVisit,
  options: Omit<WaitOptions, 'condition'>,
): Promise<boolean | undefined> {
  try {
    const { isMet, snapshot } = await visit.waiter.waitFor({
      ...options,
      condition: ({ trialFoundItems }) => !!trialFoundItems,
      allowRendering: true,
      maxMs: MAX_WAIT_MS,
    });
    await visit.paceAfterRequests(snapshot);
    return isMet || (visit.dataRequests.responsesIn(snapshot).some(({ body }) => body?.isError) ? undefined : false);
  } catch (error) {
    if (!(error instanceof VisitError)) throw error;
  }
}
