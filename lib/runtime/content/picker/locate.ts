import { hasOwnText } from '../../../page/detect/signals/shapes';
import { wholeValue } from '../../../page/detect/signals/whole-value';
import { builtIn } from '../../../page/dom/named-elements';
import { isReaderOnly } from '../../../page/dom/text';
import type { View } from '../../../page/select/flat-view';
import { isSure, labelBefore } from '../../../page/selector-gen/labels';
import { isPicture } from '../../../page/values/image';

export interface Point {
  x: number;
  y: number;
}

export type Target = Element | Text;

const holds = ({ left, right, top, bottom }: DOMRect, { x, y }: Point) =>
  x >= left && x <= right && y >= top && y <= bottom;

export function rangeAround(node: Node): Range {
  const range = document.createRange();
  range.selectNodeContents(node);
  return range;
}

/** What the person sees at a point. An event's target would be the link or button that lies over it. */
export function locate(point: Point, overlay: Element, { shown }: View): Target | undefined {
  const stack = stackAt(point, overlay);
  // Slotted words are their host's, although the element that they are drawn in may hide it.
  const hosts = stack.flatMap((each) => (builtIn(each).getRootNode() as ShadowRoot).host ?? []);
  for (const real of new Set([...stack, ...hosts])) {
    const found = textAt(real, point);
    const text = found && shown(found);
    const label = text && labelBefore(text);
    if (text && label && isSure(label, text)) return text;
    const element = text?.parentElement ?? shown(real);
    if (element && (text || element.matches('img, svg, svg *, video, iframe, frame'))) return wholeValue(element);
  }
  // A link stretched by a pseudo-element is in the stack although its own box is elsewhere.
  const boxes = stack
    .filter((element) => holds(builtIn(element).getBoundingClientRect(), point))
    .flatMap((each) => shown(each) ?? []);
  const near = boxes.slice(0, 3).find((element) => hasOwnText(element) || isPicture(element)) ?? boxes[0];
  return near && wholeValue(near);
}

/** Each root tells only of its own elements, so a host is asked again for what is in it. */
function elementsAt(root: Document | ShadowRoot, point: Point): Element[] {
  const own = root.elementsFromPoint(point.x, point.y).filter((each) => builtIn(each).getRootNode() === root);
  return own.flatMap((each) => {
    const { shadowRoot } = builtIn(each);
    return shadowRoot ? [...elementsAt(shadowRoot, point), each] : each;
  });
}

/** The page's elements at a point, from the front to the first that hides what is behind it. */
export function stackAt(point: Point, overlay: Element): Element[] {
  const hit = elementsAt(document, point).filter((each) => each !== overlay);
  const stack = new Set<Element>();
  for (const element of hit) {
    for (const each of untouchableIn(element, point)) stack.add(each);
    if (builtIn(element).matches('html, body')) break;
    stack.add(element);
    if (isOpaque(element)) break;
  }
  return [...stack].filter((element) => !isReaderOnly(builtIn(element)));
}

/** Hit testing passes over `pointer-events: none`, so those are found by their boxes. Innermost first. */
function untouchableIn(parent: Element, point: Point): Element[] {
  return [...builtIn(parent).children].flatMap((child) => {
    if (!holds(builtIn(child).getBoundingClientRect(), point) || getComputedStyle(child).pointerEvents !== 'none')
      return [];
    const seen = builtIn(child).checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return seen ? [...untouchableIn(child, point), child] : [];
  });
}

function isOpaque(element: Element): boolean {
  const { backgroundColor, opacity } = getComputedStyle(element);
  return backgroundColor.startsWith('rgb(') && opacity === '1';
}

function textAt(element: Element, point: Point): Text | undefined {
  return [...builtIn(element).childNodes].find(
    (node): node is Text =>
      node instanceof Text &&
      /[\p{L}\p{N}\p{S}]/u.test(node.data) &&
      [...rangeAround(node).getClientRects()].some((rect) => holds(rect, point)),
  );
}
