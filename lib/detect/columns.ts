import { imageOf } from '../extract/image';
import { isText, readable, readValue } from '../extract/read-value';
import { isStruckOut } from '../extract/struck';
import { textOf, tidy } from '../extract/text';
import type { Field, List } from '../recipe/schema';
import { type Kind, kindOf } from '../select/kinds';
import { select, selectElements } from '../select/select';
import { best, elementOf, sample, shareOf } from '../select/tree';
import { either } from '../select/write/either';
import { fieldSelector } from '../select/write/field-selector';
import { listSelector } from '../select/write/list-selector';
import { columnFor } from './column';
import { isPlainName, nameFor, withDistinctNames } from './column-name';
import { typeOf } from './column-type';
import { areSeveralSiblings, followersOf } from './records';
import { hasOwnText, ownWords, partsOf, typicalOf } from './shapes';
import { type Found, type Slot, slotsOf } from './slots';
import { headerOf } from './table-header';
import { titleLinkOf, titleScore } from './title';
import { WEIGHT } from './weights';

const ITEMS_READ = 24;
const MOST_COLUMNS = 10;
/** A table's header says that each of its columns matters. */
const MOST_HEADED_COLUMNS = 25;
/** Of the columns that nothing gives a name to. */
const MOST_UNNAMED = 2;
const SLOTS_TRIED = 16;
/** An item has one of each. A second, in items that lack the first, is the same thing marked up otherwise. */
const SINGLE = /^(title|price|old price|image|date)$/;
const WANTED = /^(price|salary|date|image|rating|author|company|location|address|summary|description|text)$/;

/** Twenty things can cost the same or be from today, and the next page's not. */
const STEADY_KINDS: Kind[] = ['money', 'date'];

interface Column {
  field: Field;
  /** For each of the items read. */
  values: (string | null)[];
  nodes: Node[][];
  /** Where it stands in an item. */
  place: number;
}

/** The list of these items, with the columns that a person would want: the title first, the link last. */
export function tableOf(found: Element[], base: string): List & { fields: Field[] } {
  const document = (found[0] as Element).ownerDocument;
  const selector = listSelector(found, typicalOf(found));
  const all = selectElements(document, selector);
  const members = new Set<Node>(all);
  const items = sample(all, ITEMS_READ);
  const following = new Map(all.map((item, i) => [item, all[i + 1]]));
  const several = areSeveralSiblings(members);
  const slots = slotsOf(items, (item) => [item, ...(several ? followersOf(item, members) : [])]);

  const read = (field: Field, place: number): Column => {
    const nodes = items.map((item) =>
      readable(select(item, field.selector ?? '', following.get(item)), field.read).slice(0, field.all ? undefined : 1),
    );
    const values = nodes.map(
      (each) => each.flatMap((node) => readValue(node, field.read, base) ?? []).join('\n') || null,
    );
    return { field, nodes, values, place };
  };
  const columns: Column[] = [];
  const isTaken = ({ target, item }: Found) =>
    columns.some(
      ({ nodes, field }) => field.read !== 'link' && nodes[items.indexOf(item)]?.some((node) => node === target),
    );

  const isInside = ({ target, item }: Found) =>
    columns.some(
      ({ nodes, field }) => isText(field.read) && nodes[items.indexOf(item)]?.some((node) => node.contains(target)),
    );

  const title = titleSlotOf(slots, items.length);
  const ranked = slots
    .map((slot, place) => ({ slot, place: slot === title ? -1 : place, ...judge(slot, items.length) }))
    .filter(({ slot, worth }) => slot === title || worth > 0)
    .sort((a, b) => Number(b.slot === title) - Number(a.slot === title) || b.worth - a.worth);
  const headed = ranked.filter(({ slot }) => isHeaded(slot)).length;
  const most = headed > MOST_COLUMNS / 2 ? MOST_HEADED_COLUMNS : MOST_COLUMNS;

  let tried = 0;
  for (const { slot, place, name } of ranked) {
    const left = slot.filter((each) => !isTaken(each));
    const twin = SINGLE.test(name) ? columns.find(({ field }) => field.name === name) : undefined;
    const fillsGaps = twin && shareOf(left, ({ item }) => !twin.values[items.indexOf(item)]) > 0.8;
    if (!left.length || (!fillsGaps && (left.length < slot.length / 2 || columns.length >= most - 1))) continue;
    if (!fillsGaps && slot !== title) {
      const unnamed = columns.filter(({ field }) => isPlainName(field.name)).length;
      const texts = items.map((item) => shownIn(slot.find((each) => each.item === item)) || null);
      const isSecond =
        (twin && name !== 'date' && name !== 'title') || (!WANTED.test(name) && shareOf(left, isInside) > 0.5);
      if (
        isSecond ||
        (isPlainName(name) && unnamed >= MOST_UNNAMED + (columns.length < 6 ? 1 : 0)) ||
        repeatsAny(texts, columns)
      )
        continue;
      if (shareOf(texts, Boolean) < leastFilled(name, slot)) continue;
    }
    if (++tried > SLOTS_TRIED + headed) break;
    const { target, item } = exampleOf(left);
    const written = columnFor(target, item, items);
    const keepsName = isHeaded(slot) || /^(author|company|description)$/.test(written.name);
    const named =
      slot === title
        ? keepsName
          ? written.name.replace(/^description$/, 'text')
          : 'title'
        : /^(title|name)$/.test(written.name)
          ? 'subtitle'
          : written.name;
    const column = read({ ...written, name: named }, place);
    if (twin && fillsGaps) {
      const both = twin.field.read === column.field.read && either(twin.field.selector, column.field.selector);
      const merged = both && read({ ...twin.field, selector: both }, twin.place);
      if (merged && twin.values.every((value, i) => !value || value === merged.values[i])) Object.assign(twin, merged);
    } else if (
      slot === title ||
      ((varies(column.values) || (!twin && /^(price|date)$/.test(name) && column.values.every(Boolean))) &&
        isOfOneKind(column) &&
        !repeatsAny(column.values, columns))
    )
      columns.push(column);
  }

  const link = linkFieldOf(items);
  const linked = link && read(link, Infinity);
  if (linked && varies(linked.values)) columns.push(linked);
  const lang = document.documentElement.lang;
  const fields = columns
    .sort((a, b) => orderOf(a) - orderOf(b))
    .map(({ field, values }) => ({
      ...field,
      ...(field.name === 'number' && counts(values) && { name: 'rank' }),
      ...typeOf(field.name === 'number' ? { ...field, name: '' } : field, values, lang),
    }));
  return { selector, fields: withDistinctNames(fields) };
}

