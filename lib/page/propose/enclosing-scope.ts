import { sample, shareOf } from '../../core/base/collections';
import { MAX_RECORD_SIBLINGS, recordsSpanSiblings, trailingSiblings } from '../detect/lists/sibling-records';
import { isSameTemplate } from '../detect/signals/similarity';
import type { QueryRoot } from '../dom/traversal';
import { selfAndAncestors } from '../dom/traversal';
import type { ResolvedScope } from './resolved-scopes';

/** The innermost scope that contains an element, with the item or document that it is in. */
export interface EnclosingScope extends ResolvedScope {
  root: QueryRoot;
}

export function findEnclosingScope(element: Element, scopes: ResolvedScope[]): EnclosingScope {
  const ancestors = selfAndAncestors(element);
  for (const placed of scopes.slice(1).reverse()) {
    const items = new Set(placed.roots);
    const root =
      ancestors.find((each) => items.has(each)) ?? ancestors.map((each) => precedingItemOf(each, items)).find(Boolean);
    if (root) return { ...placed, root };
  }
  return { ...(scopes[0] as ResolvedScope), root: element.ownerDocument };
}

/**
 * Returns the item whose record includes a following sibling. Most items must have such a sibling, which rules out
 * adverts.
 */
function precedingItemOf(sibling: Element, items: Set<QueryRoot>): Element | undefined {
  let item = sibling.previousElementSibling;
  for (let n = 1; item && !items.has(item) && n < MAX_RECORD_SIBLINGS; n++) item = item.previousElementSibling;
  if (!item || !items.has(item)) return;
  const some = sample([...items] as Element[], 30);
  const usual = shareOf(some, (each) =>
    trailingSiblings(each, items).some((follower) => isSameTemplate(follower, sibling)),
  );
  return usual > 0.5 || recordsSpanSiblings(items) ? item : undefined;
}
