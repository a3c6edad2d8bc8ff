import { sample, shareOf } from '../select/tree';

export const SIBLINGS_IN_A_RECORD = 6;

/** The siblings between an item and the next. */
export function followersOf(item: Element, items: Set<Node>): Element[] {
  const found: Element[] = [];
  for (
    let at = item.nextElementSibling;
    at && !items.has(at) && found.length < SIBLINGS_IN_A_RECORD;
    at = at.nextElementSibling
  )
    found.push(at);
  return found;
}

/** Whether a record is an item with the siblings that follow it, as a `dt` with its `dd`. An advert follows only a few. */
export function areSeveralSiblings(items: Set<Node>): boolean {
  const some = sample([...items] as Element[], 30);
  return shareOf(some, (item) => followersOf(item, items).some((follower) => follower.textContent?.trim())) > 0.7;
}
