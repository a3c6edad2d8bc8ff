import { isOneOf, sample, shareOf } from '../../../core/base/collections';
import { selectorOf } from '../../../core/recipe/field';
import type { Field, List } from '../../../core/recipe/schema';
import { gridOfRow } from '../../select/aria-grid';
import { select, selectElements } from '../../select/select';
import { fieldSelector } from '../../selector-gen/field-selector';
import { firstValue } from '../../values/read-value';
import { findDetailLink } from '../links/detail-link';
import { rankLinkSlots } from '../links/link-slots';
import { isTreeOfItems, sampleTree } from '../lists/nested-items';
import { recordSelector } from '../lists/record-selector';
import { recordElementsFor } from '../lists/sibling-records';
import { mostTypical } from '../signals/similarity';
import { WEIGHT } from '../signals/weights';
import { withDistinctNames } from './column-name';
import { ColumnSet, hasConsistentKind, type SampledColumn } from './column-set';
import { inferColumnType } from './column-type';
import { addContactColumns } from './contact-columns';
import { depthField } from './depth-field';
import { groupFields } from './group-fields';
import { inferField } from './infer-field';
import { addLineColumns } from './line-columns';
import { withFinalNames } from './name-by-values';
import {
  hasColumnHeader,
  hasVariedValues,
  isDataCell,
  PREFERRED_NAMES,
  type RankedSlot,
  rankSlots,
  slotText,
  typicalSlotValue,
} from './rank-slots';
import { alignSlots, type Slot } from './slots';
import { inferTableFields, rowsSelector } from './table-columns';

const MAX_SAMPLED_ITEMS = 24;
const MAX_SEARCHED_ITEMS = 100;
/** The link column is not counted. A table with a header gets more, since the site has named each of its columns. */
const MAX_COLUMNS = { plain: 9, headed: 24 };
/** A third column with the same name could only be numbered, which tells the person nothing. */
const MAX_SAME_NAME = 2;
/** Generating a selector is slow, so only this many candidates are tried beyond the column limit. */
const SPARE_TRIES = 7;
/** An item has only one of each. A second slot that fills the first one's gaps is the same value in other markup. */
const ONE_PER_ITEM = new Set(['title', 'price', 'old price', 'image', 'date', 'rating', 'availability']);

/**
 * Returns the list for these items with its default columns, the title first and the link last. With
 * `keepTableColumns`, the items are table rows and keep the table's own columns.
 */
export function inferList(found: Element[], base: string, keepTableColumns = false): List {
  const document = (found[0] as Element).ownerDocument;
  const selector = keepTableColumns ? rowsSelector(found) : recordSelector(found, mostTypical(found));
  const all = selectElements(document, selector);
  const isTree = !keepTableColumns && isTreeOfItems(all);
  const set = new ColumnSet(isTree ? sampleTree(all, MAX_SAMPLED_ITEMS) : sample(all, MAX_SAMPLED_ITEMS), all, base);
  const recordOf = isTree ? (item: Element) => [item] : recordElementsFor(all);
  const slots = keepTableColumns ? [] : alignSlots(set.items, recordOf, new Set(isTree ? all : []));
  if (keepTableColumns) set.columns.push(...inferTableFields(found).map((field, i) => set.read(field, i + 1)));
  else addColumns(set, rankSlots(slots, set.items.length));
  addContactColumns(set, recordOf, base);
  addLineColumns(set, slots, base);
  if (!keepTableColumns) addOldPrice(set, all);
  for (const field of gridOfRow(found[0] as Element) ? [] : groupFields(all)) {
    const name = set.named(field.name).length ? 'group' : field.name;
    set.columns.push(set.read({ ...field, name }, keepTableColumns ? set.columns.length + 1 : 0));
  }
  addLink(set, base);
  const columns = set.columns.sort((a, b) =>
    keepTableColumns ? a.position - b.position : sortKeyOf(a) - sortKeyOf(b),
  );
  const fields = withFinalNames(columns).map(
    ({ field, values }): Field => ({ ...field, ...inferColumnType(field, values, document.documentElement.lang) }),
  );
  const depth = isTree && depthField(all);
  if (depth) fields.splice(fields.at(-1)?.read === 'link' ? -1 : fields.length, 0, depth);
  return { selector, fields: withDistinctNames(fields) };
}

