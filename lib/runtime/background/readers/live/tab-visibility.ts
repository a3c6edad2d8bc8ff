import { browser } from 'wxt/browser';
import { sleep } from '../../../../core/base/sleep';
import type { LiveTab } from './live-tab';

const LOOK_EVERY_MS = 100;
/** A tab that has been put in front of its window is seen within this time, if the window is. */
const SHOWN_WITHIN_MS = 700;

/** Gets a run's tabs seen, one at a time, for the pages that do not work hidden. */
export class TabVisibility {
  /** What is known to work in a hidden tab: a page type's drawing, or its paging. */
  readonly proven = new Set<string>();
  private onStage?: LiveTab;

  /** `waiting` hears of the tab that only the person can bring into sight, and then of none. */
  constructor(private readonly waiting: (tabId?: number) => void) {}

  /** Returns when the tab is seen, or when another has shown that `what` works without. The tab then stays in front. */
  async get(tab: LiveTab, what?: string): Promise<void> {
    let [askedAt, told] = [Infinity, false];
    try {
      while (!(what && this.proven.has(what)) && (await tab.snapshot()).hidden) {
        if (!this.onStage || this.onStage.signal.aborted) this.onStage = tab;
        if (this.onStage === tab && askedAt === Infinity) {
          askedAt = Date.now();
          if (tab.isOwn) await browser.tabs.update(tab.id, { active: true });
        }
        if (!told && Date.now() - askedAt > SHOWN_WITHIN_MS) {
          told = true;
          this.waiting(tab.id);
        }
        await sleep(LOOK_EVERY_MS, tab.signal);
      }
    } finally {
      if (told) this.waiting();
    }
  }
}
