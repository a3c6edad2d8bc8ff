import { liveQuery } from 'dexie';
import { browser } from 'wxt/browser';
import type { Run } from '../../core/model/records';
import { listRuns } from './runs';
import { withUnsavedPauses } from './unsaved-pause';

/**
 * Calls `listener` with all runs, newest first, at once and on every change. Returns the function that unsubscribes.
 */
export function subscribeToRuns(listener: (runs: Run[]) => void, onError?: (error: unknown) => void): () => void {
  let stored: Run[] | undefined;
  const update = async () => stored && listener(await withUnsavedPauses(stored));
  const subscription = liveQuery(listRuns).subscribe((runs) => {
    stored = runs;
    void update();
  }, onError);
  browser.storage.session.onChanged.addListener(update);
  return () => {
    subscription.unsubscribe();
    browser.storage.session.onChanged.removeListener(update);
  };
}
