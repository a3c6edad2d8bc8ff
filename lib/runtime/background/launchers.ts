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

/** Handles the keyboard shortcut and the menu entry. Either grants access to the tab, as a click on the icon does. */
export function scrapeTab(_: unknown, tab?: Browser.tabs.Tab): void {
  if (tab?.id !== undefined && tab.id !== browser.tabs.TAB_ID_NONE) void openBuilder(tab.id);
}

/** The welcome page does not open in the command's headless Chrome. */
export async function welcomeAfterInstall(): Promise<void> {
  if (!navigator.userAgent.includes('Headless')) await openWelcome();
}
