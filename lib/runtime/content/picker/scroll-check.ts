import { unclobbered } from '../../../page/dom/dom-clobbering';
import { flatTreeParent, liveNodeOf } from '../../../page/select/flat-view';
import { itemKeyOf } from '../../../page/values/item-key';
import { TRIAL_STOPS } from '../../rpc/agent-protocol';
import type { ScrollFinding } from '../../rpc/picker-protocol';
import { ScrollTrial } from '../agent/scroll-trial';

/** The page is held at each stop for this long, since many scroll handlers are debounced. */
const HOLD_MS = 250;
/** After this long without new items the check reports none, but it goes on watching for a slow server. */
const VERDICT_MS = 1100;
const MAX_WATCH_MS = 8000;
const POLL_MS = 110;
/** A page may change its address a moment after it has added rows. */
const LATE_ADDRESS_MS = 100;
const MAX_KEYS = 200;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs a trial scroll in the person's own tab. The page is away only briefly, and its rows are awaited afterwards. */
export class ScrollCheck {
  finding: ScrollFinding = { state: 'trying' };
  isScrolledAway = true;
  private isOver = false;
  private readonly trial: ScrollTrial;
  private readonly parent: Element | null;
  private readonly began = performance.now();
  private readonly address = location.href;
  private readonly known: number[];

  /** `findItems` returns the list's present items in the flat view. */
  constructor(
    private readonly findItems: () => Element[],
    private readonly onChange: () => void,
    signal: AbortSignal,
  ) {
    const items = findItems();
    this.trial = new ScrollTrial(findItems);
    this.parent = flatTreeParent(liveNodeOf(items.at(-1) as Element));
    this.known = items.map(itemKeyOf);
    signal.addEventListener('abort', () => this.end());
    // What follows a click or a key is no result of scrolling.
    for (const type of ['pointerdown', 'keydown'])
      addEventListener(type, () => this.end(), { capture: true, once: true, signal });
    void this.run();
  }

  /** True if these items are the list that was tried, even by another selector. */
  covers(items: Element[]): boolean {
    const { parent } = this;
    const holds = (item: Element) =>
      !!parent && (unclobbered(parent).contains(item) || unclobbered(item).contains(parent));
    return items.some((item) => holds(liveNodeOf(item)));
  }

  /** Looks for new items. A caller that is about to read the page does this first, so that it knows where they came from. */
  update(): void {
    const added = this.finding.state === 'grows' ? undefined : this.addedItems();
    if (added) void this.reportGrowth(added);
  }

  /** Gives the page back to the person at once. */
  interrupt(): void {
    if (!this.isScrolledAway) return;
    this.scrollBack();
    this.report({ state: 'interrupted' });
  }

  /** Stops watching, as when another check takes over. */
  end(): void {
    this.isOver = true;
    this.interrupt();
    if (this.finding.state === 'trying') this.report({ state: 'none' });
  }

  private async run(): Promise<void> {
    const { began } = this;
    let hasMoved = false;
    let added: number[] | undefined;
    for (const stop of TRIAL_STOPS) {
      if (added || !this.isScrolledAway || !this.trial.scrollTo(stop)) continue;
      hasMoved = true;
      await sleep(HOLD_MS);
      added = this.addedItems();
    }
    this.scrollBack();
    if (added) return this.reportGrowth(added);
    while (this.finding.state !== 'grows' && !this.isOver && performance.now() - began < MAX_WATCH_MS) {
      const isDue = !hasMoved || performance.now() - began > VERDICT_MS;
      if (isDue && this.finding.state === 'trying') this.report({ state: 'none' });
      await sleep(isDue ? 3 * POLL_MS : POLL_MS);
      this.update();
    }
  }

  private async reportGrowth(added: number[]): Promise<void> {
    this.restoreAddress();
    this.report({ state: 'grows', added, itemsBefore: this.known.length });
    await sleep(LATE_ADDRESS_MS);
    this.restoreAddress();
  }

  private scrollBack(): void {
    if (this.isScrolledAway) this.trial.restore();
    this.isScrolledAway = false;
  }

  /** Some lists put their page number in the address as they grow, and the recipe would then start there. */
  private restoreAddress(): void {
    if (!this.isOver && location.href !== this.address) history.replaceState(history.state, '', this.address);
  }

  /** Returns the keys of the new items, if there are any. */
  private addedItems(): number[] | undefined {
    if (this.isOver || performance.now() - this.began > MAX_WATCH_MS || !this.trial.hasNewItems()) return;
    const known = new Set(this.known);
    return this.findItems()
      .map(itemKeyOf)
      .filter((key) => !known.has(key))
      .slice(0, MAX_KEYS);
  }

  private report(finding: ScrollFinding): void {
    this.finding = finding;
    this.onChange();
  }
}
