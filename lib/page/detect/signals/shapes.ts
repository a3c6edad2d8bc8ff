import { best, sample } from '../../../core/base/collections';
import { remembered } from '../../dom/memory';
import { isReaderOnly, isUnread, textOf, tidy } from '../../dom/text';
import { childrenOf } from '../../dom/tree';
import { classesOf } from '../../selector-gen/names';
import { isPicture } from '../../values/image';

const NODES_COMPARED = 250;

function dice(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const mark of a) if (b.has(mark)) shared++;
  return a.size + b.size ? (2 * shared) / (a.size + b.size) : 1;
}

/** From 0 to 1: how alike two elements are, with all that is in them. */
export const similarity = (a: Element, b: Element) => (a === b ? 1 : dice(marksOf(a), marksOf(b)));

/** Whether two elements could have come from the same line of a template. */
export function alike(a: Element, b: Element): boolean {
  if (a.localName !== b.localName) return false;
  if (a.className === b.className) return true;
  const [mine, theirs] = [classesOf(a), new Set(classesOf(b))];
  const shared = mine.filter((name) => theirs.has(name)).length;
  if (shared > 0 && shared >= 0.5 * Math.min(mine.length, theirs.size)) return true;
  return (!mine.length && !theirs.size) || similarity(a, b) >= (mine.length && theirs.size ? 0.75 : 0.6);
}

const marksOf = remembered((element: Element) => {
  const marks = new Set([element.localName]);
  const queue = [element];
  for (const [i, at] of queue.entries()) {
    if (i >= NODES_COMPARED) break;
    for (const mark of i ? marksInside(at) : classesOf(at).slice(0, 3)) marks.add(mark);
    if (queue.length <= NODES_COMPARED) queue.push(...shapingChildren(at));
  }
  return marks;
});

const marksInside = remembered((element: Element) => [
  `${element.parentElement?.localName}>${element.localName}`,
  ...classesOf(element).slice(0, 3),
]);

const shapingChildren = remembered((element: Element) =>
  element.localName === 'svg'
    ? []
    : childrenOf(element)
        .slice(0, NODES_COMPARED)
        .filter((child) => !/^(script|style|noscript|br|b|em|mark|wbr)$/.test(child.localName)),
);

export const hasOwnText = remembered((element: Element) => {
  for (let node = element.firstChild; node; node = node.nextSibling)
    if (node instanceof Text && /[\p{L}\p{N}\p{S}]/u.test(node.data)) return true;
  return false;
});

/** What an element says outside its children. */
export function ownWords(element: Element): string {
  if (!element.firstElementChild) return textOf(element);
  return tidy(Array.from(element.childNodes, (node) => (node instanceof Text ? node.data : ' ')).join(''));
}

const isPart = remembered(
  (element: Element) => hasOwnText(element) || (isPicture(element) && element.localName !== 'picture'),
);

export const shownChildren = remembered((element: Element) =>
  childrenOf(element).filter((child) => !isUnread(child) && !isReaderOnly(child)),
);

/** The elements that each show one thing: a text or a picture. */
export function partsOf(root: Element, most = 60): Element[] {
  const parts: Element[] = [];
  const visit = (element: Element) => {
    if (isPart(element)) parts.push(element);
    for (const child of shownChildren(element)) {
      if (parts.length >= most) return;
      visit(child);
    }
  };
  visit(root);
  return parts;
}

/** The element that is most like the others: not the header, the advert or the featured one. */
export function typicalOf(elements: Element[]): Element {
  const some = sample(elements, 7);
  // Of equals, not the first.
  return best([...some.slice(some.length >> 1), ...some.slice(0, some.length >> 1)], (each) =>
    some.reduce((sum, other) => sum + similarity(each, other), 0),
  ) as Element;
}
