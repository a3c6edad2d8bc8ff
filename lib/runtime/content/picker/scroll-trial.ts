import { unclobbered } from '../../../page/dom/dom-clobbering';
import { flatTreeParent, liveNodeOf } from '../../../page/select/flat-view';
import { itemKeyOf } from '../../../page/values/item-key';
import type { ScrollFinding } from '../../rpc/picker-protocol';
import { offsetMeasurer, scrollContainer, scrollContainerOf } from '../agent/scrolling';

/** The page is held at each of two places for this long, since many scroll handlers are debounced. */
const HOLD_MS = 220;
/** After this long without new items the trial reports none, but it goes on watching for a slow server. */
const VERDICT_MS = 1100;
const MAX_WATCH_MS = 8000;
const POLL_MS = 110;
/** A page may change its address a moment after it has added rows. */
const LATE_ADDRESS_MS = 100;
const MAX_KEYS = 200;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Scrolls once to the end of a list and back, to see whether that brings more items. `selectItems` gives the list's
 * present items in the flat view.
 */
export class ScrollTrial {
  finding: ScrollFinding = { state: 'trying' };
  /** Puts the page back. It is set only while the page is scrolled away. */
  private scrollBack?: () => void;
  private isOver = false;
  private readonly parent: Element | null;
  private readonly address = location.href;
  private readonly known: Set<number>;
  private readonly count: number;
  private readonly container: Element;
  private readonly lowestY: number;

  constructor(
    private readonly selectItems: () => Element[],
    private readonly onChange: () => void,
    signal: AbortSignal,
  ) {
    const items = this.filledItems();
    const last = liveNodeOf(selectItems().at(-1) as Element);
    this.parent = flatTreeParent(last);
    this.known = new Set(items.map(itemKeyOf));
    this.count = items.length;
    this.container = scrollContainerOf(last);
    this.lowestY = this.lowestYOf(items);
    signal.addEventListener('abort', () => this.interrupt());
    // What follows a click or a key is no result of scrolling.
    for (const type of ['pointerdown', 'keydown'])
      addEventListener(type, () => this.end(), { capture: true, once: true, signal });
    void this.run(last);
  }

  get isScrolledAway(): boolean {
    return !!this.scrollBack;
  }

  /** True if these items are the list that was tried, even by another selector. */
  covers(items: Element[]): boolean {
    const [parent, last] = [this.parent, liveNodeOf(items.at(-1) as Element)];
    return !!parent && (unclobbered(parent).contains(last) || unclobbered(last).contains(parent));
  }

  /** Gives the page back to the person at once. */
  interrupt(): void {
    if (!this.scrollBack) return;
    this.scrollBack();
    this.report({ state: 'interrupted' });
  }

  /** Stops watching, as when another trial takes over. */
  end(): void {
    this.isOver = true;
    this.interrupt();
    if (this.finding.state === 'trying') this.report({ state: 'none' });
  }

  private async run(last: Element): Promise<void> {
    const began = performance.now();
    const restore = saveScrollPositions(this.container);
    this.scrollBack = () => {
      this.scrollBack = undefined;
      restore();
    };
    // A loader above a tall footer is off screen at the very bottom, so the last item comes first.
    let hasMoved = scrollContainer(this.container, 'last-collected', last);
    await sleep(hasMoved ? HOLD_MS : 0);
    let added = this.addedItems();
    if (this.isScrolledAway && !added) {
      hasMoved = scrollContainer(this.container, { y: unclobbered(this.container).scrollHeight }) || hasMoved;
      await sleep(hasMoved ? HOLD_MS : 0);
      added = this.addedItems();
    }
    this.scrollBack?.();
    while (!added && !this.isOver && performance.now() - began < MAX_WATCH_MS) {
      const isDue = !hasMoved || performance.now() - began > VERDICT_MS;
      if (isDue && this.finding.state === 'trying') this.report({ state: 'none' });
      await sleep(isDue ? 3 * POLL_MS : POLL_MS);
      if (!this.isOver) added = this.addedItems();
    }
    if (!added) return;
    this.restoreAddress();
    this.report({ state: 'grows', added });
    await sleep(LATE_ADDRESS_MS);
    if (!this.isOver) this.restoreAddress();
  }

  /** Some lists put their page number in the address as they grow, and the recipe would then start there. */
  private restoreAddress(): void {
    if (location.href !== this.address) history.replaceState(history.state, '', this.address);
  }

  /** Returns the keys of the new items. Changed values alone, as in a ticker, are no new items. */
  private addedItems(): number[] | undefined {
    const items = this.filledItems();
    const added = items.filter((item) => !this.known.has(itemKeyOf(item)));
    const isFurther = () =>
      this.lowestYOf(added) > this.lowestY + unclobbered(liveNodeOf(added[0] as Element)).clientHeight / 2;
    const hasGrown = added.length > 0 && (items.length > this.count || (this.isScrolledAway && isFurther()));
    return hasGrown ? added.slice(0, MAX_KEYS).map(itemKeyOf) : undefined;
  }

  /** Placeholders are left out, since scrolling fills them. */
  private filledItems(): Element[] {
    return this.selectItems().filter((item) => item.textContent?.trim() || item.querySelector('img'));
  }

  private lowestYOf(items: Element[]): number {
    const yOf = offsetMeasurer(this.container);
    return items.reduce((lowest, item) => Math.max(lowest, yOf(liveNodeOf(item))), 0);
  }

  private report(finding: ScrollFinding): void {
    this.finding = finding;
    this.onChange();
  }
}

/** Returns a function that scrolls the container and all around it back to where they are. */
function saveScrollPositions(container: Element): () => void {
  const restorers: (() => void)[] = [];
  for (let at: Element | null = container; at; at = flatTreeParent(at)) {
    const box = unclobbered(at);
    const { scrollTop: top, scrollLeft: left } = box;
    restorers.push(() => box.scrollTo({ top, left, behavior: 'instant' }));
  }
  return () => {
    for (const restore of restorers) restore();
  };
}
