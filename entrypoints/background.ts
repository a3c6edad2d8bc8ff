import { browser } from 'wxt/browser';
import { defineBackground } from 'wxt/utils/define-background';
import { subscribeToRuns } from '../lib/data/store/subscribe-to-runs';
import { showBadge } from '../lib/runtime/background/badge';
import { addMenuEntry, greet, scrapeTab } from '../lib/runtime/background/launchers';
import { openNotification } from '../lib/runtime/background/notify';
import {
  continueAfterUpdate,
  continueIfOnline,
  keepWatch,
  noteChromeStart,
  recoverRuns,
} from '../lib/runtime/background/recover';
import { onPermissionAdded } from '../lib/runtime/background/run-requests';
import { keepSchedules, SCHEDULE_ALARM, startDueRuns } from '../lib/runtime/background/schedules';
import { serveMessages } from '../lib/runtime/background/serve-messages';

export default defineBackground(() => {
  const recovered = recoverRuns();
  serveMessages(recovered);
  browser.permissions.onAdded.addListener(() => recovered.then(onPermissionAdded));
  browser.alarms.onAlarm.addListener(({ name }) =>
    recovered.then(name === SCHEDULE_ALARM ? startDueRuns : continueIfOnline),
  );
  browser.notifications.onClicked.addListener(openNotification);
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

  subscribeToRuns((runs) => Promise.all([showBadge(runs), keepWatch(runs)]));
});