/** The title, the prices, the rest as the page has it, and then the addresses, which nobody reads. */
function orderOf({ field, place }: Column): number {
  if (place < 0) return -3;
  return field.name === 'price'
    ? -2
    : field.name === 'old price'
      ? -1
      : field.read === 'image'
        ? Number.MAX_VALUE
        : place;
}

const counts = (values: (string | null)[]) =>
  values.map((value) => Number(value?.replace(/\D/g, ''))).every((n, i, all) => n > (all[i - 1] ?? 0));

function shownIn(found?: Found): string {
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
    return scores.reduce((a, b) => a + b) / some.length + WEIGHT.title.identifies * distinct(slot);
  };
  return best(
    worded.filter((slot) => slot[0]?.target instanceof Element && varies(slot.map(shownIn))),
    score,
  );
}

const isHeaded = ([found]: Slot) => !!found && !!headerOf(elementOf(found.target));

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
    !elements[0]?.matches('td, th')
  );
}

function exampleOf(slot: Slot): Found {
  const kind = commonestKind(slot.map(shownIn));
  return slot.find((each) => kindOf(shownIn(each)) === kind) ?? (slot[0] as Found);
}

/** What a slot would be called, and how much it is worth as a column. Nothing for one that is constant or decorative. */
function judge(slot: Slot, items: number): { name: string; worth: number } {
  const { column } = WEIGHT;
  const texts = slot.map(shownIn);
  const mayBeConstant =
    STEADY_KINDS.includes(kindOf(texts[0] ?? '')) || elementOf((slot[0] as Found).target).matches('time');
  if ((slot.length > 2 && !varies(texts) && !mayBeConstant) || isWrapping(slot)) return { name: '', worth: 0 };
  const { target, item } = exampleOf(slot);
  const element = elementOf(target);
  const name = nameFor(element, item);
  if (/[:：]$/.test(texts[0] ?? '') || (isStruckOut(element) && name !== 'old price')) return { name, worth: 0 };
  const named = target instanceof Text || !isPlainName(name);
  const varied = new Set(texts).size / texts.length;
  return {
    name: target instanceof Text ? 'labelled' : name,
    worth:
      slot.length / items +
      (WANTED.test(name) ? column.wanted : 0) +
      (named ? column.named : 0) +
      column.varied * varied,
  };
}

const leastFilled = (name: string, slot: Slot) =>
  name === 'old price' || isHeaded(slot) ? 0 : WEIGHT.column.leastFilled;

const isSteady = (texts: string[]) => texts.some((text) => shareOf(texts, (each) => each === text) > 0.7);
const varies = (values: (string | null)[]) => new Set(values.filter(Boolean)).size > 1;

/** The values say again what a column says, as "Add Blue Mug to cart" does, or a part of it. */
function repeatsAny(values: (string | null)[], columns: Column[]): boolean {
  const plain = (text: string) => text.replace(/\s+/g, '').toLowerCase();
  const pairsWith = ({ values: others }: Column) =>
    values.flatMap((value, i) => (value ? [[plain(value), plain(others[i] ?? '')]] : []));
  return columns.some((column) => {
    const isTitle = column.place < 0;
    const same = ([mine = '', theirs = '']: string[]) =>
      mine === theirs ||
      (!!theirs && isTitle && mine.includes(theirs) && mine.length < theirs.length + 30) ||
      (mine.length > 3 && theirs.includes(mine) && mine.length > 0.6 * theirs.length);
    return shareOf(pairsWith(column), same) > 0.8;
  });
}

function commonestKind(texts: string[]): Kind | undefined {
  const kinds = texts.map(kindOf);
  return best(new Set(kinds), (kind) => shareOf(kinds, (each) => each === kind));
}

/** A few words among prices, such as "Sold out", are part of a price column. Prices among dates are a wrong selector. */
function isOfOneKind({ values, nodes, field }: Column): boolean {
  const first = nodes.flat()[0];
  if (field.read === 'image' || field.all || (first && headerOf(elementOf(first)))) return true;
  const texts = values.filter((value) => value !== null);
  const kind = commonestKind(texts);
  const share = (wanted?: Kind) => shareOf(texts, (text) => kindOf(text) === wanted);
  return share(kind) >= 0.8 || (kind === 'words' ? share(kind) > 0.5 : share(kind) + share('words') >= 0.9);
}

function linkFieldOf(items: Element[]): Field | undefined {
  for (const item of [typicalOf(items), ...items.slice(0, 3)]) {
    const link = titleLinkOf(item, items);
    if (link)
      return {
        name: 'link',
        selector: link.contains(item) ? ':scope' : fieldSelector(link, item, items).selector,
        read: 'link',
      };
  }
}
