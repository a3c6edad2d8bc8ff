import { type Browser, browser } from 'wxt/browser';
import { openBuilder, openWelcome } from '../rpc/screens';

export function addMenuEntry(): void {
  browser.contextMenus.removeAll(() =>
    browser.contextMenus.create({
      id: 'scrape',
      title: 'Scrape this page',
      contexts: ['page', 'frame', 'selection', 'link', 'image'],
      documentUrlPatterns: [
        '*://*/*',
        browser.runtime.getURL('/welcome.html'),
        browser.runtime.getURL('/practice.html'),
      ],
    }),
  );
}

/** For the shortcut and the menu entry. Either gives access to the tab, as the icon does. */
export function scrapeTab(_: unknown, tab?: Browser.tabs.Tab): void {
  if (tab?.id !== undefined && tab.id !== browser.tabs.TAB_ID_NONE) void openBuilder(tab.id);
}

/** The command's Chrome has nobody to greet. */
export async function greet(): Promise<void> {
  if (!navigator.userAgent.includes('Headless')) await openWelcome();
}
