import { unclobbered } from '../../../page/dom/dom-clobbering';
import type { PickProposal } from '../../../page/propose/proposal';
import { type FlatView, liveNodeOf } from '../../../page/select/flat-view';
import { moveKeyboardCursor } from './keyboard-cursor';
import type { Highlight } from './outlines';
import type { Overlay } from './overlay';
import { type PickTarget, type Point, targetAt } from './pick-target';
import { narrowTarget, widenTarget } from './resize-target';

/** Working out a proposal can take a tenth of a second, so it waits until the pointer slows. */
const PROPOSE_AFTER_MS = 50;
/** A target that the pointer rested on this long is kept while the person reaches for the panel's buttons. */
const RESTED_MS = 350;
/** The hand shakes this much in a click or a key press. */
const TREMOR_PX = 6;

/** What the pointer is aimed at, and what a click there would do. */
export class Hover {
  target?: PickTarget;
  highlights: Highlight[] = [];
  private point?: Point;
  /** What lies under the pointer. It differs from the target after Wider. */
  private located?: PickTarget;
  private rested?: { target: PickTarget; point: Point };
  /** Where the last pick was made. Nothing is aimed at until the pointer leaves, so a double click picks once. */
  private lastPickPoint?: Point;
  /** Where the next step by keyboard goes on from. */
  private keyboardCursor?: Element;
  private proposal?: PickProposal;
  private timers: ReturnType<typeof setTimeout>[] = [];

  constructor(
    private readonly overlay: Overlay,
    private readonly view: () => FlatView,
    private readonly propose: (target: PickTarget) => PickProposal,
    private readonly changed: () => void,
  ) {}

  moveTo(point: Point): void {
    const { host } = this.overlay;
    if (
      !host ||
      (this.lastPickPoint && Math.hypot(point.x - this.lastPickPoint.x, point.y - this.lastPickPoint.y) < TREMOR_PX)
    )
      return;
    this.lastPickPoint = undefined;
    this.point = point;
    const located = targetAt(point, host, this.view());
    this.keyboardCursor = located instanceof Text ? (located.parentElement ?? undefined) : located;
    if (located === this.located) this.showTip();
    else {
      this.located = located;
      this.aimAt(located);
    }
  }

  /** Aims by keyboard. A first step begins in `item`. */
  step(way: 'next' | 'previous', item?: Node): void {
    const { document, toViewNode: shown } = this.view();
    const stepped = moveKeyboardCursor(document, this.keyboardCursor && shown(this.keyboardCursor), way, item);
    if (!stepped) return;
    this.lastPickPoint = undefined;
    this.moveTo(stepped.point);
    this.keyboardCursor = stepped.element;
  }

  leave(): void {
    this.located = undefined;
    this.lastPickPoint = undefined;
    this.point = this.rested?.point;
    this.aimAt(this.rested?.target);
  }

  resize(way: 'wider' | 'narrower'): void {
    const target =
      this.target && (way === 'wider' ? widenTarget(this.target) : narrowTarget(this.target, this.located));
    if (!target) return;
    this.aimAt(target);
    if (this.point) this.rested = { target, point: this.point };
  }

  /** The proposal for the target, after which nothing is aimed at. */
  consume(): { target: PickTarget; proposal: PickProposal } | undefined {
    const { target } = this;
    const proposal = target && this.proposalFor(target);
    if (!target || !proposal) return;
    if (proposal.edit || proposal.clickToResolve || proposal.list !== undefined) {
      this.lastPickPoint = this.point;
      this.clear();
    }
    return { target, proposal };
  }

  clear(): void {
    this.located = undefined;
    this.rested = undefined;
    this.aimAt(undefined);
  }

  /** The recipe or the page has changed, so the same target may mean something else. */
  refresh(): void {
    if (!this.target) return;
    const shown = (target?: PickTarget) =>
      target && unclobbered(liveNodeOf(target)).isConnected ? this.view().toViewNode(target) : undefined;
    [this.target, this.located, this.proposal] = [shown(this.target), shown(this.located), undefined];
    if (this.target) this.show(this.target);
    else this.clear();
  }

  private aimAt(target: PickTarget | undefined): void {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    this.target = target;
    this.proposal = undefined;
    this.highlights = target ? [{ look: 'pointed', nodes: [target] }] : [];
    this.showTip();
    this.changed();
    if (!target) return;
    const rest = () => {
      if (this.point) this.rested = { target, point: this.point };
    };
    this.timers = [setTimeout(() => this.show(target), PROPOSE_AFTER_MS), setTimeout(rest, RESTED_MS)];
  }

  private show(target: PickTarget): void {
    const { effect, matches } = this.proposalFor(target);
    this.highlights = [{ look: effect, nodes: matches.length ? matches : [target] }];
    this.showTip();
    this.changed();
  }

  private proposalFor(target: PickTarget): PickProposal {
    this.proposal ??= this.propose(this.view().toViewNode(target) ?? target);
    return this.proposal;
  }

  private showTip(): void {
    const { proposal, point } = this;
    this.overlay.showTooltip(proposal && point && { look: proposal.effect, text: proposal.label, at: point });
  }
}
