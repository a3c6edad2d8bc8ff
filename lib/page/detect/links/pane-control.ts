import { maxBy, sample, shareOf } from '../../../core/base/collections';
import { memoize } from '../../dom/dom-cache';
import { isHidden } from '../../dom/hidden';
import { nameWords } from '../../dom/name-words';
import { textOf, visibleTextOf } from '../../dom/text';
import { containerOf, selfAndAncestors } from '../../dom/traversal';
import { selectElements } from '../../select/select';
import { fieldSelector } from '../../selector-gen/field-selector';
import { accountActionOfClick, labelOfControl } from '../../values/account-action';
import { contentPartsOf, hasOwnText } from '../signals/content-parts';
import { titleScore } from '../signals/item-title';

const CONTROLS =
  'button, a, summary, td, [role], [aria-expanded], [aria-haspopup], [onclick], [tabindex], [data-toggle]';
/** These submit, choose a value, open a menu or have an address of their own. */
const OTHER_CONTROLS =
  ':disabled, form[method=post i] button:not([type=button]), [role=combobox], [role=checkbox], [role=switch], ' +
  '[aria-haspopup]:not([aria-haspopup=dialog], [aria-haspopup=false]), [data-toggle=dropdown], [data-bs-toggle=dropdown], ' +
  'a[href]:not([href^="#"], [href^="javascript:" i], [href=""])';
const STATED = 'summary, [aria-expanded], [aria-haspopup=dialog], [popovertarget], [command=show-modal]';
const TOGGLE_ATTRIBUTE =
  /^(data-)?([\w-]+-)?(toggle|open|target)=#?(modal|collapse|offcanvas|drawer|dialog|accordion)|^data-\w*(box|modal)(-(open|trigger|target|toggle))?=/i;
const TARGET_ATTRIBUTE = /toggle|target|trigger|open|modal|^href$/;
const SHOWING_WORDS = new RegExp(
  String.raw`^\P{L}*(((view|show|see|more|open|full|toggle) )?(more )?(\p{L}+ (?=details))?(details?|info(rmation)?)|quick ?(view|look)|(pre)?view|` +
    '(read|learn|show|see|view) more|expand( row)?|details anzeigen|mehr (erfahren|infos?)|(schnell)?ansicht|(voir (les? )?)?détails?|aperçu( rapide)?|' +
    String.raw`en savoir plus|(ver )?(detalles?|detalhes)|vista rápida|dettagli|szczegóły|подробнее|詳細|详情)\P{L}*$`,
  'iu',
);
/** These words mean the item's details only on a control whose markup says that it opens something. */
const OPENING_WORDS =
  /^\P{L}*(open|show|more|(view|show|see|open|read)( \p{L}+){1,2}|(\p{L}+ )?(spec(ification)?s|description|profile|bio(graphy)?|overview|summary|abstract|about))\P{L}*$/iu;
/** An empty pane beside a list says this. */
const INVITATION =
  /^((please )?(select|choose|pick|click)( on)? (an?|any|one) (\p{L}+( from the list| on the left)?|.{1,40} to (view|see|show|read) .{1,40})|no \p{L}+ selected)\.?$/iu;
const MAX_PANE_LEVELS = 4;
const SHOWING_NAMES =
  /\b(details? control|dt control|quick ?view|expand(er)?|accordion (header|toggle|trigger|title|button))\b/;
/** A control that is labelled so may well open a dialog, but one that is for changing something. */
const ACTING_WORDS =
  /\b(edit|delete|remove|add|buy|order|book|apply|send|share|reply|report|cancel|approve|reject|pay|archive|assign|contact|subscribe)\b/i;
const MAX_EXAMPLES = 2;

/**
 * Returns the control that is known to show an item's details, in the first items that are closed. There is more than one
 * example, since a pane beside the list may show the first item from the start.
 */
