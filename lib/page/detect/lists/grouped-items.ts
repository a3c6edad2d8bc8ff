import { isOneOf, maxBy, sample, shareOf } from '../../../core/base/collections';
import { textOf } from '../../dom/text';
import { textLength } from '../../dom/text-length';
import { commonestKind, kindOf } from '../../dom/value-kind';
import { keepRecords } from '../../select/keep-records';
import { headerRowOf } from '../../select/table-header';
import { stableClassesOf } from '../../selector-gen/simple-selectors';
import { contentPartsOf, hasOwnText, visibleChildren } from '../signals/content-parts';
import { HEADING_TAGS, indexKindOf, isShortText } from '../signals/headings';
import { itemTitleOf } from '../signals/item-title';

const MAX_SAMPLED_GROUPS = 8;
const MAX_DEPTH = 6;
/** The members hold at least this share of their groups' text, apart from the headings. */
const MIN_MEMBER_SHARE = 0.7;
const MIN_MEAN_MEMBERS = 1.5;
const LISTS = 'ul, ol, dl, table, tbody';
const MEMBERS = 'li, dt, dd, tr, article, a[href], :is(div, p, section)[class]';
const PAGE_LINK = 'a[href]:not([href^="#"], [href^="javascript:"], [href^="mailto:"], [href^="tel:"])';

interface Group {
  heading: Element;
  body: Element[];
}

/**
 * Returns the items inside these elements, if the elements only group them under headings. An element is either a box
 * that begins with its heading, or a heading whose group follows it.
 */
export function itemsOfGroups(units: Element[]): Element[] | undefined {
  const known = new Set(units);
  for (const groupOf of [groupInside, (unit: Element) => groupAfter(unit, known)]) {
    const some = sample(units, MAX_SAMPLED_GROUPS).flatMap((unit) => groupOf(unit) ?? []);
    const model = some.length > 0.7 * Math.min(units.length, MAX_SAMPLED_GROUPS) && commonestMember(some);
    const membersOf = (group?: Group) => (model && group ? group.body.flatMap((each) => alikeIn(each, model)) : []);
    if (model && areGroups(some, some.map(membersOf))) return keepRecords(units.map(groupOf).flatMap(membersOf));
  }
}

const shownChildren = (element: Element) => visibleChildren(element).filter((child) => textLength(child) > 0);

function groupInside(box: Element): Group | undefined {
  const [heading, ...body] = hasOwnText(box) ? [] : shownChildren(box);
  if (heading && !body.length) return groupInside(heading);
  if (!heading || isShortText(heading)) return heading && { heading, body };
  // A letter or a version may share its block with an introduction.
  const [inner] = shownChildren(heading);
  return inner?.matches(HEADING_TAGS) && isOneOf(indexKindOf(inner), 'letter', 'version')
    ? { heading: inner, body }
    : undefined;
}

function groupAfter(heading: Element, headings: Set<Element>): Group | undefined {
  if (!isShortText(heading)) return;
  const body: Element[] = [];
  const endsGroup = (each: Element) =>
    headings.has(each) ||
    (/^h\d$/.test(each.localName) && each.localName <= heading.localName && /^h\d$/.test(heading.localName));
  for (let at = heading.nextElementSibling; at && !endsGroup(at); at = at.nextElementSibling) body.push(at);
  return body.length ? { heading, body } : undefined;
}

const templateOf = (element: Element) =>
  `${element.localName} ${element.matches('li, dt, dd, tr') ? '' : stableClassesOf(element)[0]}`;
const isSubheading = (element: Element) => element.matches(HEADING_TAGS) && !element.querySelector(PAGE_LINK);

/** Returns what lies in the lists and wrappers of a group's body. */
function contentsOf(elements: Element[], depth = 0): Element[] {
  return elements.flatMap((element) => {
    if (isSubheading(element) || element.matches('thead') || !textLength(element)) return [];
    return depth < MAX_DEPTH && isWrapper(element) ? contentsOf(shownChildren(element), depth + 1) : element;
  });
}

function isWrapper(element: Element): boolean {
  if (element.matches(LISTS)) return true;
  if (hasOwnText(element) || element.matches('li, dt, dd, article, a')) return false;
  const children = shownChildren(element).filter((child) => !isSubheading(child));
  const areAlike = children.length > 1 && new Set(children.map(templateOf)).size === 1;
  return (
    (areAlike && children.every((child) => child.matches(MEMBERS))) ||
    (children.length > 0 && children.every(isWrapper))
  );
}

