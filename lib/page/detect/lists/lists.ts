import { childrenOf, isAmong } from '../../dom/tree';
import { headerRowOf } from '../../select/table-header';
import { classesOf, isAdvertName } from '../../selector-gen/names';
import { partsOf, typicalOf } from '../signals/shapes';
import { titleOf } from '../signals/title';
import { zoneOf } from '../signals/zones';
import { innerList } from './inner-list';
import { meansList } from './is-list';
import { haveSiblings, repeatsAround } from './items';
import { isHuge, weightOf } from './list-weight';

const GROUPS_TRIED = 8;
const MOST_LISTS = 4;
/** A group this much lighter than the best list is not worth working out. */
const HOPELESS = 0.03;

const NEVER_ITEMS = /^(script|style|template|noscript|svg|select|br|hr|img|input|meta|link|source)$/;

export interface Candidate {
  items: Element[];
  weight: number;
}

/** The page's lists, the likeliest to be its main one first. Each is what a click on one of its titles would give. */
export function findLists(document: Document, pager?: Element): Candidate[] {
  const weighed = (items: Element[]) => ({ items, weight: weightOf(items, pager) });
  const heaviestFirst = (a: Candidate, b: Candidate) => b.weight - a.weight;
  const found: Candidate[] = [];
  const taken = new Set<Element>();
  for (const group of groupsIn(document).map(weighed).sort(heaviestFirst).slice(0, GROUPS_TRIED)) {
    if (found.some(({ weight }) => group.weight < HOPELESS * weight)) break;
    const example = typicalOf(group.items);
    const title = titleOf(example);
    const items = title && !isAmong(example, taken) && listAround(title, example);
    if (!items || items.length < 2) continue;
    const candidate = weighed(items);
    if (!candidate.weight) continue;
    found.push(candidate);
    for (const item of items) taken.add(item);
  }
  const distinct: Candidate[] = [];
  for (const each of found.sort(heaviestFirst))
    if (!distinct.some((other) => overlaps(each, other))) distinct.push(each);
  return distinct.slice(0, MOST_LISTS);
}

function overlaps(a: Candidate, b: Candidate): boolean {
  return new Set(a.items).intersection(new Set(b.items)).size > a.items.length / 2;
}

function listAround(title: Element, example: Element): Element[] | undefined {
  const repeats = repeatsAround(title);
  // The cells of a table may hold lists of their own.
  const row = headerRowOf(example) && repeats.find(({ item }) => item === example);
  if (row) return row.items;
  const repeat = repeats.find(({ item }) => !isHuge(item)) ?? repeats[0];
  if (!repeat || !meansList(title, repeat, { opened: false, hasColumns: false })) return;
  const last = partsOf(repeat.item).at(-1);
  const inner = last && repeat.parts > 4 ? innerList(last, repeat.item, repeat.items) : undefined;
  return withFeatured(inOwnContent((inner?.grouped ? inner : repeat).items));
}

/** A section's top story stands just before the others, in markup of its own. */
function withFeatured(items: Element[]): Element[] {
  const [first] = items;
  const before = first && (first.previousElementSibling ?? first.parentElement?.previousElementSibling);
  const isStory =
    first?.localName === 'article' && before?.matches('article:has(a[href]):has(h2, h3):not(:has(h1, article))');
  return before && isStory && zoneOf(before) === 1 && !isAdvertName(before.className) ? [before, ...items] : items;
}

/** The same card serves in a carousel of favourites above the list. */
function inOwnContent(items: Element[]): Element[] {
  const own = items.filter((item) => zoneOf(item) === 1);
  const parents = new Set(own.map((item) => item.parentElement));
  return own.length > 2 ? items.filter((item) => parents.has(item.parentElement)) : items;
}

/** Elements that the same tags and classes lead to, of which some are siblings. A list split over rows is one group. */
function groupsIn(document: Document): Element[][] {
  const groups: Element[][] = [];
  const levels: Element[][] = document.body ? [[document.body]] : [];
  for (const parents of levels) {
    const children = parents.flatMap(childrenOf).filter((child) => !NEVER_ITEMS.test(child.localName));
    for (const group of Map.groupBy(children, (child) => `${child.localName} ${classesOf(child)[0]}`).values()) {
      levels.push(group);
      if (haveSiblings(group) && !group[0]?.matches('b, i, em, strong, code, th')) groups.push(group);
    }
  }
  return groups;
}

/** The items that are about something else, such as recommended products: each links to its own page. */
export function otherThings(lists: Candidate[]): Set<Element> {
  return new Set(
    lists.flatMap(({ items }) =>
      items.filter(
        (item) =>
          !item.querySelector('h1') &&
          (item.closest('a[href]') ||
            item.querySelector('a[href] img, img ~ a[href], :is(h2, h3, h4) a[href], a[href] :is(h2, h3, h4)')),
      ),
    ),
  );
}
