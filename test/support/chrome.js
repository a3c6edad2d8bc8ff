import { launchChrome } from '../../cli/launch-chrome.js';

export const LOOPBACK_ONLY = '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

/** Drivers pass these, and a hidden tab then works as it does for nobody else. */
const THROTTLING_OFF = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
];

/** Chrome's own animations, and the processes that it starts ahead, only cost the tests time. */
const FRUGAL = ['--animation-duration-scale=0', '--disable-features=SpareRendererForSitePerProcess'];

/** A browser that reaches nothing but this machine. Every name under .test leads here. */
export function launchTestChrome({ args = [], ...options } = {}) {
  return launchChrome({
    ignoreDefaultArgs: THROTTLING_OFF,
    ...options,
    args: [LOOPBACK_ONLY, '--no-proxy-server', ...FRUGAL, ...args],
  });
}
