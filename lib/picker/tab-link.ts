import { type Browser, browser } from 'wxt/browser';
import { type FromPicker, PICKER_PORT, type ToPicker } from './protocol';

/** Chrome has no event for the access that a click on the toolbar icon gives, so a barred tab is tried again. */
const RETRY_MS = 700;

/** `barred`: Chrome does not let Gleaner into the page that the tab shows. */
export type TabState = 'loading' | 'linked' | 'barred';

export interface TabLink {
  tell(message: ToPicker): void;
  go(url: string): Promise<void>;
}

/** The panel's end of the picker. It puts the picker into each page that the tab goes to. */
export function linkToTab(
  tabId: number,
  hear: (message: FromPicker) => void,
  report: (state: TabState) => void,
): TabLink {
  let port: Browser.runtime.Port | undefined;
  let connecting = false;

  async function connect() {
    if (port || connecting) return;
    connecting = true;
    try {
      await browser.scripting.executeScript({ target: { tabId }, files: ['/picker.js'] });
      const opened = browser.tabs.connect(tabId, { name: PICKER_PORT, frameId: 0 });
      port = opened;
      opened.onMessage.addListener((message: FromPicker) => {
        if (message.kind === 'arrived') report('linked');
        hear(message);
      });
      opened.onDisconnect.addListener(() => {
        void browser.runtime.lastError;
        port = undefined;
        report('loading');
      });
    } catch {
      const tab = await browser.tabs.get(tabId).catch(() => undefined);
      report(tab?.status === 'loading' ? 'loading' : 'barred');
    } finally {
      connecting = false;
    }
  }

  browser.tabs.onUpdated.addListener((id) => id === tabId && connect());
  setInterval(connect, RETRY_MS);
  void connect();

  return {
    tell: (message) => port?.postMessage(message),
    async go(url) {
      await browser.tabs.update(tabId, { url });
    },
  };
}
