import { unclobbered } from '../../../page/dom/dom-clobbering';
import { liveNodeOf } from '../../../page/select/flat-view';
import type { TrialStop } from '../../rpc/agent-protocol';
import { hashItemText } from './item-tracker';
import { isRootScroller, offsetMeasurer, scrollContainer, scrollContainerOf } from './scrolling';

/** Scrolls a list's pane, to find out whether that brings new items. The caller waits at each stop. */
export class ScrollTrial {
  private readonly container: Element;
  private readonly start: { paneY: number; windowX: number; windowY: number };
  private readonly last?: Element;
  private readonly hashes: number[];
  private readonly lowestY: number;

  /** `findItems` returns the list's items as they are at that moment, in the flat view or the live document. */
  constructor(private readonly findItems: () => Element[]) {
    const items = findItems();
    this.container = scrollContainerOf(items.map(liveNodeOf).at(-1));
    this.start = { paneY: unclobbered(this.container).scrollTop, windowX: scrollX, windowY: scrollY };
    this.hashes = items.map(hashItemText);
    const offsets = this.offsetsOf(items);
    this.lowestY = highestOf(offsets);
    this.last = items.map(liveNodeOf)[offsets.lastIndexOf(this.lowestY)];
  }

  /** Returns true if the pane moved. */
  scrollTo(stop: TrialStop): boolean {
    const { scrollHeight, clientHeight } = unclobbered(this.container);
    const height = this.last ? unclobbered(this.last).getBoundingClientRect().height : 0;
    const y = stop === 'bottom' ? scrollHeight : this.lowestY + Math.max(0, height - clientHeight / 2);
    return scrollContainer(this.container, { y });
  }

  /** True if the list has grown, or has recycled its rows for later ones. Values that load late are no new items. */
  hasNewItems(): boolean {
    const items = this.findItems();
    const [before, now] = [new Set(this.hashes), new Set(items.map(hashItemText))];
    if (now.isSubsetOf(before)) return false;
    if (items.length > this.hashes.length && now.size > before.size) return true;
    return !now.has(this.hashes[0] as number) && highestOf(this.offsetsOf(items)) > this.lowestY;
  }

  /** Scrolls back to where the trial began. */
  restore(): void {
    const { paneY, windowX, windowY } = this.start;
    scrollContainer(this.container, 'top');
    if (!isRootScroller(this.container)) unclobbered(this.container).scrollTo({ top: paneY, behavior: 'instant' });
    window.scrollTo({ left: windowX, top: windowY, behavior: 'instant' });
  }

  private offsetsOf(items: Element[]): number[] {
    return items.map(liveNodeOf).map(offsetMeasurer(this.container));
  }
}

const highestOf = (numbers: number[]) => numbers.reduce((a, b) => Math.max(a, b), -Infinity);
