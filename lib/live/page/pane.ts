import { drawnParent } from '../../select/flat-view';
import type { Scroll } from '../protocol';

/** Each step leaves this much of the last screen in sight. */
const KEPT_IN_SIGHT = 0.2;

const windowPane = () => document.scrollingElement ?? document.documentElement;

/** The element that scrolls when the wheel is turned over this one. */
export function paneOf(element: Element | undefined): Element {
  for (let at = element && drawnParent(element); at && at !== document.documentElement; at = drawnParent(at)) {
    // The body's overflow is the window's, unless the root has one of its own.
    if (at === document.body && getComputedStyle(document.documentElement).overflowY === 'visible') break;
    if (at.scrollHeight > at.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(at).overflowY)) return at;
  }
  return windowPane();
}

/** Gives how far down the pane's content an element's top lies. */
export function measurer(pane: Element): (element: Element) => number {
  const origin = (pane === windowPane() ? 0 : pane.getBoundingClientRect().top) - pane.scrollTop;
  return (element) => Math.round(element.getBoundingClientRect().top - origin);
}

/**
 * Never a jump to the bottom, which would pass a loader above a tall footer and the rows of a list that recycles them.
 * `last` is the last item that has been taken.
 */
export function scrollPane(pane: Element, to: Scroll, last?: Element): boolean {
  const { scrollTop: from, clientHeight: height } = pane;
  const margin = KEPT_IN_SIGHT * height;
  const goal =
    typeof to === 'object'
      ? to.y - margin
      : to === 'top'
        ? 0
        : to === 'last' && last
          ? measurer(pane)(last) - margin
          : from + height - margin;
  pane.scrollTo({ top: goal, behavior: 'instant' });
  // A pane that is itself out of sight shows no loader.
  if (pane !== windowPane()) pane.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const moved = Math.abs(pane.scrollTop - from) >= 1;
  // Chrome sends the event with the next frame, and a hidden page has none. A list too short to scroll never gets one.
  if (document.hidden || !moved)
    (pane === windowPane() ? document : pane).dispatchEvent(new Event('scroll', { bubbles: pane === windowPane() }));
  return moved;
}
