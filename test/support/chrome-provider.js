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
        // A page runs slower with a debugger attached.
        launched ??= launchTestChrome({ targetFilter: (each) => each.type() === 'browser', waitForInitialPage: false });
        const session = await (await launched).target().createCDPSession();
        // An incognito context keeps IndexedDB in memory.
        const { browserContextId } = await session.send('Target.createBrowserContext');
        await session.send('Target.createTarget', { url, browserContextId });
      },
      close: async () => (await launched)?.close(),
    }),
  });
}
