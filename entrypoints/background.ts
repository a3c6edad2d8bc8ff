import { browser } from 'wxt/browser';
import { defineBackground } from 'wxt/utils/define-background';
import { watchRuns } from '../lib/store/watch-runs';
import { showBadge } from '../lib/worker/badge';
import { serveCommands } from '../lib/worker/commands';
import { openNotice } from '../lib/worker/notify';
import { continueAfterUpdate, continueIfOnline, keepWatch, noteChromeStart, recoverRuns } from '../lib/worker/recover';
import { keepSchedules, SCHEDULE_ALARM, startDueRuns } from '../lib/worker/schedules';
import { addMenuEntry, greet, scrapeTab } from '../lib/worker/ways-in';
import { onPermissionAdded } from '../lib/worker/wishes';

export default defineBackground(() => {
  const recovered = recoverRuns();
  serveCommands(recovered);
  browser.permissions.onAdded.addListener(() => recovered.then(onPermissionAdded));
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
