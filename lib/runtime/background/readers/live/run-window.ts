import { browser } from 'wxt/browser';

const SIZE = { width: 1100, height: 700 };
const NOTICE = '/reading.html';

/** The addresses of the first tabs of this worker's windows. */
const inUse = new Set<string>();

/** A run's small window. Its first tab says what it is, and names the run's sites for whoever must close it after a crash. */
export class RunWindow {
  private opened?: Promise<{ windowId: number; noticeId: number }>;
  private readonly tabs: number[] = [];
  private readonly free: number[] = [];
  private readonly waiting: ((tab: number) => void)[] = [];
  private readonly notice: string;
  private making = 0;

  constructor(
    private readonly run: number,
    private readonly origins: string[],
    private readonly mostTabs: number,
  ) {
    this.notice = `${browser.runtime.getURL(NOTICE)}?${crypto.randomUUID()}#${encodeURIComponent(JSON.stringify(origins))}`;
  }

  /** Lends a tab for some work. Tabs are made as they are needed, and used again. */
  async withTab<T>(work: (tabId: number) => Promise<T>): Promise<T> {
    const full = this.making >= this.mostTabs;
    const tab =
      this.free.pop() ?? (await (full ? new Promise<number>((lend) => this.waiting.push(lend)) : this.newTab()));
    try {
      return await work(tab);
    } finally {
      (this.waiting.shift() ?? ((id: number) => this.free.push(id)))(tab);
    }
  }

  async close(): Promise<void> {
    const opened = await this.opened?.catch(() => {});
    if (!opened) return;
    inUse.delete(this.notice);
    await browser.scripting.unregisterContentScripts({ ids: [scriptId(this.run)] }).catch(() => {});
    // Tab by tab, since the person may have moved one of their own into the window.
    await Promise.all([...this.tabs, opened.noticeId].map((id) => browser.tabs.remove(id).catch(() => {})));
  }

  private async newTab(): Promise<number> {
    const active = this.making++ === 0;
    this.opened ??= this.open();
    const { windowId } = await this.opened;
    // A tab that is made active takes the keyboard from the person. One that becomes so later does not.
    const id = (await browser.tabs.create({ windowId, url: 'about:blank', active: false })).id as number;
    this.tabs.push(id);
    await browser.tabs.update(id, { active, muted: true, autoDiscardable: false });
    return id;
  }

  private async open() {
    const script = {
      id: scriptId(this.run),
      js: ['own-tab.js'],
      matches: this.origins,
      allFrames: true,
      persistAcrossSessions: false,
    };
    await browser.scripting.registerContentScripts([{ ...script, world: 'MAIN', runAt: 'document_start' }]);
    inUse.add(this.notice);
    const window = await browser.windows.create({ url: this.notice, focused: false, ...SIZE });
    return { windowId: window?.id as number, noticeId: window?.tabs?.[0]?.id as number };
  }
}

const scriptId = (run: number) => `own tabs of run ${run}`;

/** Closes the windows that an earlier worker has left, or that Chrome has restored after a crash. */
export async function closeLeftWindows(): Promise<void> {
  const notice = browser.runtime.getURL(NOTICE);
  for (const { id, windowId, url = '' } of await browser.tabs.query({ url: `${notice}*` })) {
    if (inUse.has(url)) continue;
    const origins: string[] = JSON.parse(decodeURIComponent(new URL(url).hash.slice(1)) || '[]');
    const [onSites, muted] = await Promise.all([
      browser.tabs.query({ windowId, url: origins }),
      browser.tabs.query({ windowId, muted: true }),
    ]);
    const ids = new Set([...onSites, ...muted, { id }].map((tab) => tab.id as number));
    await browser.tabs.remove([...ids]).catch(() => {});
  }
}
