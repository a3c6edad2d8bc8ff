import { maxBy, sample, shareOf } from '../../../core/base/collections';
import { nameWords } from '../../dom/name-words';
import { selectElements } from '../../select/select';
import { fieldSelector } from '../../selector-gen/field-selector';
import { accountActionOfClick, labelOfControl } from '../../values/account-action';
import { itemTitleOf } from '../signals/item-title';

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
const SHOWING_WORDS = new RegExp(
  String.raw`^\P{L}*(((view|show|see|more|open|full|toggle) )?(more )?(\p{L}+ (?=details))?(details?|info(rmation)?)|quick ?(view|look)|(pre)?view|` +
    '(read|learn|show|see|view) more|expand( row)?|details anzeigen|mehr (erfahren|infos?)|(schnell)?ansicht|(voir (les? )?)?détails?|aperçu( rapide)?|' +
    String.raw`en savoir plus|(ver )?(detalles?|detalhes)|vista rápida|dettagli|szczegóły|подробнее|詳細|详情)\P{L}*$`,
  'iu',
);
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
  if (!first) return [];
  const { selector } = fieldSelector(first.control, first.item, items);
  const isUsual = shareOf(sample(items, 24), (item) => selectElements(item, selector).length > 0) > 0.5;
  return isUsual ? examples.slice(0, MAX_EXAMPLES).map(({ control }) => control) : [];
}

function rankOf(control: Element, item: Element, base: string): number {
  if (control.matches(OTHER_CONTROLS)) return 0;
  const title = itemTitleOf(item);
  const isTitle = !!title && control.contains(title);
  const label = labelOfControl(control).trim();
  const isStated =
    control.matches(STATED) ||
    [...control.attributes].some(({ name, value }) => TOGGLE_ATTRIBUTE.test(`${name}=${value}`));
  const saysSo = !isTitle && !control.matches('td') && SHOWING_WORDS.test(label);
  const isNamed =
    SHOWING_NAMES.test(nameWords(control)) ||
    (isTitle && control.matches('[aria-controls], [role=option][aria-selected]'));
  // A toggle with other words, such as "Size guide", is for something else than the item's details.
  const isAboutItem =
    isTitle || !/\p{L}/u.test(label) || control.matches('summary, [aria-expanded]:not([aria-haspopup])');
  const rank = (saysSo ? 4 : 0) + ((isStated || isNamed) && (saysSo || isAboutItem) ? 2 + Number(isTitle) : 0);
  if (
    !rank ||
    (!isTitle &&
      ACTING_WORDS.test(`${label} ${nameWords(control)} ${control.querySelector('[class]')?.getAttribute('class')}`))
  )
    return 0;
  return accountActionOfClick(control, base) ? 0 : rank;
}
