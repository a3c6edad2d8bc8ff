import type { LiveTab } from './live-tab';

const POLL_MS = 100;
/** A tab that has been activated becomes visible within this time, unless its window is covered or minimised. */
const ACTIVATION_TIMEOUT_MS = 700;

/** Makes a run's tabs visible, one at a time, for the pages that do not work in a hidden tab. */
export class TabVisibility {
  /** The keys of the features that have been seen to work in a hidden tab, such as one page type's paging. */
  readonly worksHidden = new Set<string>();
  private frontTab?: LiveTab;

  /** `onHiddenTab` gets the id of a tab that only the person can make visible, and undefined when that wait ends. */
  constructor(private readonly onHiddenTab: (tabId?: number) => void) {}

  /**
   * Returns when the tab is visible, or when another tab has shown that the feature works hidden.
   * The tab stays in front until its visit ends.
   */
  async waitUntilVisible(tab: LiveTab, feature?: string): Promise<void> {
    let activatedAt = Infinity;
    let hasAskedPerson = false;
    try {
      while (!(feature && this.worksHidden.has(feature)) && (await tab.snapshot()).isHidden) {
        if (!this.frontTab || this.frontTab.signal.aborted) this.frontTab = tab;
        if (this.frontTab === tab && activatedAt === Infinity) {
          activatedAt = tab.now();
          if (tab.isOwn) await tab.activate();
        }
        if (!hasAskedPerson && tab.now() - activatedAt > ACTIVATION_TIMEOUT_MS) {
          hasAskedPerson = true;
          this.onHiddenTab(tab.id);
        }
        await tab.sleep(POLL_MS);
      }
    } finally {
      if (hasAskedPerson) this.onHiddenTab();
    }
  }
}
