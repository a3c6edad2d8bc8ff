import { defineBrowserProvider } from '@vitest/browser';
import { launchTestChrome } from './chrome.js';

/** Runs the unit tests in Chrome, whose parser, selectors and IndexedDB are what the code relies on. */
export function chromeProvider() {
  let launched;
  return defineBrowserProvider({
    name: 'puppeteer',
    providerFactory: () => ({
      name: 'puppeteer',
      supportsParallelism: false,
      getCommandsContext: () => ({}),
      async openPage(_, url) {
        launched ??= launchTestChrome();
        await (await (await launched).newPage()).goto(url, { timeout: 0 });
      },
      close: async () => (await launched)?.close(),
    }),
  });
}
