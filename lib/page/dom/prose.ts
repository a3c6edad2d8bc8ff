import { memoize } from './dom-cache';
import { isHiddenByMarkup } from './hidden';
import { hasLinesOfFacts } from './lines';

const MIN_PROSE_LENGTH = 50;

/**
 * Returns the length of the running text in an element. Links and short texts, such as labels and menus, do not count.
 */
export const proseLength = memoize((element: Element): number => {
  if (isHiddenByMarkup(element) || element.localName === 'a') return 0;
  let [own, inside] = [0, 0];
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text) own += node.data.trim().length;
    else if (node instanceof Element) inside += proseLength(node);
  }
  return inside + (own >= MIN_PROSE_LENGTH && !hasLinesOfFacts(element) ? own : 0);
});
