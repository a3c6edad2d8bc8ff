import { childrenOf, isInsideAny } from '../../dom/traversal';
import { gridOfRow } from '../../select/aria-grid';
import { withoutOtherLines } from '../../select/keep-records';
import { headerRowOf } from '../../select/table-header';
import { isAdvertName, stableClassesOf } from '../../selector-gen/simple-selectors';
import { contentPartsOf } from '../signals/content-parts';
import { dataGridsIn } from '../signals/data-tables';
import { itemTitleOf } from '../signals/item-title';
import { mostTypical } from '../signals/similarity';
import { mainHeadingOf, zoneWeight } from '../signals/zones';
import { itemsOfGroups } from './grouped-items';
import { findInnerList } from './inner-list';
import { withLineLists } from './line-lists';
import { clickMeansList } from './list-intent';
import { isHuge, type ListCandidate, listWeight } from './list-weight';
import { isTreeOfItems } from './nested-items';
import { includesSiblings, repeatsAround, withoutBars } from './repeats';

const MAX_TRIED_GROUPS = 8;
const MAX_LISTS = 4;
/** A group below this fraction of the best list's weight is skipped, because resolving its items is slow. */
const MIN_RELATIVE_WEIGHT = 0.03;

const NEVER_ITEMS = /^(script|style|template|noscript|svg|select|br|hr|img|input|meta|link|source)$/;

/**
 * Returns the page's lists, the likeliest main list first. Each equals what a click on one of its titles would select.
 */
export function findLists(document: Document, pager?: Element): ListCandidate[] {
  const weighed = (items: Element[]) => ({ items, weight: listWeight(items, pager) });
  const heaviestFirst = (a: ListCandidate, b: ListCandidate) => b.weight - a.weight;
  const found = dataGridsIn(document).map(weighed);
  const grids = new Set(found.map(({ items }) => gridOfRow(items[0] as Element) as Element));
  const taken = new Set(grids);
  for (const group of groupsIn(document).map(weighed).sort(heaviestFirst).slice(0, MAX_TRIED_GROUPS)) {
    if (found.some(({ weight }) => group.weight < MIN_RELATIVE_WEIGHT * weight)) break;
    const example = mostTypical(group.items);
    const title = itemTitleOf(example);
    const units = title && !isInsideAny(example, taken) && listAround(title, example);
    const members = units ? itemsOfGroups(units) : undefined;
    const items = members ?? (units && withoutOtherLines(units));
    if (!items || items.length < 2 || isInsideAny(items[0] as Element, grids)) continue;
    const candidate = weighed(items);
    // Items are as likely to be the main list as their groups would be.
    if (units && members) candidate.weight = Math.max(candidate.weight, listWeight(units, pager));
    if (!candidate.weight) continue;
    found.push(candidate);
    for (const item of items) taken.add(item);
  }
  const distinct: ListCandidate[] = [];
  for (const each of found.sort(heaviestFirst))
    if (!distinct.some((other) => overlaps(each, other))) distinct.push(each);
  return withLineLists(distinct, document).slice(0, MAX_LISTS);
}

function overlaps(a: ListCandidate, b: ListCandidate): boolean {
  return new Set(a.items).intersection(new Set(b.items)).size > a.items.length / 2;
}

function listAround(title: Element, example: Element): Element[] | undefined {
  const repeats = repeatsAround(title);
  // A table row is preferred, because its cells may hold lists of their own.
  const row = headerRowOf(example) && repeats.find(({ item }) => item === example);
  if (row) return row.items;
  const repeat = repeats.find(({ item }) => !isHuge(item)) ?? repeats[0];
  if (!repeat || !clickMeansList(title, repeat, { isDetailPage: false, hasColumns: false })) return;
  if (isTreeOfItems(repeat.items)) return repeat.items;
  const last = contentPartsOf(repeat.item).at(-1);
  const inner = last && repeat.meanParts > 4 ? findInnerList(last, repeat.item, repeat.items) : undefined;
  return withFeatured(inMainContent((inner?.grouped ? inner : repeat).items));
}

/** Adds a section's top story, which stands just before the other items in different markup. */
function withFeatured(items: Element[]): Element[] {
  const [first] = items;
  const before = first && (first.previousElementSibling ?? first.parentElement?.previousElementSibling);
  const isStory =
    first?.localName === 'article' && before?.matches('article:has(a[href]):has(h2, h3):not(:has(h1, article))');
  return before && isStory && zoneWeight(before) === 1 && !isAdvertName(before.className) ? [before, ...items] : items;
}

/** Drops items outside the main content, since a carousel of favourites may use the same cards as the list. */
function inMainContent(items: Element[]): Element[] {
  const own = items.filter((item) => zoneWeight(item) === 1);
  const parents = new Set(own.map((item) => item.parentElement));
  return own.length > 2 ? items.filter((item) => parents.has(item.parentElement)) : items;
}

/**
 * Groups elements that have the same path of tags and classes, so that a list split over grid rows is one group. A
 * group must include some siblings.
 */
function groupsIn(document: Document): Element[][] {
  const groups: Element[][] = [];
  const levels: Element[][] = document.body ? [[document.body]] : [];
  for (const parents of levels) {
    const children = parents.flatMap(childrenOf).filter((child) => !NEVER_ITEMS.test(child.localName));
    for (const alike of Map.groupBy(children, (child) => `${child.localName} ${stableClassesOf(child)[0]}`).values()) {
      const group = withoutBars(alike);
      levels.push(group);
      if (includesSiblings(group) && !group[0]?.matches('b, i, em, strong, code, th')) groups.push(group);
    }
  }
  return groups;
}

/**
 * Returns the items that link to pages of their own, such as recommended products. Their values are not this page's.
 */
export function itemsOfOtherPages(lists: ListCandidate[]): Set<Element> {
  return new Set(
    lists.flatMap(({ items }) =>
      items.filter(
        (item) =>
          !item.contains(mainHeadingOf(item.ownerDocument) ?? null) &&
          (item.closest('a[href]') ||
            item.querySelector('a[href] img, img ~ a[href], :is(h2, h3, h4) a[href], a[href] :is(h2, h3, h4)')),
      ),
    ),
  );
}