export function findPaneControls(items: Element[], base: string): Element[] {
  const examples = items.slice(0, MAX_EXAMPLES + 1).flatMap((item) => {
    const controls = [item, ...item.querySelectorAll(CONTROLS)].filter((each) => rankOf(each, item, base) > 0);
    const control = maxBy(controls, (each) => rankOf(each, item, base));
    return control && !control.matches('[aria-expanded=true], details[open] > *') ? { item, control } : [];
  });
  const [first] = examples;
  if (!first) return titlesBesideEmptyPane(items, base);
  const { selector } = fieldSelector(first.control, first.item, items);
  const hasControl = (item: Element) => selectElements(item, selector).some((each) => rankOf(each, item, base) > 0);
  const isUsual = shareOf(sample(items, 24), hasControl) > 0.5;
  return isUsual ? examples.slice(0, MAX_EXAMPLES).map(({ control }) => control) : [];
}

/** Returns the part by which a pane may name the item. A link that says "Details" is no title, although it scores as one. */
export const paneTitleOf = memoize((item: Element): Element | undefined => {
  const isLabel = (part: Element) =>
    !!part.closest('a, button') && [SHOWING_WORDS, OPENING_WORDS].some((words) => words.test(textOf(part)));
  const parts = contentPartsOf(item).filter((part) => hasOwnText(part) && !isLabel(part));
  return maxBy(parts, (part) => titleScore(part, item));
});

/** Items without a control of their own may be clicked if an empty pane after the list asks for that. */
function titlesBesideEmptyPane(items: Element[], base: string): Element[] {
  const examples = items.slice(0, MAX_EXAMPLES);
  if (!examples.length || examples.some((item) => item.querySelector('input, [role=checkbox]'))) return [];
  const isInvited = selfAndAncestors(containerOf(items))
    .slice(0, MAX_PANE_LEVELS)
    .flatMap((box) => box.nextElementSibling ?? [])
    .some(
      (pane) =>
        !pane.matches('button, label, select') &&
        visibleTextOf(pane)
          .split('\n', 3)
          .some((line) => INVITATION.test(line)),
    );
  const titles = isInvited ? examples.flatMap((item) => paneTitleOf(item) ?? []) : [];
  return titles.filter((title) => !title.closest(`${OTHER_CONTROLS}, label`) && !accountActionOfClick(title, base));
}

/** True if one of the control's attributes names a hidden element by its id. */
function namesHiddenElement(control: Element): boolean {
  return [...control.attributes].some(({ name, value }) => {
    const target =
      TARGET_ATTRIBUTE.test(name) && control.ownerDocument.getElementById(/#([\w-]+)/.exec(value)?.[1] ?? value);
    return !!target && isHidden(target);
  });
}

const withoutName = (label: string, name: string) =>
  name && label.endsWith(name) && label !== name
    ? label.slice(0, -name.length).replace(/\s(for|of|about|on)\s+$/i, '')
    : label;

function rankOf(control: Element, item: Element, base: string): number {
  if (control.matches(OTHER_CONTROLS)) return 0;
  const title = paneTitleOf(item);
  const isTitle = !!title && control.contains(title);
  // A label for screen readers names the item too, as in "View details for Oak desk".
  const label = (
    title && !isTitle ? withoutName(labelOfControl(control), textOf(title)) : labelOfControl(control)
  ).trim();
  const isStated =
    control.matches(STATED) ||
    namesHiddenElement(control) ||
    [...control.attributes].some(({ name, value }) => TOGGLE_ATTRIBUTE.test(`${name}=${value}`));
  const saysSo = !isTitle && !control.matches('td') && SHOWING_WORDS.test(label);
  const isNamed =
    SHOWING_NAMES.test(nameWords(control)) ||
    (isTitle && control.matches('[aria-controls], [role=option][aria-selected]'));
  // A toggle with other words, such as "Size guide", is for something else than the item's details.
  const isAboutItem =
    isTitle ||
    !/\p{L}/u.test(label) ||
    OPENING_WORDS.test(label) ||
    control.matches('summary, [aria-expanded]:not([aria-haspopup])');
  const rank = (saysSo ? 4 : 0) + ((isStated || isNamed) && (saysSo || isAboutItem) ? 2 + Number(isTitle) : 0);
  if (
    !rank ||
    (!isTitle &&
      ACTING_WORDS.test(`${label} ${nameWords(control)} ${control.querySelector('[class]')?.getAttribute('class')}`))
  )
    return 0;
  return accountActionOfClick(control, base) ? 0 : rank;
}
