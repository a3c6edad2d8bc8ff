import { sample, shareOf } from '../../../core/base/collections';
import { contentPartsOf } from '../signals/content-parts';

export const MAX_RECORD_SIBLINGS = 6;

/** The siblings between an item and the next. */
export function trailingSiblings(item: Element, items: Set<Node>): Element[] {
  const found: Element[] = [];
  for (
    let at = item.nextElementSibling;
    at && !items.has(at) && found.length < MAX_RECORD_SIBLINGS;
    at = at.nextElementSibling
  )
    found.push(at);
  return found;
}

/** Whether a record is an item with the siblings that follow it, as a `dt` with its `dd`. An advert follows only a few. */
export function recordsSpanSiblings(items: Set<Node>): boolean {
  const some = sample([...items] as Element[], 30);
  // The last in its container has whatever comes after the list, which says nothing.
  const isRecord = (item: Element) => {
    const followers = trailingSiblings(item, items);
    return (
      items.has(followers.at(-1)?.nextElementSibling as Node) && followers.some((each) => each.textContent?.trim())
    );
  };
  // A heading over a varying number of cards is a group of items.
  const counts = some
    .slice(0, -1)
    .map(
      (item) =>
        trailingSiblings(item, items).filter(
          (each) => each.querySelector('h2, h3, h4, a[href]') && contentPartsOf(each, 3).length > 2,
        ).length,
    );
  return Math.max(...counts) < 2 && shareOf(some.slice(0, -1), isRecord) > 0.7;
}

/** Gives the elements that each of these items' records consists of. */
export function recordElementsFor(items: Element[]): (item: Element) => Element[] {
  const members = new Set<Node>(items);
  const several = recordsSpanSiblings(members);
  return (item) => [item, ...(several ? trailingSiblings(item, members) : [])];
}
