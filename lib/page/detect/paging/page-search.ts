// The pages of a site share their menus and footers, and searching those for paging takes most of an audit's time.

import { memoize, withDomCache } from '../../dom/dom-cache';
import { childrenOf, selfAndAncestors } from '../../dom/traversal';

/** What an element of a smaller block means may depend on the markup around the block. */
const MIN_BLOCK_ELEMENTS = 20;

interface SearchState {
  /** The elements that a search has found worth a closer look. */
  finds: Set<Element>;
  skipped: Set<Element>;
  /** The ancestors of the skipped blocks. */
  split: Set<Element>;
}

interface SearchedPage {
  root: Element;
  finds: Set<Element>;
  /** The finds and their ancestors. */
  holders: Set<Element>;
}

const stateOf = memoize((_: Document): SearchState => ({ finds: new Set(), skipped: new Set(), split: new Set() }));

let lastPage: SearchedPage | undefined;

/**
 * Runs `work`, whose searches skip the blocks that the last such page had too, and in which they found nothing. It must
 * make the same searches on every page, and the document must not change afterwards.
 */
export function skippingSharedBlocks<T>(document: Document, items: Element[], work: () => T): T {
  return withDomCache(() => {
    const [root, state] = [document.documentElement, stateOf(document)];
    if (lastPage && lastPage.root !== root) skipEqualBlocks(root, lastPage.root, lastPage, state);
    const result = work();
    // Not every search looks into the items.
    const finds = new Set([...state.finds, ...items]);
    lastPage = { root, finds, holders: new Set([...finds].flatMap((each) => selfAndAncestors(each))) };
    return result;
  });
}

const keyOf = (element: Element) => `${element.localName} ${element.getAttribute('id')}`;

function skipEqualBlocks(parent: Element, known: Element, page: SearchedPage, state: SearchState): void {
  const counterparts = Map.groupBy(childrenOf(known).reverse(), keyOf);
  for (const block of childrenOf(parent)) {
    const other = counterparts.get(keyOf(block))?.pop();
    if (!other?.firstElementChild || page.finds.has(other) || !block.getElementsByTagName('*')[MIN_BLOCK_ELEMENTS])
      continue;
    if (page.holders.has(other) || !block.isEqualNode(other)) skipEqualBlocks(block, other, page, state);
    else state.skipped.add(block);
    if (state.skipped.has(block) || state.split.has(block)) state.split.add(parent);
  }
}

/** Returns what `read` makes of the matching elements, in document order. It gives a falsy value for one of no interest. */
export function searchPage<T>(
  document: Document,
  selector: string,
  read: (element: Element) => T | false | undefined,
): T[] {
  const { finds, skipped, split } = stateOf(document);
  const results: T[] = [];
  const check = (element: Element) => {
    const result = read(element);
    if (!result) return;
    finds.add(element);
    results.push(result);
  };
  const visit = (element: Element) => {
    if (skipped.has(element)) return;
    if (element.matches(selector)) check(element);
    if (split.has(element)) childrenOf(element).forEach(visit);
    else if (element.firstElementChild) element.querySelectorAll(selector).forEach(check);
  };
  if (document.documentElement) visit(document.documentElement);
  return results;
}

/** Returns the blocks to skip and the set of finds, for a search that walks the page by itself. */
export const walkStateOf = (document: Document): Pick<SearchState, 'finds' | 'skipped'> => stateOf(document);
