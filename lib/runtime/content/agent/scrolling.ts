import { unclobbered } from '../../../page/dom/dom-clobbering';
import { GRID } from '../../../page/select/aria-grid';
import { flatTreeParent } from '../../../page/select/flat-view';
import type { ScrollTarget } from '../../rpc/agent-protocol';

/** Each scroll keeps this share of the previous screen visible. */
const SCREEN_OVERLAP = 0.2;

/** A loader must leave its observer's margin before it can be triggered again. */
const SCREENS_AWAY = 3;

/** A box that clips less than this only hides a scrollbar. */
const MIN_CLIPPED_PX = 30;

const rootScroller = () => document.scrollingElement ?? document.documentElement;

/** A row with `display: contents` has no box of its own, so its first cell's stands for it. */
function boxOf(element: Element): DOMRect {
  const box = unclobbered(element).getBoundingClientRect();
  const child = box.height ? null : unclobbered(element).firstElementChild;
  return child && getComputedStyle(element).display === 'contents' ? boxOf(child) : box;
}

export const isRootScroller = (container: Element) => container === rootScroller();

/** Returns the element that scrolls when the wheel is turned over this one. */
export function scrollContainerOf(element: Element | undefined): Element {
  // A grid that draws its own scrollbars hides its overflow, and still follows its scroll position.
  let clipping: Element | undefined;
  for (let at = element && flatTreeParent(element); at && at !== document.documentElement; at = flatTreeParent(at)) {
    // The body's overflow is the window's, unless the root has one of its own.
    if (at === document.body && getComputedStyle(document.documentElement).overflowY === 'visible') break;
    const { scrollHeight, clientHeight } = unclobbered(at);
    if (scrollHeight <= clientHeight + 1) continue;
    const { overflowY } = getComputedStyle(at);
    const isInGrid = !!unclobbered(at).closest(GRID);
    if (/auto|scroll/.test(overflowY)) return (!isInGrid && clipping) || at;
    if (isInGrid && overflowY === 'hidden' && scrollHeight > clientHeight + MIN_CLIPPED_PX) clipping ??= at;
  }
  return clipping ?? rootScroller();
}

/** Returns a function that measures an element's offset from the top of the container's content. */
export function offsetMeasurer(container: Element): (element: Element) => number {
  const origin = (isRootScroller(container) ? 0 : boxOf(container).top) - unclobbered(container).scrollTop;
  return (element) => Math.round(boxOf(element).top - origin);
}

/**
 * Returns true if the container moved. `last` is the last collected item. There is no target for the bottom,
 * since a jump would skip a loader above a tall footer and the rows of a virtualized list.
 */
export function scrollContainer(container: Element, to: ScrollTarget, last?: Element): boolean {
  const scroller = unclobbered(container);
  const { scrollTop: from, clientHeight: height } = scroller;
  const margin = SCREEN_OVERLAP * height;
  const nextScreen = from + height - margin;
  const tops = {
    top: 0,
    away: from - SCREENS_AWAY * height,
    'next-screen': nextScreen,
    'last-collected': last ? offsetMeasurer(container)(last) - margin : nextScreen,
  };
  const top = typeof to === 'object' ? to.y - margin : tops[to];
  scroller.scrollTo({ top, behavior: 'instant' });
  // A container that is itself off screen never triggers its loader.
  if (!isRootScroller(container)) scroller.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const hasMoved = Math.abs(scroller.scrollTop - from) >= 1;
  // Chrome sends `scroll` with the next frame, which a hidden page never gets. Nor does a list too short to scroll.
  if (document.hidden || !hasMoved)
    (isRootScroller(container) ? document : scroller).dispatchEvent(
      new Event('scroll', { bubbles: isRootScroller(container) }),
    );
  return hasMoved;
}

/** True if the list is far taller than the few items that it has rendered. */
export function looksVirtualized(items: Element[]): boolean {
  const [first, last] = [items[0], items.at(-1)];
  const container = scrollContainerOf(first);
  const parent = isRootScroller(container) ? first && flatTreeParent(first) : container;
  if (!first || !last || !parent) return false;
  const tops = items.map((item) => boxOf(item).top);
  const renderedHeight = Math.max(...tops) - Math.min(...tops) + boxOf(last).height;
  const otherElements = isRootScroller(container)
    ? unclobbered(parent).childElementCount - items.length
    : unclobbered(container).querySelectorAll('*').length -
      items.reduce((sum, item) => sum + unclobbered(item).querySelectorAll('*').length + 1, 0);
  return (
    renderedHeight > 0 &&
    unclobbered(parent).scrollHeight > 2 * renderedHeight + 200 &&
    otherElements < (isRootScroller(container) ? 3 : 30)
  );
}
