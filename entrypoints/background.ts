import { browser } from 'wxt/browser';
import { defineBackground } from 'wxt/utils/define-background';
import { closeLeftWindows } from '../lib/live/own-window';
import { fromOwnPages, worker } from '../lib/messages';
import { hearWorker } from '../lib/remote/remote-reader';
import { runErrand } from '../lib/remote/run-errand';
import { watchRuns } from '../lib/store/watch-runs';
import { refreshCompared } from '../lib/worker/after-run';
import { showBadge } from '../lib/worker/badge';
import { addPage } from '../lib/worker/by-hand';
import { downloadRun } from '../lib/worker/download';
import { look } from '../lib/worker/look';
import { openNotice } from '../lib/worker/notify';
import { continueAfterUpdate, continueIfOnline, keepWatch, noteChromeStart, recoverRuns } from '../lib/worker/recover';
import { refreshRows } from '../lib/worker/refresh';
import { deleteRecipe, deleteRun, haltRun, whenIdle } from '../lib/worker/runner';
import { keepSchedules, SCHEDULE_ALARM, startDueRuns } from '../lib/worker/schedules';
import { addMenuEntry, greet, scrapeTab } from '../lib/worker/ways-in';
import { forgetWish, onPermissionAdded, wishForRun } from '../lib/worker/wishes';

export default defineBackground(() => {
  const recovered = recoverRuns();
  const command = <T, R>(handle: (data: T) => Promise<R>) =>
    fromOwnPages((data: T) => recovered.then(() => handle(data)));

  worker.onMessage('run', command(wishForRun));
  worker.onMessage('look', command(look));
  worker.onMessage('addPage', command(addPage));
  worker.onMessage('closeLeftWindows', command(closeLeftWindows));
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
  worker.onMessage(
    'refreshRows',
    command((id) => whenIdle(id).then(() => refreshRows(id))),
  );
  worker.onMessage(
    'refreshCompared',
    command(({ id, baseId }) => refreshCompared(id, baseId)),
  );
  worker.onMessage('hearWorker', command(hearWorker));
  worker.onMessage('runErrand', command(runErrand));
  worker.onMessage('downloadRun', command(downloadRun));
  browser.permissions.onAdded.addListener(() => recovered.then(onPermissionAdded));

  worker.onMessage('wake', () => {});
  browser.alarms.onAlarm.addListener(({ name }) =>
    recovered.then(name === SCHEDULE_ALARM ? startDueRuns : continueIfOnline),
  );
  browser.notifications.onClicked.addListener(openNotice);
  browser.commands.onCommand.addListener(scrapeTab);
  browser.contextMenus.onClicked.addListener(scrapeTab);
  keepSchedules();
  browser.runtime.onStartup.addListener(() => recovered.then(noteChromeStart));
  browser.runtime.onInstalled.addListener(({ reason }) => {
    addMenuEntry();
    if (reason === 'install') void greet();
    // At a start of Chrome both events come, in no promised order.
    if (reason === 'update') setTimeout(() => recovered.then(continueAfterUpdate), 1000);
  });

  watchRuns((runs) => Promise.all([showBadge(runs), keepWatch(runs)]));
});
