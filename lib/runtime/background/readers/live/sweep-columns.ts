import { visitError } from '../../../rpc/visit-error';
import type { LiveVisit } from './live-visit';

const POLL_MS = 16;

/** Has a grid draw the columns that are out of view, so that the next extraction gets its rows whole. */
export async function sweepColumns(visit: LiveVisit, ids: number[] = []): Promise<void> {
  const { tab, waiter, heuristics } = visit;
  if (!tab.hasUndrawnColumns) return;
  for (;;) {
    const state = await tab.act('sweepColumns', ids);
    if (state === 'done') return;
    if (state !== 'sweeping') throw visitError('tab', 'The grid did not draw all its columns');
    await tab.sleep(POLL_MS);
    const snapshot = await tab.snapshot();
    const isLoading = snapshot.pendingRequests?.some((path) => !heuristics.ignoredRequests.has(path));
    const mustWait = isLoading || (snapshot.isHidden && !snapshot.emulatesFrames);
    await visit.paceAfterRequests(mustWait ? await waiter.settle({ allowRendering: true }) : snapshot);
  }
}
