import { liveQuery } from 'dexie';
import { browser } from 'wxt/browser';
import type { Run } from '../../core/model/records';
import { listRuns } from './runs';
import { withUnsavedPauses } from './unsaved-pause';

/** Tells `show` all runs, newest first, now and at every change. Gives the function that ends it. */
export function subscribeToRuns(show: (runs: Run[]) => void, fail?: (error: unknown) => void): () => void {
  let stored: Run[] | undefined;
  const update = async () => stored && show(await withUnsavedPauses(stored));
  const watch = liveQuery(listRuns).subscribe((runs) => {
    stored = runs;
    void update();
  }, fail);
  browser.storage.session.onChanged.addListener(update);
  return () => {
    watch.unsubscribe();
    browser.storage.session.onChanged.removeListener(update);
  };
}
