import { styledHidingOf } from '../../dom/computed-style';
import { continues, foldsRestOf, isFolded } from '../../dom/folds';
import { isLigatureIcon } from '../../dom/lines';
import { nameWords } from '../../dom/name-words';
import { isStruckOut } from '../../dom/strikethrough';
import { textOf } from '../../dom/text';
import { childrenOf } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { gridCellsOf } from '../../select/table-grid';
import { headerRowOf } from '../../select/table-header';
import { COST, cheapest } from '../../selector-gen/costs';
import { labelledTexts } from '../../selector-gen/labels';
import { plainClassOf } from '../../selector-gen/plain-class';
import { nameSelectorsOf, stableClassesOf } from '../../selector-gen/simple-selectors';
import { imageUrlOf, isPicture } from '../../values/image';
import { ratingAround } from '../../values/shop/rating';
import { hasOwnText, ownText, visibleChildren } from '../signals/content-parts';
import { isHiddenTwin } from '../signals/hidden-picture';
import { itemTitleOf } from '../signals/item-title';
import { isContactCard } from '../signals/offered-contacts';
import { expandToWholeValue } from '../signals/whole-value';

const MAX_VALUES = 60;
const MIN_DRAWING_PX = 80;
const CONTROLS =
  'button, select, textarea, input, svg, dialog, [role=button], [role=tooltip], [role=menu], [role=dialog]';
const DECORATION =
  /\b(btn|button|tooltip|popover|modal|share|sharing|social|wishlist|swatch\w*|signature|dropdown|quick ?(view|add|shop)|icon|emoji|smilie|spinner)\b/;
const FLOW = /^(p|br|ul|ol|blockquote|pre|h[2-6]|hr|table|figure)$/;

/** One value of an item, and the item that it is in. */
export interface SlotValue {
  target: Element | Text;
  item: Element;
}

/** The corresponding value of each item that has one. A slot is a candidate for a column. */
export type Slot = SlotValue[];

/** Groups the items' corresponding values into slots. `recordOf` returns the elements that make up an item. The `nested` items of a tree keep their values from the items around them. */
export function alignSlots(items: Element[], recordOf: (item: Element) => Element[], nested?: Set<Element>): Slot[] {
  const slots = new Map<string, Slot>();
  for (const item of items) {
    const seen = new Map<string, number>();
    for (const [slotKey, target] of valuesIn(recordOf(item), nested).slice(0, MAX_VALUES)) {
      const nth = seen.get(slotKey) ?? 0;
      seen.set(slotKey, nth + 1);
      const key = `${slotKey} ${nth}`;
      slots.set(key, [...(slots.get(key) ?? []), { target, item }]);
    }
  }
  return [...slots.values()];
}

/** Returns the possible cell values of a record, each with a key that is the same from item to item. */
function valuesIn(record: Element[], nested?: Set<Element>): [string, Element | Text][] {
  const values = new Map<Element | Text, string>();
  const [item] = record as [Element];
  const isTable = !!headerRowOf(item);
  const visit = (element: Element, parentKey: string) => {
    if (values.size >= MAX_VALUES || (element !== item && nested?.has(element))) return;
    const key = slotKeyOf(element, parentKey);
    // A rating's classes and icons differ with its value, so they are no part of its key.
    if (
      !record.includes(element) &&
      !element.matches('td') &&
      ratingAround(element) === element &&
      !isStyledAway(element)
    )
      return void values.set(element, 'rating');
    if (!record.includes(element) && (isDecoration(element, item) || isStyledAway(element))) return;
    if (
      isTable &&
      element.parentElement === item &&
      (textOf(element) || !element.firstElementChild) &&
      !hasSeveralFacts(element)
    )
      return void values.set(element, key);
    if (!(nested?.size && element === item) && isRunningText(element)) return void values.set(element, key);
    if (isContentPicture(element) && !isHiddenTwin(element)) values.set(element, key);
    else if (hasOwnText(element)) {
      const labelled = labelledTexts(element);
      for (const [label, value] of labelled) values.set(value, `${key} ${textOf(label)}`);
      const whole = expandToWholeValue(element, item);
      if (!labelled.length && !values.has(whole)) values.set(whole, whole === element ? key : `${parentKey} whole`);
    }
    // Emphasised words belong to their sentence, and are not values of their own.
    const isSentence = values.has(element) && ownText(element).length > 15;
    for (const child of visibleChildren(element))
      if (!(isSentence && child.matches('b, strong, em, mark, code'))) visit(child, key);
  };
  for (const [i, element] of record.entries()) visit(element, String(i));
  return Array.from(values, ([target, key]) => [
    `${key}${target instanceof Element && isStruckOut(target) ? ' struck' : ''}`,
    target,
  ]);
}

