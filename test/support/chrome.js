import { launchChrome } from '../../cli/launch-chrome.js';

export const LOOPBACK_ONLY = '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

/** A browser that reaches nothing but this machine. Every name under .test leads here. */
export function launchTestChrome({ args = [], ...options } = {}) {
  return launchChrome({ ...options, args: [LOOPBACK_ONLY, '--no-proxy-server', ...args] });
}
