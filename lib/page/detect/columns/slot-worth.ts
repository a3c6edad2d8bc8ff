import { best, sample, shareOf } from '../../../core/base/collections';
import { parseNumber } from '../../../core/clean/number';
import { type Kind, kindOf } from '../../dom/kinds';
import { isStruckOut } from '../../dom/struck';
import { textOf, tidy } from '../../dom/text';
import { childrenOf, elementOf } from '../../dom/tree';
import { headerOf } from '../../select/table-header';
import { imageOf } from '../../values/image';
import { hasOwnText, ownWords, partsOf } from '../signals/shapes';
import { titleScore } from '../signals/title';
import { WEIGHT } from '../signals/weights';
import { isPlainName, nameFor } from './column-name';
import type { Found, Slot } from './slots';

export const WANTED =
  /^(price|old price|salary|date|image|rating|author|company|location|address|summary|description|text)$/;
/** Twenty things can cost the same or be from today, and the next page's not. */
const STEADY_KINDS: Kind[] = ['money', 'date'];

const BARE_PRICE = /^\D{0,4}\d[\d.,\s]*[^\d/]{0,4}$/;

export interface RankedSlot {
  slot: Slot;
  /** What its column is likely to be called. */
  name: string;
  /** Where it stands in an item. */
  place: number;
  isTitle: boolean;
}

/** The slots that could be columns: the title, then the worthiest first. */
export function rankSlots(slots: Slot[], items: number): RankedSlot[] {
  const title = titleSlotOf(slots, items);
  return slots
    .map((slot, place) => ({ slot, place, isTitle: slot === title, ...judge(slot, items) }))
    .filter(({ isTitle, worth }) => isTitle || worth > 0)
    .sort((a, b) => Number(b.isTitle) - Number(a.isTitle) || b.worth - a.worth);
}

export function shownIn(found?: Found): string {
  const target = found?.target;
  if (!(target instanceof Element)) return tidy(target?.data ?? '');
  return textOf(target) || imageOf(target, 'http://localhost/') || (target.cloneNode() as Element).outerHTML;
}

/** In a table, the first column of words that differ. Elsewhere the part that looks most like a title, and identifies. */
function titleSlotOf(slots: Slot[], items: number): Slot | undefined {
  const worded = slots.filter(
    (slot) => slot.length > items / 2 && textOf(elementOf((slot[0] as Found).target)) && !isWrapping(slot),
  );
  const distinct = (slot: Slot) => new Set(slot.map(shownIn)).size / items;
  const cells = worded.filter((slot) => elementOf((slot[0] as Found).target).matches('td, th') && isHeaded(slot));
  if (cells.length > 0.7 * worded.length)
    return cells.find((slot) => distinct(slot) > 0.7 && commonestKind(slot.map(shownIn)) === 'words') ?? cells[0];
  const score = (slot: Slot) => {
    const some = sample(slot, 5);
    const scores = some.map(({ target, item }) => titleScore(elementOf(target), item));
    return (
      scores.reduce((a, b) => a + b) / some.length +
      WEIGHT.title.identifies * distinct(slot) +
      (isCalledTitle(slot) ? WEIGHT.title.named : 0)
    );
  };
  return best(
    worded.filter((slot) => (slot[0]?.target instanceof Element || isCalledTitle(slot)) && varies(slot.map(shownIn))),
    score,
  );
}

/** A column that a header names is kept, although this page has one county or no fines. "View" and "Edit" are not data. */
export const isDataCell = (slot: Slot) =>
  isHeaded(slot) &&
  slot.every(({ target }) => target instanceof HTMLTableCellElement) &&
  slot.some(({ target }) => !elementOf(target).querySelector('a, button, input'));

const isCalledTitle = ([found]: Slot) => !!found && /^(title|name)\s*:/i.test(textOf(elementOf(found.target)));

export const isHeaded = ([found]: Slot) => !!found && !!headerOf(elementOf(found.target));

/** Its own words, such as "by" and "|", only join the values in it. */
function isWrapping(slot: Slot): boolean {
  const elements = slot.map(({ target }) => target).filter((target) => target instanceof Element);
  const joins = (each: Element) =>
    hasOwnText(each) &&
    partsOf(each, 3).some((part) => part !== each && !part.matches('b, strong, em, mark') && textOf(part));
  return (
    shareOf(elements, joins) > 0.7 &&
    isSteady(elements.map((each) => ownWords(each).replace(/[^\p{L}\p{N}]/gu, ''))) &&
    commonestKind(slot.map(shownIn)) !== 'money' &&
    !(isHeaded(slot) && elements[0]?.matches('td, th'))
  );
}

export function exampleOf(slot: Slot): Found {
  const kind = commonestKind(slot.map(shownIn));
  return slot.find((each) => kindOf(shownIn(each)) === kind) ?? (slot[0] as Found);
}

/** What a slot would be called, and how much it is worth as a column. Nothing for one that is constant or decorative. */
function judge(slot: Slot, items: number): { name: string; worth: number } {
  const { column } = WEIGHT;
  const texts = slot.map(shownIn);
  const mayBeConstant =
    isDataCell(slot) ||
    STEADY_KINDS.includes(kindOf(texts[0] ?? '')) ||
    elementOf((slot[0] as Found).target).matches('time');
  if ((slot.length > 2 && !varies(texts) && !mayBeConstant) || isWrapping(slot)) return { name: '', worth: 0 };
  const { target, item } = exampleOf(slot);
  const element = elementOf(target);
  const called = nameFor(element, item);
  const name =
    called === 'price' && slot.every(({ target }) => isDearerOfTwo(elementOf(target))) ? 'old price' : called;
  if (/[:：]$/.test(texts[0] ?? '') || (isStruckOut(element) && name !== 'old price')) return { name, worth: 0 };
  const named = target instanceof Text || !isPlainName(name);
  const varied = new Set(texts).size / texts.length;
  return {
    name: target instanceof Text ? 'labelled' : name,
    worth:
      slot.length / items +
      (WANTED.test(name) ? column.wanted : 0) +
      (named ? column.named : 0) +
      column.varied * varied +
      (name === 'price' && !BARE_PRICE.test(texts[0] ?? '') ? column.wordyPrice : 0),
  };
}

/** Of two bare amounts side by side, the higher is the old price, whatever a style sheet does to it. */
function isDearerOfTwo(price: Element): boolean {
  const amounts = childrenOf(price.parentElement as Element)
    .map(textOf)
    .filter((text) => kindOf(text) === 'money' && BARE_PRICE.test(text));
  const [mine = 0, other = 0] = [textOf(price), amounts.find((text) => text !== textOf(price))].map((text) =>
    parseNumber(text ?? '', 'en'),
  );
  return amounts.length === 2 && other > 0 && mine > other && !hasOwnText(price.parentElement as Element);
}

const isSteady = (texts: string[]) => texts.some((text) => shareOf(texts, (each) => each === text) > 0.7);
export const varies = (values: (string | null)[]) =>
  new Set(values.flatMap((value) => value?.replace(/s$/, '') || [])).size > 1;

export function commonestKind(texts: string[]): Kind | undefined {
  const kinds = texts.map(kindOf);
  return best(new Set(kinds), (kind) => shareOf(kinds, (each) => each === kind));
}
