import { hasOwnText } from '../../../page/detect/signals/content-parts';
import { unclobbered } from '../../../page/dom/dom-clobbering';
import { isScreenReaderOnly } from '../../../page/dom/hidden';
import { liveNodeOf } from '../../../page/select/flat-view';
import { type Point, rangeAround } from './pick-target';

/** Returns the point that aims at the element's own text or picture. */
function pointOn(element: Element): Point | undefined {
  const text = [...element.childNodes].find((node) => node instanceof Text && /[\p{L}\p{N}\p{S}]/u.test(node.data));
  const boxes = text ? [...rangeAround(text).getClientRects()] : [element.getBoundingClientRect()];
  const box = boxes.find(({ width, height }) => width > 1 && height > 1);
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function isOnScreen(element: Element): boolean {
  const { x = -1, y = -1 } = pointOn(unclobbered(liveNodeOf(element))) ?? {};
  return x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
}

function isValue(element: Element): boolean {
  const real = unclobbered(liveNodeOf(element));
  return (
    (hasOwnText(element) || element.matches('img, svg, video, iframe')) &&
    real.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !isScreenReaderOnly(real) &&
    !!pointOn(real)
  );
}

/**
 * Moves to the value after or before `from`, and scrolls to it. If `from` is off screen, it starts at the first
 * value on the screen, preferably within `item`.
 */
export function moveKeyboardCursor(
  page: Document,
  from: Element | undefined,
  direction: 'next' | 'previous',
  item?: Node,
): { element: Element; point: Point } | undefined {
  const all = [...page.body.querySelectorAll('*')];
  const at = from && isOnScreen(from) ? all.indexOf(from) : -1;
  const isShown = (each: Element) => isOnScreen(each) && isValue(each);
  const element =
    at < 0
      ? (all.find((each) => item?.contains(each) && isShown(each)) ?? all.find(isShown))
      : direction === 'next'
        ? all.slice(at + 1).find(isValue)
        : all.slice(0, at).findLast(isValue);
  if (!element) return;
  // The element is centred because a sticky header could cover the edge of the screen.
  const real = unclobbered(liveNodeOf(element));
  real.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  return { element, point: pointOn(real) as Point };
}
