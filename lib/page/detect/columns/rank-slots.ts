import { isOneOf, maxBy, sample, shareOf } from '../../../core/base/collections';
import { isStruckOut } from '../../dom/strikethrough';
import { textOf } from '../../dom/text';
import { elementOf } from '../../dom/traversal';
import { commonestKind, kindOf, type ValueKind } from '../../dom/value-kind';
import { collapseWhitespace } from '../../dom/whitespace';
import { columnHeaderOf } from '../../select/table-header';
import { imageUrlOf } from '../../values/image';
import { availabilityIn } from '../../values/shop/availability';
import { ratingAround, ratingOf } from '../../values/shop/rating';
import { contentPartsOf, hasOwnText, ownText } from '../signals/content-parts';
import { titleScore } from '../signals/item-title';
import { WEIGHT } from '../signals/weights';
import { isGenericName, suggestColumnName } from './column-name';
import type { Slot, SlotValue } from './slots';

export const PREFERRED_NAMES = new Set([
  'price',
  'old price',
  'salary',
  'date',
  'image',
  'rating',
  'availability',
  'author',
  'company',
  'location',
  'address',
  'summary',
  'description',
  'text',
]);
/** All items on one page may share a price or a date, while those on the next page do not. */
const POSSIBLY_CONSTANT_KINDS: ValueKind[] = ['money', 'date'];

const BARE_PRICE = /^\D{0,4}\d[\d.,\s]*[^\d/]{0,4}$/;

export interface RankedSlot {
  slot: Slot;
  /** The name that its column is likely to get. */
  name: string;
  /** The slot's position within an item. */
  position: number;
  isTitle: boolean;
}

/** Returns the slots that could be columns: the title first, then the others by descending score. */
export function rankSlots(slots: Slot[], items: number): RankedSlot[] {
  const title = titleSlotOf(slots, items);
  return slots
    .map((slot, position) => ({ slot, position, isTitle: slot === title, ...scoreSlot(slot, items) }))
    .filter(({ isTitle, score }) => isTitle || score > 0)
    .sort((a, b) => Number(b.isTitle) - Number(a.isTitle) || b.score - a.score);
}

export function slotText(found?: SlotValue): string {
  const target = found?.target;
  if (!(target instanceof Element)) return collapseWhitespace(target?.data ?? '');
  if (ratingAround(target) === target) return String(ratingOf(target));
  return textOf(target) || imageUrlOf(target, 'http://localhost/') || (target.cloneNode() as Element).outerHTML;
}

/**
 * Returns the title slot. In a table that is the first column of distinct words, and elsewhere the slot that looks most
 * like a title and differs between items.
 */
function titleSlotOf(slots: Slot[], items: number): Slot | undefined {
  const textSlots = slots.filter(
    (slot) => slot.length > items / 2 && textOf(elementOf((slot[0] as SlotValue).target)) && !isConnectingText(slot),
  );
  const distinct = (slot: Slot) => new Set(slot.map(slotText)).size / items;
  const cells = textSlots.filter(
    (slot) => elementOf((slot[0] as SlotValue).target).matches('td, th') && hasColumnHeader(slot),
  );
  if (cells.length > 0.7 * textSlots.length)
    return cells.find((slot) => distinct(slot) > 0.7 && commonestKind(slot.map(slotText)) === 'words') ?? cells[0];
  const score = (slot: Slot) => {
    const some = sample(slot, 5);
    const scores = some.map(({ target, item }) => titleScore(elementOf(target), item));
    return (
      scores.reduce((a, b) => a + b) / some.length +
      WEIGHT.title.identifies * distinct(slot) +
      (isCalledTitle(slot) ? WEIGHT.title.named : 0)
    );
  };
  return maxBy(
    textSlots.filter(
      (slot) => (slot[0]?.target instanceof Element || isCalledTitle(slot)) && hasVariedValues(slot.map(slotText)),
    ),
    score,
  );
}

/**
 * True for a table column with a header, which is kept even if it is constant or empty on this page. A column that has
 * only controls, such as "View" and "Edit", is not data.
 */
export const isDataCell = (slot: Slot) =>
  hasColumnHeader(slot) &&
  slot.every(({ target }) => target instanceof HTMLTableCellElement) &&
  slot.some(({ target }) => !elementOf(target).querySelector('a, button, input'));

const isCalledTitle = ([found]: Slot) => !!found && /^(title|name)\s*:/i.test(textOf(elementOf(found.target)));

export const hasColumnHeader = ([found]: Slot) => !!found && !!columnHeaderOf(elementOf(found.target));

/** True if the slot's own text, such as "by" or "|", only connects the values nested in it. */
function isConnectingText(slot: Slot): boolean {
  const elements = slot.map(({ target }) => target).filter((target) => target instanceof Element);
  const connectsValues = (each: Element) =>
    hasOwnText(each) &&
    contentPartsOf(each, 3).some((part) => part !== each && !part.matches('b, strong, em, mark') && textOf(part));
  return (
    shareOf(elements, connectsValues) > 0.7 &&
    isMostlyConstant(elements.map((each) => ownText(each).replace(/[^\p{L}\p{N}]/gu, ''))) &&
    commonestKind(slot.map(slotText)) !== 'money' &&
    !(hasColumnHeader(slot) && elements[0]?.matches('td, th'))
  );
}

export function typicalSlotValue(slot: Slot): SlotValue {
  const kind = commonestKind(slot.map(slotText));
  return slot.find((each) => kindOf(slotText(each)) === kind) ?? (slot[0] as SlotValue);
}

/** Returns a slot's likely name and its score as a column. A constant or decorative slot scores 0. */
function scoreSlot(slot: Slot, items: number): { name: string; score: number } {
  const { column } = WEIGHT;
  const texts = slot.map(slotText);
  const mayBeConstant =
    isDataCell(slot) ||
    (slot.length < items && !!availabilityIn(texts[0] ?? '')) ||
    POSSIBLY_CONSTANT_KINDS.includes(kindOf(texts[0] ?? '')) ||
    elementOf((slot[0] as SlotValue).target).matches('time');
  if ((slot.length > 2 && !hasVariedValues(texts) && !mayBeConstant) || isConnectingText(slot))
    return { name: '', score: 0 };
  const { target, item } = typicalSlotValue(slot);
  const element = elementOf(target);
  const name = suggestColumnName(element, item);
  if (/[:：]$/.test(texts[0] ?? '') || (isStruckOut(element) && !isOneOf(name, 'price', 'old price')))
    return { name, score: 0 };
  const named = target instanceof Text || !isGenericName(name);
  const varied = new Set(texts).size / texts.length;
  return {
    name: target instanceof Text ? 'labelled' : name,
    score:
      slot.length / items +
      (PREFERRED_NAMES.has(name) ? column.wanted : 0) +
      (named ? column.named : 0) +
      column.varied * varied +
      (name === 'price' && !BARE_PRICE.test(texts[0] ?? '') ? column.wordyPrice : 0),
  };
}

const isMostlyConstant = (texts: string[]) => texts.some((text) => shareOf(texts, (each) => each === text) > 0.7);
export const hasVariedValues = (values: (string | null)[]) =>
  new Set(values.flatMap((value) => value?.replace(/s$/, '') || [])).size > 1;
