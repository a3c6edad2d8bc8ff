import puppeteer from 'puppeteer-core';
import { findChrome, NO_CHROME } from './find-chrome.js';

/**
 * Starts Chrome so that an extension can be installed through the driver; branded Chrome has no --load-extension.
 * @param {import('puppeteer-core').LaunchOptions} [options]
 */
export function launchChrome({ args = [], ...options } = {}) {
  const executablePath = findChrome();
  if (!executablePath) throw new Error(NO_CHROME);
  return puppeteer.launch({
    executablePath,
    pipe: true,
    enableExtensions: true,
    // Recording network traffic slows every fetch badly.
    networkEnabled: false,
    issuesEnabled: false,
    defaultViewport: null,
    ...options,
    // Chrome does not start as root with its sandbox on.
    args: [
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      '--disable-component-update',
      '--disable-quic',
      // Each new window would load the address bar's suggestions ahead, which doubles what it costs to open.
      '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
      ...args,
    ],
  });
}
