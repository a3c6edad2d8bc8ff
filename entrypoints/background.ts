import { liveQuery } from 'dexie';
import { browser } from 'wxt/browser';
import { defineBackground } from 'wxt/utils/define-background';
import { fromOwnPages, worker } from '../lib/messages';
import { listRuns } from '../lib/store/runs';
import { refreshTable } from '../lib/store/table';
import { showBadge } from '../lib/worker/badge';
import { downloadRun } from '../lib/worker/download';
import { keepWatch, recoverRuns } from '../lib/worker/recover';
import { deleteRecipe, deleteRun, haltRun } from '../lib/worker/runner';
import { forgetWish, onPermissionAdded, wishForRun } from '../lib/worker/wishes';

export default defineBackground(() => {
  const recovered = recoverRuns();
  const command = <T, R>(handle: (data: T) => Promise<R>) =>
    fromOwnPages((data: T) => recovered.then(() => handle(data)));

  worker.onMessage('run', command(wishForRun));
  worker.onMessage('forgetWish', command(forgetWish));
  worker.onMessage(
    'pauseRun',
    command((id) => haltRun(id, 'paused')),
  );
  worker.onMessage(
    'stopRun',
    command((id) => haltRun(id, 'stopped')),
  );
  worker.onMessage('deleteRun', command(deleteRun));
  worker.onMessage('deleteRecipe', command(deleteRecipe));
  worker.onMessage('refreshRows', command(refreshTable));
  worker.onMessage('downloadRun', command(downloadRun));
  browser.permissions.onAdded.addListener(() => recovered.then(onPermissionAdded));

  // These events only have to start the worker.
  browser.alarms.onAlarm.addListener(() => {});
  browser.runtime.onStartup.addListener(() => {});

  liveQuery(listRuns).subscribe(async (runs) => {
    await showBadge(runs);
    await keepWatch(runs.some((run) => run.state === 'running'));
  });
});
