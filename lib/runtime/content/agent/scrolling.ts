import { unclobbered } from '../../../page/dom/dom-clobbering';
import { flatTreeParent } from '../../../page/select/flat-view';
import type { ScrollTarget } from '../../rpc/agent-protocol';

/** Each step leaves this much of the last screen in sight. */
const KEPT_IN_SIGHT = 0.2;

const windowPane = () => document.scrollingElement ?? document.documentElement;

const boxOf = (element: Element) => unclobbered(element).getBoundingClientRect();
export const isRootScroller = (pane: Element) => pane === windowPane();

/** The element that scrolls when the wheel is turned over this one. */
export function scrollContainerOf(element: Element | undefined): Element {
  for (let at = element && flatTreeParent(element); at && at !== document.documentElement; at = flatTreeParent(at)) {
    // The body's overflow is the window's, unless the root has one of its own.
    if (at === document.body && getComputedStyle(document.documentElement).overflowY === 'visible') break;
    const { scrollHeight, clientHeight } = unclobbered(at);
    if (scrollHeight > clientHeight + 1 && /auto|scroll/.test(getComputedStyle(at).overflowY)) return at;
  }
  return windowPane();
}

/** Gives how far down the pane's content an element's top lies. */
export function offsetMeasurer(pane: Element): (element: Element) => number {
  const origin = (isRootScroller(pane) ? 0 : boxOf(pane).top) - unclobbered(pane).scrollTop;
  return (element) => Math.round(boxOf(element).top - origin);
}

/**
 * Never a jump to the bottom, which would pass a loader above a tall footer and the rows of a list that recycles them.
 * `last` is the last item that has been taken.
 */
export function scrollContainer(pane: Element, to: ScrollTarget, last?: Element): boolean {
  const scroller = unclobbered(pane);
  const { scrollTop: from, clientHeight: height } = scroller;
  const margin = KEPT_IN_SIGHT * height;
  const goal =
    typeof to === 'object'
      ? to.y - margin
      : to === 'top'
        ? 0
        : to === 'last' && last
          ? offsetMeasurer(pane)(last) - margin
          : from + height - margin;
  scroller.scrollTo({ top: goal, behavior: 'instant' });
  // A pane that is itself out of sight shows no loader.
  if (!isRootScroller(pane)) scroller.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const moved = Math.abs(scroller.scrollTop - from) >= 1;
  // Chrome sends the event with the next frame, and a hidden page has none. A list too short to scroll never gets one.
  if (document.hidden || !moved)
    (isRootScroller(pane) ? document : scroller).dispatchEvent(new Event('scroll', { bubbles: isRootScroller(pane) }));
  return moved;
}

/** A list that recycles its rows is far taller than the few that it has drawn. */
export function looksVirtualized(items: Element[]): boolean {
  const [first, last] = [items[0], items.at(-1)];
  const pane = scrollContainerOf(first);
  const holder = isRootScroller(pane) ? first && flatTreeParent(first) : pane;
  if (!first || !last || !holder) return false;
  const tops = items.map((item) => boxOf(item).top);
  const drawn = Math.max(...tops) - Math.min(...tops) + boxOf(last).height;
  const others = isRootScroller(pane)
    ? unclobbered(holder).childElementCount - items.length
    : unclobbered(pane).querySelectorAll('*').length -
      items.reduce((sum, item) => sum + unclobbered(item).querySelectorAll('*').length + 1, 0);
  return drawn > 0 && unclobbered(holder).scrollHeight > 2 * drawn + 200 && others < (isRootScroller(pane) ? 3 : 30);
}
