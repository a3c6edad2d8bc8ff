import { sample, shareOf } from '../../core/base/collections';
import { areSeveralSiblings, followersOf, SIBLINGS_IN_A_RECORD } from '../detect/lists/records';
import { alike } from '../detect/signals/shapes';
import type { Root } from '../dom/tree';
import { lineage } from '../dom/tree';
import type { PlacedScope } from './places';

/** The scope that an element belongs to, and the item in it. */
export interface Home extends PlacedScope {
  root: Root;
}

export function homeOf(element: Element, scopes: PlacedScope[]): Home {
  const line = lineage(element);
  for (const placed of scopes.slice(1).reverse()) {
    const items = new Set(placed.roots);
    const root = line.find((each) => items.has(each)) ?? line.map((each) => recordOf(each, items)).find(Boolean);
    if (root) return { ...placed, root };
  }
  return { ...(scopes[0] as PlacedScope), root: element.ownerDocument };
}

/** The item before an element, where items are followed by such elements as a rule: an advert is not its neighbour's. */
function recordOf(sibling: Element, items: Set<Root>): Element | undefined {
  let item = sibling.previousElementSibling;
  for (let n = 1; item && !items.has(item) && n < SIBLINGS_IN_A_RECORD; n++) item = item.previousElementSibling;
  if (!item || !items.has(item)) return;
  const some = sample([...items] as Element[], 30);
  const usual = shareOf(some, (each) => followersOf(each, items).some((follower) => alike(follower, sibling)));
  return usual > 0.5 || areSeveralSiblings(items) ? item : undefined;
}
