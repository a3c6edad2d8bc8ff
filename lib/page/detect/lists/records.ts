import { sample, shareOf } from '../../../core/base/collections';
import { partsOf } from '../signals/shapes';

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
  // The last in its container has whatever comes after the list, which says nothing.
  const isRecord = (item: Element) => {
    const followers = followersOf(item, items);
    return (
      items.has(followers.at(-1)?.nextElementSibling as Node) && followers.some((each) => each.textContent?.trim())
    );
  };
  // A heading over a varying number of cards is a group of items.
  const counts = some
    .slice(0, -1)
    .map(
      (item) =>
        followersOf(item, items).filter(
          (each) => each.querySelector('h2, h3, h4, a[href]') && partsOf(each, 3).length > 2,
        ).length,
    );
  return Math.max(...counts) < 2 && shareOf(some.slice(0, -1), isRecord) > 0.7;
}

/** Gives the elements that each of these items' records consists of. */
export function recordsOf(items: Element[]): (item: Element) => Element[] {
  const members = new Set<Node>(items);
  const several = areSeveralSiblings(members);
  return (item) => [item, ...(several ? followersOf(item, members) : [])];
}
