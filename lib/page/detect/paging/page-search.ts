// Most of a page is its items, and the menus that the whole site shares. An audit need not search those for paging.

import { memoize, withDomCache } from '../../dom/dom-cache';
import { childrenOf } from '../../dom/traversal';

/** What an element of a smaller block means may depend on the markup around the block. */
const MIN_BLOCK_ELEMENTS = 20;
/** A pager that the list's selector takes for an item is among this many at its start or end. */
const SEARCHED_END_ITEMS = 3;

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
  /** The ancestors of the finds. */
  holders: Set<Element>;
}

const stateOf = memoize((_: Document): SearchState => ({ finds: new Set(), skipped: new Set(), split: new Set() }));

let lastPage: SearchedPage | undefined;

/**
 * Runs `work`, whose searches skip the middle of the list. In a page that cannot change, they also skip the blocks that
 * the last such page had too, and in which they found nothing. So `work` must make the same searches on every page.
 */
export function withNarrowSearch<T>(items: Element[], mayChange: boolean, work: () => T): T {
  return withDomCache(() => {
    const { ownerDocument: document } = items[0] as Element;
    const [root, state] = [document.documentElement, stateOf(document)];
    for (const item of items.slice(SEARCHED_END_ITEMS, -SEARCHED_END_ITEMS)) skip(item, state);
    if (mayChange) return work();
    if (lastPage && lastPage.root !== root) skipEqualBlocks(root, lastPage.root, lastPage, state);
    const result = work();
    // The items have not been searched in full, so they vouch for nothing.
    const finds = new Set([...state.finds, ...items]);
    const holders = new Set<Element>();
    for (const each of finds) addAncestors(each, holders);
    lastPage = { root, finds, holders };
    return result;
  });
}

function addAncestors(element: Element, ancestors: Set<Element>): void {
  for (let at = element.parentElement; at && !ancestors.has(at); at = at.parentElement) ancestors.add(at);
}

function skip(block: Element, { skipped, split }: SearchState): void {
  skipped.add(block);
  addAncestors(block, split);
}

const keyOf = (element: Element) => `${element.localName} ${element.getAttribute('id')}`;

function skipEqualBlocks(parent: Element, known: Element, page: SearchedPage, state: SearchState): void {
  const counterparts = Map.groupBy(childrenOf(known).reverse(), keyOf);
  for (const block of childrenOf(parent)) {
    const other = counterparts.get(keyOf(block))?.pop();
    if (!other?.firstElementChild || page.finds.has(other) || !block.getElementsByTagName('*')[MIN_BLOCK_ELEMENTS])
      continue;
    if (page.holders.has(other) || !block.isEqualNode(other)) skipEqualBlocks(block, other, page, state);
    else skip(block, state);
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