function addColumns(set: ColumnSet, ranked: RankedSlot[]): void {
  const isTable = ranked.filter(({ slot }) => hasColumnHeader(slot)).length > MAX_COLUMNS.plain / 2;
  const maxColumns = isTable ? MAX_COLUMNS.headed : MAX_COLUMNS.plain;
  let tries = maxColumns + SPARE_TRIES;
  for (const each of ranked) {
    const untaken = each.slot.filter((found) => !set.hasValue(found));
    const [sameName] = ONE_PER_ITEM.has(each.name) ? set.named(each.name) : [];
    const fillsGaps = sameName && shareOf(untaken, ({ item }) => !sameName.values[set.items.indexOf(item)]) > 0.8;
    if (!each.isTitle && !fillsGaps && (set.columns.length >= maxColumns || !addsSomething(set, each, untaken)))
      continue;
    if (tries-- === 0) return;
    const { target, item } = typicalSlotValue(untaken);
    const field = inferField(target, item, set.items);
    if (fillsGaps) set.widen(sameName, field);
    else {
      const column = set.read(
        { ...field, name: nameAmongColumns(field.name, each) },
        each.isTitle ? -1 : each.position,
      );
      if (each.isTitle || (isDataCell(each.slot) && !set.named(field.name).length) || isWorthKeeping(set, column))
        set.columns.push(column);
    }
  }
}

/** Adds the old price if any item has one. It is read where the price is, so that it needs no sale markup of its own. */
function addOldPrice(set: ColumnSet, all: Element[]): void {
  const [price] = set.named('price');
  if (price?.field.read !== 'current-price') return;
  const field = { ...price.field, name: 'old price', read: 'old-price' };
  const column = set.read(field, price.position);
  const [known] = set.named(field.name);
  const hasOld = (item: Element) => firstValue(select(item, selectorOf(field)), field.read, '');
  if (!known && (column.values.some(Boolean) || sample(all, MAX_SEARCHED_ITEMS).some(hasOld))) set.columns.push(column);
  else if (known?.values.every((value, i) => !value || column.values[i])) Object.assign(known, column);
}

/** A cheap check that runs before a selector is generated. `untaken` holds the slot's values that no column has yet. */
function addsSomething(set: ColumnSet, { slot, name }: RankedSlot, untaken: Slot): boolean {
  if (isDataCell(slot) && untaken.length) return true;
  const maxSameName = isOneOf(name, 'price', 'old price', 'image', 'availability') ? 1 : MAX_SAME_NAME;
  if (untaken.length < slot.length / 2 || set.named(name).length >= maxSameName) return false;
  if (!PREFERRED_NAMES.has(name) && shareOf(untaken, (found) => set.covers(found)) > 0.5) return false;
  const texts = set.items.map((item) => slotText(slot.find((found) => found.item === item)) || null);
  const mayBeRare = isOneOf(name, 'old price', 'availability') || hasColumnHeader(slot);
  return (mayBeRare || shareOf(texts, Boolean) >= WEIGHT.column.minFillRate) && !set.duplicates(texts);
}

function isWorthKeeping(set: ColumnSet, column: SampledColumn): boolean {
  const { field, values } = column;
  const sameNameCount = set.named(field.name).length;
  // Many shops mark only what is sold out.
  const isMark = field.read === 'availability' && values.some(Boolean) && !values.every(Boolean);
  const mayBeConstant = !sameNameCount && (isMark || (isOneOf(field.name, 'price', 'date') && values.every(Boolean)));
  return (
    sameNameCount < MAX_SAME_NAME &&
    (hasVariedValues(values) || mayBeConstant) &&
    hasConsistentKind(column) &&
    !set.duplicates(values)
  );
}

/** Ensures that only the title column is called "title". In a post or a table row, that column keeps a better name. */
function nameAmongColumns(name: string, { isTitle, slot }: RankedSlot): string {
  if (!isTitle) return isOneOf(name, 'title', 'name') ? 'subtitle' : name;
  if (name === 'description') return 'text';
  return hasColumnHeader(slot) || isOneOf(name, 'author', 'company', 'date') ? name : 'title';
}

/** Adds the link column, widened to cover featured or video items, whose link often sits elsewhere. */
function addLink(set: ColumnSet, base: string): void {
  const { items } = set;
  const own = findDetailLink(items, base);
  if (!own) return;
  const field: Field = { name: 'link', selector: own.selector, read: 'link' };
  const column = set.read(field, Infinity);
  // An address that many items share leads to a tag or a seller, and not to the item.
  const addresses = column.values.filter(Boolean);
  if (new Set(addresses).size <= 0.6 * addresses.length) return;
  const gaps = items.filter((_, i) => !column.values[i]);
  for (const gap of gaps.length < items.length / 2 ? gaps.slice(0, 2) : []) {
    const [{ link } = {}] = rankLinkSlots([gap], base).find(({ evidence }) => evidence)?.links ?? [];
    if (link)
      set.widen(column, {
        ...field,
        selector: link.contains(gap) ? ':scope' : fieldSelector(link, gap, items).selector,
      });
  }
  set.columns.push(column);
}

/** Orders the title first, then prices, then the rest in page order, and last the addresses, which nobody reads. */
function sortKeyOf({ field, position }: SampledColumn): number {
  const early = ['old price', 'price'].indexOf(field.name) + 1;
  if (position < 0 || early) return position < 0 ? -3 : -early;
  return field.read === 'image' ? Number.MAX_VALUE : position;
}