/**
 * Returns an element's slot key. A well-named element is keyed by its name alone, because its wrappers vary between
 * items.
 */
function slotKeyOf(element: Element, parentKey: string): string {
  if (element.matches('td, th'))
    return `${parentKey} cell ${gridCellsOf(element.parentElement as Element).indexOf(element)}`;
  const [name] = cheapest(nameSelectorsOf(element), 1);
  const plain = plainClassOf(element);
  const inCell = /^.* cell \d+/.exec(parentKey)?.[0] ?? '';
  if (/^\d+$/.test(parentKey)) return `${parentKey} item`;
  return name && name.cost <= COST.classPrefix
    ? `${inCell} ${element.localName}${plain ? `.${plain}` : name.css}`
    : `${parentKey}>${element.localName}.${stableClassesOf(element).join('.')}`;
}

/** True for text that a style sheet hides. A fold is no column either, if it only completes the text beside it. */
function isStyledAway(element: Element): boolean {
  if (!styledHidingOf(element) || !textOf(element)) return false;
  const before = element.previousElementSibling;
  return (
    !isFolded(element) || (!!before && continues(element, before)) || foldsRestOf(element.parentElement as Element)
  );
}

function isDecoration(element: Element, item: Element): boolean {
  if (isLigatureIcon(element)) return true;
  if (!element.matches(CONTROLS) && !DECORATION.test(nameWords(element))) return false;
  if (element.contains(itemTitleOf(item) ?? null) && !element.matches('svg, select')) return false;
  // A control can still hold data: a whole card can be a button, a price can be on one, and a picture can be in a
  // "quick view" link.
  return (
    !element.querySelector('h2, h3, h4') &&
    kindOf(textOf(element)) !== 'money' &&
    ![...element.querySelectorAll('img')].some(isContentPicture)
  );
}

/** True if the element's paragraphs or lines form one text, such as a post, and so belong in one cell. */
function isRunningText(element: Element): boolean {
  const children = childrenOf(element);
  const flows = children.filter((child) => FLOW.test(child.localName));
  if (!flows.length || element.querySelector(':scope > :is(h2, h3, h4) a')) return false;
  if (hasOwnText(element)) {
    const link = children.find((child) => child.matches('a[href]') && textOf(child));
    const isHeaded = !!link && textOf(element).startsWith(textOf(link)) && ownText(element).length < 150;
    return textOf(element).length > 60 && !isHeaded && !labelledTexts(element).length;
  }
  const plain = children.filter((child) =>
    child.matches('p:not([class]), p[dir], br, ul:not([class]), ol:not([class]), blockquote'),
  );
  const named = /\b(content|body|text|message|description|excerpt|summary)\b/.test(nameWords(element));
  const isOneText =
    plain.some((child) => child.matches('p')) &&
    (plain.length === children.length ||
      ((named || plain.length > 1) &&
        !element.querySelector(':is(h2, h3, h4):not(blockquote *), time:not(blockquote *)')));
  return isOneText && !isContactCard(element);
}

/** True for a cell with several values, such as a title above a summary, which become separate columns. */
const hasSeveralFacts = (cell: Element) =>
  !!cell.querySelector('div, p, h2, h3, h4, table') && textOf(cell).includes('\n');

function isContentPicture(element: Element): boolean {
  if (!isPicture(element) || element.localName === 'picture' || textOf(element)) return false;
  const small = ['width', 'height'].some((side) => Number.parseInt(element.getAttribute(side) ?? '', 10) < 40);
  const url = imageUrlOf(element, 'http://localhost/');
  // A drawing is an icon, unless it is given the size of a picture.
  const isLarge = Number.parseInt(element.getAttribute('height') ?? '', 10) >= MIN_DRAWING_PX;
  return !small && !!url && (isLarge || !/\.svg(\?|$)/.test(url));
}
