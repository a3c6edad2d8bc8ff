import { memoize } from '../../dom/dom-cache';
import { isScreenReaderOnly } from '../../dom/hidden';
import { textLength } from '../../dom/text-length';
import { byDocumentOrder, childrenOf, containerOf, selfAndAncestors } from '../../dom/traversal';
import { isPagerBeside } from '../lists/list-weight';
import { zoneWeight } from '../signals/zones';
import { walkStateOf } from './page-search';

/** A block with less text than this may be a toolbar, whatever it holds. */
const MIN_OTHER_LIST_LENGTH = 300;
const MIN_OTHER_ITEM_LENGTH = 25;

/** Returns how much text the largest list in an element holds. */
export const largestListIn = memoize((element: Element): number => {
  if (textLength(element) < MIN_OTHER_LIST_LENGTH) return 0;
  const children = childrenOf(element);
  const alike = Map.groupBy(
    children.filter((child) => child.localName !== 'p' && textLength(child) >= MIN_OTHER_ITEM_LENGTH),
    (child) => `${child.localName} ${child.classList[0]}`,
  );
  const own = [...alike.values()].map((group) =>
    group.length < 3 ? 0 : group.reduce((sum, each) => sum + textLength(each), 0),
  );
  return [...own, ...children.map(largestListIn)].reduce((a, b) => Math.max(a, b), 0);
});

/** False if a pager or a count stands with another list of the page, such as a product's reviews, and not with these items. */
export function belongsToList(element: Element, items: Element[]): boolean {
  const container = containerOf(items);
  if (container.contains(element)) return true;
  // A link in the head is about the page's main list.
  if (element.closest('head')) return zoneWeight(container) === 1;
  const own = Math.max(textLength(container), MIN_OTHER_LIST_LENGTH);
  const around = selfAndAncestors(element);
  const shared = around.findIndex((each) => each.contains(container));
  const branch = around[shared - 1];
  if (!branch) return true;
  if (zoneWeight(container) < 1 && zoneWeight(around[shared] as Element) === 1)
    return isPagerBeside(element, items) && largestListIn(around[shared] as Element) <= own;
  if (largestListIn(branch) > own / 2 || isOtherSection(branch, element, container)) return false;
  const siblings = childrenOf(around[shared] as Element);
  const [from = 0, to = 0] = [siblings.indexOf(branch), siblings.findIndex((each) => each.contains(container))].sort(
    (a, b) => a - b,
  );
  return siblings.slice(from + 1, to).every((each) => largestListIn(each) <= own);
}

/** True for a later section with a heading of its own, such as "Reviews". */
function isOtherSection(branch: Element, element: Element, container: Element): boolean {
  const heading =
    branch.matches('section, article') && byDocumentOrder(container, branch) < 0
      ? branch.querySelector('h2, h3')
      : null;
  return !!heading && !heading.closest('nav') && !isScreenReaderOnly(heading) && !heading.contains(element);
}

const MAX_PHRASE_LENGTH = 160;
const NO_PHRASES = /^(script|style|select|template|noscript|svg|a|label|button|textarea)$/;

/** Returns the short texts with a digit that stand outside the items. Each comes with the few elements around it, innermost first. */
export function numberPhrasesBeside(items: Element[]): Element[][] {
  const members = new Set(items.length > 1 || textLength(items[0] as Element) < MIN_OTHER_LIST_LENGTH ? items : []);
  const { ownerDocument } = items[0] as Element;
  const { skipped, finds } = walkStateOf(ownerDocument);
  const phrases: Element[][] = [];
  const visit = (element: Element) => {
    if (members.has(element) || skipped.has(element) || NO_PHRASES.test(element.localName)) return;
    let hasDigit = false;
    for (let node = element.firstChild; node; node = node.nextSibling)
      if (node instanceof Element) visit(node);
      else hasDigit ||= node instanceof Text && node.length < 4 * MAX_PHRASE_LENGTH && /\d/.test(node.data);
    if (!hasDigit || textLength(element) > MAX_PHRASE_LENGTH) return;
    const around = [element];
    for (let up = element.parentElement; up && around.length < 3 && isPhrase(up); up = up.parentElement)
      around.push(up);
    finds.add(element);
    phrases.push(around);
  };
  visit(ownerDocument.body);
  return phrases;
}

const isPhrase = memoize(
  (element: Element) =>
    element.childElementCount < 12 && element.localName !== 'body' && textLength(element) <= MAX_PHRASE_LENGTH,
);
