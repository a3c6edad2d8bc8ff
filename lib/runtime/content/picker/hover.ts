import { builtIn } from '../../../page/dom/named-elements';
import type { Proposal } from '../../../page/propose/proposal';
import { realOf, type View } from '../../../page/select/flat-view';
import { locate, type Point, type Target } from './locate';
import type { Mark } from './outlines';
import type { Overlay } from './overlay';
import { stepAim } from './step-aim';
import { narrower, wider } from './widen';

/** Working out a proposal can take a tenth of a second, so it waits until the pointer slows. */
const PROPOSE_AFTER_MS = 50;
/** A target that the pointer rested on this long is kept while the person reaches for the panel's buttons. */
const RESTED_MS = 350;
/** The hand shakes this much in a click or a key press. */
const TREMOR_PX = 6;

/** What the pointer is aimed at, and what a click there would do. */
export class Hover {
  target?: Target;
  marks: Mark[] = [];
  private point?: Point;
  /** What lies under the pointer. It differs from the target after Wider. */
  private located?: Target;
  private rested?: { target: Target; point: Point };
  /** Where the last pick was made. Nothing is aimed at until the pointer leaves, so a double click picks once. */
  private spent?: Point;
  /** Where the next step by keyboard goes on from. */
  private stepped?: Element;
  private proposal?: Proposal;
  private timers: ReturnType<typeof setTimeout>[] = [];

  constructor(
    private readonly overlay: Overlay,
    private readonly view: () => View,
    private readonly propose: (target: Target) => Proposal,
    private readonly changed: () => void,
  ) {}

  moveTo(point: Point): void {
    const { host } = this.overlay;
    if (!host || (this.spent && Math.hypot(point.x - this.spent.x, point.y - this.spent.y) < TREMOR_PX)) return;
    this.spent = undefined;
    this.point = point;
    const located = locate(point, host, this.view());
    this.stepped = located instanceof Text ? (located.parentElement ?? undefined) : located;
    if (located === this.located) this.showTip();
    else {
      this.located = located;
      this.aimAt(located);
    }
  }

  /** Aims by keyboard. A first step begins in `item`. */
  step(way: 'next' | 'previous', item?: Node): void {
    const { document, shown } = this.view();
    const stepped = stepAim(document, this.stepped && shown(this.stepped), way, item);
    if (!stepped) return;
    this.spent = undefined;
    this.moveTo(stepped.point);
    this.stepped = stepped.element;
  }

  leave(): void {
    this.located = undefined;
    this.spent = undefined;
    this.point = this.rested?.point;
    this.aimAt(this.rested?.target);
  }

  resize(way: 'wider' | 'narrower'): void {
    const target = this.target && (way === 'wider' ? wider(this.target) : narrower(this.target, this.located));
    if (!target) return;
    this.aimAt(target);
    if (this.point) this.rested = { target, point: this.point };
  }

  /** The proposal for the target, after which nothing is aimed at. */
  spend(): { target: Target; proposal: Proposal } | undefined {
    const { target } = this;
    const proposal = target && this.proposalFor(target);
    if (!target || !proposal) return;
    if (proposal.edit || proposal.scripted || proposal.list !== undefined) {
      this.spent = this.point;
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
  reconsider(): void {
    if (!this.target) return;
    const shown = (target?: Target) =>
      target && builtIn(realOf(target)).isConnected ? this.view().shown(target) : undefined;
    [this.target, this.located, this.proposal] = [shown(this.target), shown(this.located), undefined];
    if (this.target) this.show(this.target);
    else this.clear();
  }

  private aimAt(target: Target | undefined): void {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    this.target = target;
    this.proposal = undefined;
    this.marks = target ? [{ look: 'pointed', nodes: [target] }] : [];
    this.showTip();
    this.changed();
    if (!target) return;
    const rest = () => {
      if (this.point) this.rested = { target, point: this.point };
    };
    this.timers = [setTimeout(() => this.show(target), PROPOSE_AFTER_MS), setTimeout(rest, RESTED_MS)];
  }

  private show(target: Target): void {
    const { effect, matches } = this.proposalFor(target);
    this.marks = [{ look: effect, nodes: matches.length ? matches : [target] }];
    this.showTip();
    this.changed();
  }

  private proposalFor(target: Target): Proposal {
    this.proposal ??= this.propose(this.view().shown(target) ?? target);
    return this.proposal;
  }

  private showTip(): void {
    const { proposal, point } = this;
    this.overlay.say(proposal && point && { look: proposal.effect, text: proposal.label, at: point });
  }
}