function commonestMember(groups: Group[]): Element | undefined {
  const contents = groups.flatMap(({ body }) => contentsOf(body));
  const [, alike = []] = maxBy(Map.groupBy(contents, templateOf), ([, each]) => lengthOf(each)) ?? [];
  // A definition belongs to its term, unless the term is the group's heading.
  const model = (alike[0]?.matches('dd') && contents.find((each) => each.matches('dt'))) || alike[0];
  return model?.matches(MEMBERS) ? model : undefined;
}

function alikeIn(element: Element, model: Element): Element[] {
  if (templateOf(element) !== templateOf(model))
    return shownChildren(element).flatMap((child) => alikeIn(child, model));
  return textLength(element) && !element.matches('tr:not(:has(> td))') ? [element] : [];
}

const lengthOf = (elements: Element[]) => elements.reduce((sum, each) => sum + textLength(each), 0);
const pageLinkOf = (element: Element) => element.closest(PAGE_LINK) ?? element.querySelector(PAGE_LINK);

/** False for records that have a title and a list of their own, such as a plan with its features. */
function areGroups(groups: Group[], members: Element[][]): boolean {
  const all = members.flat();
  // Tables with different headers are different lists.
  if (new Set(members.flatMap(([first]) => (first && headerRowOf(first)) ?? []).map(textOf)).size > 1) return false;
  const held = all.flatMap((each) =>
    each.matches('dt:has(+ dd)') ? [each, each.nextElementSibling as Element] : each,
  );
  if (lengthOf(held) < MIN_MEMBER_SHARE * lengthOf(groups.flatMap(({ body }) => contentsOf(body)))) return false;
  const some = sample(all, 40);
  const names = some.map((each) => textOf(itemTitleOf(each) ?? each));
  const kind = commonestKind(names);
  const areOfOneKind =
    shareOf(names, (name) => kindOf(name) === kind) >= 0.8 &&
    shareOf(some, (each) => /^[^:\n]{1,25}[:：]\s/.test(textOf(each)) && !pageLinkOf(each)) < 0.7 &&
    new Set(some.map(textOf)).size > 0.8 * some.length;
  const kinds = groups.map(({ heading }) => indexKindOf(heading));
  // A log with one entry for each day may have several on its next page.
  if (all.length <= groups.length) return kinds.every(Boolean) && all.every((each) => each.matches('li, dt'));
  if (!areOfOneKind) return false;
  if (shareOf(kinds, (each) => isOneOf(each, 'letter', 'version')) > 0.7) return true;
  const isNamedRecord = ({ heading }: Group, i: number) =>
    !kinds[i] && (!!pageLinkOf(itemTitleOf(heading) ?? heading) || /[:：]$/.test(textOf(heading)));
  if (groups.filter(isNamedRecord).length > groups.length / 2 || all.length < MIN_MEAN_MEMBERS * groups.length)
    return false;
  const addresses = some.map((each) => pageLinkOf(itemTitleOf(each) ?? each)?.getAttribute('href'));
  const haveOwnPages =
    new Set(addresses.filter(Boolean)).size > 0.8 * some.length && new Set(names).size > 0.7 * some.length;
  const isList = some.every((each) => each.matches('li, dt, dd, tr'));
  const varyInSize = new Set(members.map(({ length }) => length)).size > 1;
  if (haveOwnPages) return isList || varyInSize || areDistinctRecords(all);
  return (
    varyInSize &&
    (some.every((each) => each.matches('dt')) || areDistinctRecords(all) || (isList && kinds.every(Boolean)))
  );
}

/**
 * True if each item has a distinct name and some other text. Labels such as "beds" recur, but the names of records do
 * not.
 */
export function areDistinctRecords(items: Element[]): boolean {
  const texts = sample(items, 60).map((item) => contentPartsOf(item).filter(hasOwnText).map(textOf));
  const names = texts.map((parts) => parts.find((text) => kindOf(text) === 'words'));
  const isLabelled = (parts: string[]) => parts.length === 2 && parts.some((text) => /[:：]$/.test(text));
  return (
    shareOf(texts, (parts) => parts.length > 1 && !isLabelled(parts)) > 0.7 && new Set(names).size > 0.8 * names.length
  );
}
