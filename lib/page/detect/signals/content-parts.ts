import { memoize } from '../../dom/dom-cache';
import { isHiddenByMarkup, isScreenReaderOnly } from '../../dom/hidden';
import { textOf } from '../../dom/text';
import { childrenOf } from '../../dom/traversal';
import { collapseWhitespace } from '../../dom/whitespace';
import { isPicture } from '../../values/image';

export const hasOwnText = memoize((element: Element) => {
  for (let node = element.firstChild; node; node = node.nextSibling)
    if (node instanceof Text && /[\p{L}\p{N}\p{S}]/u.test(node.data)) return true;
  return false;
});

/** Returns an element's text without that of its children. */
export function ownText(element: Element): string {
  if (!element.firstElementChild) return textOf(element);
  return collapseWhitespace(
    Array.from(element.childNodes, (node) => (node instanceof Text ? node.data : ' ')).join(''),
  );
}

const isPart = memoize(
  (element: Element) => hasOwnText(element) || (isPicture(element) && element.localName !== 'picture'),
);

export const visibleChildren = memoize((element: Element) =>
  childrenOf(element).filter((child) => !isHiddenByMarkup(child) && !isScreenReaderOnly(child)),
);

/** Returns the elements that each show one text or one picture. */
export function contentPartsOf(root: Element, limit = 60): Element[] {
  const parts: Element[] = [];
  const visit = (element: Element) => {
    if (isPart(element)) parts.push(element);
    for (const child of visibleChildren(element)) {
      if (parts.length >= limit) return;
      visit(child);
    }
  };
  visit(root);
  return parts;
}
