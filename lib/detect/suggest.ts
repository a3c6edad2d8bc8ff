import { baseOf } from '../extract/link';
import { readable, readValue } from '../extract/read-value';
import { isStruckOut } from '../extract/struck';
import { isUnread, textOf } from '../extract/text';
import type { Field, List } from '../recipe/schema';
import { kindOf } from '../select/kinds';
import { select, selectElements } from '../select/select';
import { best, lineage, sample, shareOf } from '../select/tree';
import { fieldSelector } from '../select/write/field-selector';
import { listSelector } from '../select/write/list-selector';
import { classesOf } from '../select/write/names';
import { unusedName } from '../words';
import { columnFor } from './column';
import { innerList } from './inner-list';
import { FURNITURE, meansList } from './is-list';
import { repeatsAround } from './items';
import { partsOf, Shapes } from './shapes';
import { titleLinkOf, titleOf } from './title';
import { wholeValue } from './whole-value';

const GROUPS_TRIED = 8;
/** A short menu or a pager weighs less than this. */
const LEAST_WEIGHT = 7;
const MOST_LISTS = 4;
const MOST_COLUMNS = 6;

/** The page's lists with their likeliest columns, the main one first. Each is what a click on a title would give. */
export function suggestLists(document: Document, url: string): List[] {
  const shapes = new Shapes();
  const found: Element[][] = [];
  const groups = siblingGroups(document).map((group) => ({ group, weight: weightOf(group, shapes) }));
  for (const { group } of groups.sort((a, b) => b.weight - a.weight).slice(0, GROUPS_TRIED)) {
    const title = titleOf(group[1] as Element);
    if (!title || found.some((items) => items.some((item) => item.contains(title)))) continue;
    const [repeat] = repeatsAround(title, shapes);
    if (!repeat || !meansList(title, repeat, { opened: false, hasColumns: false })) continue;
    const last = partsOf(repeat.item).at(-1);
    const inner = last && repeat.parts > 4 ? innerList(last, repeat.item, repeat.items) : undefined;
    const { item, items } = inner?.grouped ? inner : repeat;
    if (items.length > 2 && !found.some((others) => others.includes(item))) found.push(items);
  }
  const weighed = found
    .map((items) => ({ items, weight: weightOf(items, shapes) }))
    .sort((a, b) => b.weight - a.weight);
  const lists = weighed
    .filter(({ weight }) => weight >= LEAST_WEIGHT)
    .slice(0, MOST_LISTS)
    .map(({ items }) => items);
  const suggested = lists.map((items) => withColumns(document, listSelector(items), baseOf(document, url)));
  return suggested.filter((list) => list.fields?.length);
}

function siblingGroups(document: Document): Element[][] {
  return [...(document.body?.querySelectorAll(':not(svg *, select, p)') ?? []), document.body].flatMap((parent) => {
    if (!parent || parent.childElementCount < 3) return [];
    const groups = Map.groupBy(parent.children, (child) => `${child.localName} ${classesOf(child)[0]}`);
    return [...groups.values()].filter((group) => group.length > 2 && !group[0]?.matches('p, br, script, td'));
  });
}

/** A main list has many items that are alike, each with several parts and a fair amount of text. */
function weightOf(items: Element[], shapes: Shapes): number {
  const some = sample(items, 6);
  const mean = (measure: (item: Element) => number) => some.reduce((sum, item) => sum + measure(item), 0) / some.length;
  const aside = lineage(some[0] as Element).some(
    (each) =>
      isUnread(each) ||
      each.matches(`${FURNITURE}, header, footer, aside`) ||
      (each.localName !== 'body' &&
        /(^|[\s_-])(menu|nav|footer|filters?|facets?)($|[\s_-])/i.test(each.getAttribute('class') ?? '') &&
        !each.closest('main')),
  );
  const holdsLists = mean((item) => (item.querySelectorAll('a').length > 25 ? 0.2 : 1));
  const likeness = mean((item) => shapes.similarity(item, some[1] as Element)) ** 2;
  const content = mean((item) => Math.min(partsOf(item, 6).length, 6) * Math.sqrt(Math.min(textOf(item).length, 200)));
  return items.length ** 0.7 * content * likeness * holdsLists * (aside ? 0.1 : 1);
}

function withColumns(document: Document, selector: string, base: string): List {
  const items = selectElements(document, selector);
  const some = sample(items, 30);
  const item = best(some.slice(0, 3), (each) => partsOf(each).length);
  const fields: Field[] = [];
  if (!item) return { selector, fields };
  const taken: (string | null)[][] = [];
  const offer = (field: Field) => {
    const values = some.map(
      (each) =>
        readable(select(each, field.selector), field.read)
          .slice(0, 1)
          .map((node) => readValue(node, field.read, base))[0] ?? null,
    );
    const repeats = taken.some(
      (other) =>
        shareOf(
          values.map((value, i) => !value || other[i]?.includes(value)),
          Boolean,
        ) > 0.8,
    );
    if (repeats || shareOf(values, Boolean) < 0.5 || new Set(values.filter(Boolean)).size < 2) return;
    taken.push(values);
    fields.push({
      ...field,
      name: unusedName(
        field.name,
        fields.map(({ name }) => name),
      ),
    });
  };
  const parts = partsOf(item, 14);
  const prices = parts
    .filter((part) => kindOf(textOf(part)) === 'money')
    .sort((a, b) => Number(isStruckOut(a)) - Number(isStruckOut(b)));
  const link = titleLinkOf(item, items);
  for (const part of new Set([titleOf(item), ...prices.slice(0, 2), ...parts])) {
    if (part && fields.length < MOST_COLUMNS - 1) offer(columnFor(wholeValue(part, item), item, some));
  }
  if (link)
    offer({
      name: 'link',
      selector: item.contains(link) ? fieldSelector(link, item, some).selector : ':scope',
      read: 'link',
    });
  return { selector, fields };
}
