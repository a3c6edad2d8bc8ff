import type { Destination, Run, Watch } from '../../core/model/records';
import { hasGaps, hasValues, lostPages } from '../../core/model/verdict';
import { isUnderWay } from '../store/runs';
import { runsKnownTo } from './baseline';

/** A run that lost a larger share of its pages is broken. */
const MOST_LOST = 0.1;

/** Some sites always lose a page, so the grades between whole and empty matter too. */
function gradeOf(run: Run): number {
  if (!hasValues(run)) return 0;
  if (run.state !== 'finished' || run.byHand) return 1;
  if (!hasGaps(run)) return 4;
  const isBroken = run.alerts?.length || lostPages(run) + run.progress.empty > MOST_LOST * run.progress.read;
  return isBroken ? 2 : 3;
}

/** Of runs that are newest first, those that are better than every later one. */
function unsurpassed(runs: Run[]): Run[] {
  let best = -1;
  return runs.filter((run) => {
    const grade = gradeOf(run);
    if (grade <= best) return false;
    best = grade;
    return true;
  });
}

export const destinationsOf = ({ folder, webhook }: Watch): Destination[] => [
  ...(folder === undefined ? [] : ['folder' as const]),
  ...(webhook ? ['webhook' as const] : []),
];

/**
 * Of a recipe's runs, newest first, those that "Delete older runs" removes. A run stays until a later one is as good,
 * and for as long as a destination's next changes are counted from it.
 */
export function expiredRuns(runs: Run[], watch: Watch): Run[] {
  const ended = runs.filter((run) => !run.trial && !isUnderWay(run));
  const finished = ended.filter(({ state }) => state === 'finished');
  const baselines = watch.only ? destinationsOf(watch).map((to) => runsKnownTo(to, finished)) : [];
  const needed = new Set([ended, ...baselines].flatMap(unsurpassed));
  return ended.slice(watch.keep ?? Infinity).filter((run) => !needed.has(run) && !run.owed);
}
