import { browser } from 'wxt/browser';
import { background } from './messages';

// Chrome stops the service worker after 30 s without an event or an API call, and may stop it at any other time.
// These three measures keep it running during a run, or start it again. None is active while Gleaner is idle.

const HEARTBEAT_MS = 20_000;
const WAKE_EVERY_MS = 2000;
const WATCHDOG_ALARM = 'watch';

/** Resets the idle timer until the work ends, since a slow pace waits longer than 30 s between requests. */
export async function withKeepAlive<T>(work: () => Promise<T>): Promise<T> {
  const heartbeat = setInterval(() => browser.runtime.getPlatformInfo(), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
  }
}

/** Runs in the offscreen document, which outlives a stopped service worker. A message starts that again. */
export function keepWakingBackground(): void {
  setInterval(() => background.sendMessage('wake').catch(() => {}), WAKE_EVERY_MS);
}

let isWatchdogOn: boolean | undefined;

/** The alarm starts the service worker within 30 s even if the offscreen document is gone too. */
export async function setWatchdogAlarm(on: boolean): Promise<void> {
  if (isWatchdogOn === on) return;
  isWatchdogOn = on;
  await (on ? browser.alarms.create(WATCHDOG_ALARM, { periodInMinutes: 0.5 }) : browser.alarms.clear(WATCHDOG_ALARM));
}
