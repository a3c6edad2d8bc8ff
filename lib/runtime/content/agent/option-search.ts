import { flatTreeParent } from '../../../page/select/flat-view';
import type { StepFailure } from '../../rpc/agent-protocol';
import { dispatchClick, isDisabled, pressKey } from './controls';
import { optionLabel, shownOptionsOf } from './drop-down';

/** How long a drop-down is given to open, before the next way is tried. */
const OPEN_MS = 500;
/** A virtual list draws its options within this time of a scroll. */
const DRAW_MS = 60;
const MAX_SCROLLER_DEPTH = 5;

/** A field that opens on focus ignores a click in a window that has none, and opens on a key. */
const WAYS_TO_OPEN = [dispatchClick, (dropDown: Element) => pressKey(dropDown, 'ArrowDown')];

/** Opens a custom drop-down and goes through its options, by one move for each call. */
export class OptionSearch {
  private readonly labels = new Set<string>();
  private openings = 0;
  private waitsUntil = 0;
  private hasRewound = false;

  constructor(readonly dropDown: Element) {}

  choose(label: string, click: (option: Element) => void): StepFailure | undefined {
    const option = shownOptionsOf(this.dropDown).find((each) => optionLabel(each) === label);
    if (!option) return this.advance() ?? 'no-option';
    return isDisabled(option) ? 'disabled' : void click(option);
  }

  list(): string[] | StepFailure {
    return this.advance() ?? [...this.labels];
  }

  /** Returns undefined once every option has been seen. */
  private advance(): StepFailure | undefined {
    const now = performance.now();
    const options = shownOptionsOf(this.dropDown);
    if (!options.length) {
      if (isDisabled(this.dropDown)) return 'disabled';
      if (now < this.waitsUntil || this.dropDown.getAttribute('aria-expanded') === 'true') return 'no-option';
      WAYS_TO_OPEN[this.openings++ % WAYS_TO_OPEN.length]?.(this.dropDown);
      this.waitsUntil = now + OPEN_MS;
      return 'no-option';
    }
    if (this.hasRewound && now < this.waitsUntil) return 'searching';
    if (this.hasRewound) for (const option of options) if (!isDisabled(option)) this.labels.add(optionLabel(option));
    // A list opens at its chosen option.
    const hasMoved = scrollOptions(options[0] as Element, this.hasRewound);
    if (this.hasRewound && !hasMoved) return;
    this.hasRewound = true;
    this.waitsUntil = now + DRAW_MS;
    return 'searching';
  }
}

/** Scrolls on by a screen, or to the top. A virtual list may hide its overflow and still follow its scroll position. */
function scrollOptions(option: Element, isForward: boolean): boolean {
  let box = flatTreeParent(option);
  for (let depth = 0; box && box !== document.body && depth < MAX_SCROLLER_DEPTH; depth++, box = flatTreeParent(box)) {
    const { scrollTop, scrollHeight, clientHeight } = box;
    if (scrollHeight <= clientHeight + 1 || getComputedStyle(box).overflowY === 'visible') continue;
    box.scrollTo({ top: isForward ? scrollTop + clientHeight : 0, behavior: 'instant' });
    // Chrome sends `scroll` with the next frame, which a hidden page never gets.
    box.dispatchEvent(new Event('scroll'));
    return Math.abs(box.scrollTop - scrollTop) >= 1;
  }
  return false;
}
