import type { Replay, ReplayAnswer } from '../../../rpc/agent-protocol';
import type { AgentConnection, LiveBrowser } from './tab-driver';

interface IdleTab {
  origin: string;
  agent?: Promise<AgentConnection | undefined>;
  replays: Set<Promise<unknown>>;
  lent: AbortController;
}

/** The run's tabs that still show a page which has been read. Any number of requests can be sent from one at a time. */
export class IdleTabs {
  private readonly tabs = new Map<number, IdleTab>();

  constructor(private readonly browser: LiveBrowser) {}

  add(tabId: number, url: string): void {
    this.tabs.set(tabId, { origin: new URL(url).origin, replays: new Set(), lent: new AbortController() });
  }

  /** Resolves when the tab's requests have ended, so that it can load another page. */
  async remove(tabId: number): Promise<void> {
    const tab = this.tabs.get(tabId);
    if (!tab) return;
    this.tabs.delete(tabId);
    await Promise.allSettled(tab.replays);
    (await tab.agent)?.close();
    tab.lent.abort();
  }

  async close(): Promise<void> {
    await Promise.all([...this.tabs.keys()].map((tabId) => this.remove(tabId)));
  }

  has(pageUrl: string): boolean {
    return !!this.find(pageUrl);
  }

  /** Sends a request from a tab with this page's origin. Returns undefined if there is none, or its page has gone. */
  async replay(pageUrl: string, replay: Replay): Promise<ReplayAnswer | undefined> {
    const [tabId, tab] = this.find(pageUrl) ?? [];
    if (tabId === undefined || !tab) return;
    tab.agent ??= this.browser.driveTab(tabId, tab.lent.signal).connectAgent(0);
    const answer = tab.agent.then((agent) => agent?.call('replay', replay)).catch(() => undefined);
    tab.replays.add(answer);
    return answer.finally(() => tab.replays.delete(answer));
  }

  /** The pool lends the latest tab first, so the earliest stays idle longest. */
  private find(pageUrl: string) {
    const { origin } = new URL(pageUrl);
    return this.tabs.entries().find(([, tab]) => tab.origin === origin);
  }
}
