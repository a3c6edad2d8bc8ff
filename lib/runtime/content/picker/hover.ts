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
/** The pointer may move this far by accident during a click or a key press. */
const JITTER_PX = 6;

/** Tracks what the pointer is aimed at, and shows what a click there would do. */
export class Hover {
  target?: PickTarget;
  highlights: Highlight[] = [];
  private point?: Point;
  /** What lies under the pointer. It differs from the target after Wider. */
  private located?: PickTarget;
  private rested?: { target: PickTarget; point: Point };
  /** Where the last pick was made. Nothing is aimed at until the pointer leaves, so a double click picks once. */
  private lastPickPoint?: Point;
  /** The element that the next keyboard move starts from. */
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
      (this.lastPickPoint && Math.hypot(point.x - this.lastPickPoint.x, point.y - this.lastPickPoint.y) < JITTER_PX)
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

  /** Moves the aim by keyboard. The first move starts in `item`. */
  step(direction: 'next' | 'previous', item?: Node): void {
    const { document, toViewNode: shown } = this.view();
    const stepped = moveKeyboardCursor(document, this.keyboardCursor && shown(this.keyboardCursor), direction, item);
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

  resize(direction: 'wider' | 'narrower'): void {
    const target =
      this.target && (direction === 'wider' ? widenTarget(this.target) : narrowTarget(this.target, this.located));
    if (!target) return;
    this.aimAt(target);
    if (this.point) this.rested = { target, point: this.point };
  }

  /** Returns the target with its proposal. If that changes something, the aim is cleared. */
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

  /** Works out the proposal again, after the recipe or the page has changed. */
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
    this.highlights = target ? [{ style: 'pointed', nodes: [target] }] : [];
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
    this.highlights = [{ style: effect, nodes: matches.length ? matches : [target] }];
    this.showTip();
    this.changed();
  }

  private proposalFor(target: PickTarget): PickProposal {
    this.proposal ??= this.propose(this.view().toViewNode(target) ?? target);
    return this.proposal;
  }

  private showTip(): void {
    const { proposal, point } = this;
    this.overlay.showTooltip(proposal && point && { style: proposal.effect, text: proposal.label, at: point });
  }
}
