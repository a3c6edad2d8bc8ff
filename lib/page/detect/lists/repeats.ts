import { sample, shareOf } from '../../../core/base/collections';
import { textOf } from '../../dom/text';
import { byDocumentOrder, childrenOf, isInsideAny, selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { dataRowsOfGrid, gridOfRow } from '../../select/aria-grid';
import { columnCountOf, headerRowOf } from '../../select/table-header';
import { isAdvertName } from '../../selector-gen/simple-selectors';
import { findCounterparts, traitsOf } from '../../selector-gen/traits';
import { isPagerRow } from '../../values/pager';
import { contentPartsOf } from '../signals/content-parts';
import { itemTitleOf } from '../signals/item-title';
import { multiRowRecordAround } from '../signals/multi-row-records';
import { isSameTemplate, structuralSimilarity } from '../signals/similarity';
import { zoneWeight } from '../signals/zones';
import { areDistinctRecords, itemsOfGroups } from './grouped-items';
import { withNestedItems } from './nested-items';

/** Below this, two elements are not items of one list even if both hold the clicked value. */
const MIN_SIMILARITY = 0.4;
/** An element that lacks the clicked value must be this similar to count as an item. */
const MIN_SIMILARITY_WITHOUT_VALUE = 0.55;
/** An element this similar is an item wherever it lies. */
const NEAR_IDENTICAL = 0.8;
/** An element with no more parts than this may be a piece of an item: a tag, a cell, a line. */
const MAX_FRAGMENT_PARTS = 2.5;

/** An ancestor of the clicked element, and the elements like it. */
export interface Repeat {
  item: Element;
  items: Element[];
  /** The average number of texts and pictures in an item. */
  meanParts: number;
}

/** Returns the lists that contain an element, with the one that a click most likely means first. */
export function repeatsAround(clicked: Element): Repeat[] {
  const ancestors = selfAndAncestors(clicked, clicked.ownerDocument.body).reverse();
  const repeats: Repeat[] = [];
  let cousins: Element[] = [clicked.ownerDocument.body];
  for (const item of ancestors) {
    cousins = cousins.flatMap((parent) => childrenOf(parent).filter((child) => isSameTemplate(item, child)));
    cousins = withoutBars(cousins, item);
    if (!includesSiblings(cousins)) continue;
    const items = itemsAmong(cousins, item, clicked);
    const sizes = sample(items, 20).map((each) => contentPartsOf(each).length);
    if (includesSiblings(items))
      repeats.unshift({ item, items, meanParts: sizes.reduce((a, b) => a + b) / sizes.length });
  }
  const row = ancestors.find((each) => gridOfRow(each));
  const rows = row ? dataRowsOfGrid(gridOfRow(row) as Element) : [];
  if (row && rows.includes(row)) return [{ item: row, items: rows, meanParts: contentPartsOf(row).length }];
  const record = ancestors.map(multiRowRecordAround).findLast(Boolean);
  if (record) {
    const outer = repeats.filter(({ item }) => item.contains(record.item) && item !== record.item);
    const inner = repeats.filter(({ item }) => !item.matches('tr, td, th') && !item.contains(record.item));
    return [{ ...record, meanParts: contentPartsOf(record.item).length }, ...inner, ...outer];
  }
  let chosen = repeats[0];
  for (const outer of repeats.slice(1)) {
    if (!chosen || !isPieceOf(chosen, outer) || isGroupedBy(chosen, outer)) continue;
    const whole = withItemsAtOtherDepths(chosen, outer);
    chosen = whole === chosen || isPieceOf(whole, outer) ? outer : whole;
  }
  const above = repeats[repeats.findIndex(({ item }) => item === chosen?.item) + 1];
  if (chosen && above) chosen = withItemsAtOtherDepths(chosen, above);
  return (chosen ? [chosen, ...repeats.filter(({ item }) => item !== chosen.item)] : []).map(
    (each) => withAllLevels(each) ?? fromFirstSibling(each),
  );
}

/** Leaves out a bar of links that stands both above and below a list, in the list's own markup. */
export function withoutBars(boxes: Element[], own = boxes[1] as Element): Element[] {
  const [first, last] = [boxes[0], boxes.at(-1)] as [Element, Element];
  if (boxes.length < 3 || !own.matches('ul, ol, table') || own === first || own === last) return boxes;
  const isBar = textOf(first) === textOf(last) && textOf(first) !== textOf(own) && first.querySelector('a[href]');
  return isBar ? boxes.slice(1, -1) : boxes;
}

function withAllLevels(repeat: Repeat): Repeat | undefined {
  const items = withNestedItems(repeat.items, repeat.item);
  return items === repeat.items ? undefined : { ...repeat, items };
}

export const includesSiblings = (elements: Element[]) =>
  new Set(elements.map((each) => each.parentElement)).size < elements.length;

function itemsAmong(cousins: Element[], item: Element, clicked: Element): Element[] {
  const hasCounterpartOf = (example: Element | undefined) => {
    if (!example || example === item) return (other: Element) => !!example && contentPartsOf(other, 1).length > 0;
    const traits = traitsOf(example, item);
    return (other: Element) => findCounterparts(example, traits, other).length > 0;
  };
  const [holdsValue, holdsTitle] = [hasCounterpartOf(clicked), hasCounterpartOf(itemTitleOf(item))];
  const isAdvert = (element: Element) => isAdvertName(element.getAttribute('class') ?? '');
  const advertsAreFew = !isAdvert(item) && shareOf(cousins, isAdvert) < 0.5;
  const header = headerRowOf(item);
  return cousins.filter((other) => {
    // A term may be mere punctuation, and may have any markup.
    if (
      other === item ||
      (isTerm(item) &&
        isTerm(other) &&
        other.parentElement === item.parentElement &&
        other.className === item.className)
    )
      return true;
    if ((advertsAreFew && isAdvert(other)) || isOtherRow(other, item)) return false;
    const similarity = structuralSimilarity(item, other);
    const sameName = other.className === item.className && item.className !== '';
    if (similarity === 1) return contentPartsOf(other, 1).length > 0;
    const underOneHeader = header && headerRowOf(other) === header && other.querySelector('td');
    if ((underOneHeader || (sameName && similarity >= NEAR_IDENTICAL)) && contentPartsOf(other, 2).length > 1)
      return true;
    if (similarity < (sameName ? MIN_SIMILARITY / 2 : MIN_SIMILARITY)) return false;
    return holdsValue(other) || ((sameName || similarity >= MIN_SIMILARITY_WITHOUT_VALUE) && holdsTitle(other));
  });
}

const isTerm = (element: Element) => element.matches('dt:has(+ dd, + dt)') && textOf(element) !== '';

/** True for a row that is not data of the same table: a header, a full-width row, a pager, or a row of another table. */
function isOtherRow(other: Element, row: Element): boolean {
  if (row.localName !== 'tr') return false;
  const isFullWidth = other.childElementCount === 1 && row.childElementCount > 2;
  const [mine, theirs] = [row, other].map(headerRowOf);
  const isOtherTable = !!mine && !!theirs && textOf(mine) !== textOf(theirs);
  return (
    isFullWidth ||
    isPagerRow(other) ||
    isOtherTable ||
    other === headerRowOf(row) ||
    Math.abs(columnCountOf(other) - columnCountOf(row)) > 1
  );
}

/** Adds matching items that some sections of a list nest at a different depth. */
function withItemsAtOtherDepths(inner: Repeat, outer: Repeat): Repeat {
  const { item } = inner;
  if (inner.meanParts <= MAX_FRAGMENT_PARTS || !item.className) return inner;
  const known = new Set(inner.items);
  const atOtherDepths = outer.items
    .flatMap((section) => [...section.getElementsByClassName(item.className)])
    .filter(
      (each) =>
        !known.has(each) && structuralSimilarity(each, item) >= NEAR_IDENTICAL && zoneWeight(each) >= zoneWeight(item),
    )
    .filter((each) => !isInsideAny(each, known));
  return atOtherDepths.length ? { ...inner, items: [...inner.items, ...atOtherDepths].sort(byDocumentOrder) } : inner;
}

/**
 * True if the inner elements are pieces of the outer ones, as cells are of a row. False if the outer ones only group
 * them.
 */
function isPieceOf(inner: Repeat, outer: Repeat): boolean {
  const each = inner.items.length / outer.items.length;
  if (each < 1.3 && outer.items.length > 2) return true;
  if (inner.item.matches('td, th')) {
    const cells = [...(inner.item.parentElement?.children ?? [])];
    return (
      inner.meanParts <= MAX_FRAGMENT_PARTS ||
      cells.some((cell) => contentPartsOf(cell, 1).length && structuralSimilarity(cell, inner.item) < 0.7)
    );
  }
  const outerSample = sample(outer.items, 20);
  const inside = outerSample.map((holder) => inner.items.filter((each) => holder.contains(each)));
  const length = (elements: Element[]) => elements.reduce((sum, each) => sum + textOf(each).length, 0);
  const share = Math.min(
    length(inside.flat()) / (length(outerSample) || 1),
    (inner.meanParts * each) / outer.meanParts + (outer.meanParts >= 50 ? 1 : 0),
  );
  if (inner.meanParts > MAX_FRAGMENT_PARTS) return outer.items.length > 2 && each < 4 && share < 0.6;
  if (share > 0.5 && each > 2 && areDistinctRecords(inner.items)) return false;
  if (share < 0.7 && each <= 12) return true;
  // Cells made of `div`s fill their row as grouped items do, but they hold values of different kinds.
  const varied = shareOf(inside, (cells) => new Set(cells.map((cell) => kindOf(textOf(cell)))).size > 1);
  const even = shareOf(inside, (cells) => cells.length === inside[0]?.length);
  return (
    each <= 12 && (varied > 0.6 || (even > 0.8 && outer.items.length > each && !inner.item.querySelector('a, img')))
  );
}

const isGroupedBy = (inner: Repeat, outer: Repeat) =>
  !!itemsOfGroups(fromFirstSibling(outer).items)?.includes(inner.item);

/** Makes the first sibling the item where a record spans several, because a field's selector can only look forward. */
function fromFirstSibling(repeat: Repeat): Repeat {
  const known = new Set(repeat.items);
  const head = repeat.item.previousElementSibling;
  if (!head || known.has(head) || !textOf(head)) return repeat;
  const heads = repeat.items.map((item) => item.previousElementSibling);
  const fits = (each: Element | null): each is Element =>
    !!each && !known.has(each) && isSameTemplate(head, each) && structuralSimilarity(head, each) >= 0.5;
  if (!heads.every(fits)) return repeat;
  const earlier = { ...repeat, item: head, items: heads, parts: repeat.meanParts + contentPartsOf(head).length };
  const before = new Set(repeat.items);
  return heads.some((each) => before.has(each.previousElementSibling as Element)) ? earlier : fromFirstSibling(earlier);
}
