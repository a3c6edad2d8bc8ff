import { sample, shareOf } from '../../../core/base/collections';
import { contentPartsOf } from '../signals/content-parts';
import { multiRowRecordAround } from '../signals/multi-row-records';

export const MAX_RECORD_SIBLINGS = 6;

/** Returns the siblings between an item and the next item. */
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

/**
 * True if each record includes the siblings after its item, as a `dt` includes its `dd`. Most items must have such
 * siblings, since an advert follows only a few.
 */
export function recordsSpanSiblings(items: Set<Node>): boolean {
  const some = sample([...items] as Element[], 30);
  if (some[0] && multiRowRecordAround(some[0])?.item === some[0]) return true;
  // Only siblings that end at another item count, because the last item is followed by whatever comes after the list.
  const isRecord = (item: Element) => {
    // Terms in a row share the definition after them.
    if (item.matches('dt:has(+ dt):has(~ dd)') && items.has(item.nextElementSibling as Node)) return true;
    if (item.matches('dt:has(+ dd:last-child)')) return true;
    const followers = trailingSiblings(item, items);
    return (
      items.has(followers.at(-1)?.nextElementSibling as Node) && followers.some((each) => each.textContent?.trim())
    );
  };
  // A heading followed by several cards is a group of items, and not one record.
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

/** Returns a function that gives the elements of an item's record. */
export function recordElementsFor(items: Element[]): (item: Element) => Element[] {
  const members = new Set<Node>(items);
  const several = recordsSpanSiblings(members);
  return (item) => [item, ...(several ? trailingSiblings(item, members) : [])];
}
