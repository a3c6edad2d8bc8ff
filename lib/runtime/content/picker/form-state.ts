// The person may have searched before Gleaner was opened. What the page's form still shows is then turned into steps.

import { maxBy } from '../../../core/base/collections';
import type { Step } from '../../../core/recipe/schema';
import { actionOfAddress } from '../../../core/url/actions';
import { unclobbered } from '../../../page/dom/dom-clobbering';
import { baseUrlOf, resolveUrl } from '../../../page/dom/link';
import { isInsideAny, selfAndAncestors } from '../../../page/dom/traversal';
import { liveNodeOf } from '../../../page/select/flat-view';
import { controlSelector } from '../../../page/selector-gen/control-selector';
import { accountActionOfClick, labelOfControl, looksSignedIn } from '../../../page/values/account-action';
import type { FormState } from '../../rpc/picker-protocol';
import { controlLabel, isSecretField } from '../agent/controls';
import { stepLabelOf, TYPED } from './step-label';

const FIELDS =
  'select:not([multiple]), input:not([type=hidden], [type=submit], [type=button], [type=image], [type=reset])';
const BUTTONS =
  'button:not([type=reset]), input:is([type=submit], [type=button], [type=image]), a[href^="javascript:" i]';
const SUBMIT_BUTTONS = 'button:not([type]), [type=submit], [type=image]';
/** A form with one of these sends a message or logs in. */
const PERSONAL_FIELDS = 'textarea, [type=password], [type=file], [type=email]';
const SEARCH_WORDS =
  /search|find|filter|look ?up|query|such|recherch|chercher|busca|consult|pesquis|cerca|zoek|szukaj|sök|søk|søg|hae\b|hled|поиск|найти|検索|搜索|查询|검색/i;
/** These words send a search too, but for someone who is signed in they may send anything. */
const NEUTRAL_WORDS = /^(go|ok|submit|apply|show|view|display|list|get|anzeigen|afficher|valider|mostrar|ver)\b/i;
const MAX_FIELDS = 20;
/** Without a form, a field's button lies at most this many levels away. */
const MAX_FORMLESS_DEPTH = 4;

type Control = HTMLInputElement | HTMLSelectElement;

/** Returns the step that sets a field as it is, unless it is blank or the address has its value. */
function settingOf(field: Control, address: URL): Omit<Step, 'selector'> | undefined {
  const parts = [...address.searchParams.values(), ...new URLSearchParams(address.hash).values()];
  const isInAddress =
    parts.includes(field.value) || address.pathname.split('/').includes(encodeURIComponent(field.value));
  const isShown = [field, ...(field.labels ?? []), field.nextElementSibling].some((each) => each?.checkVisibility());
  if (isInAddress || field.disabled || !isShown) return;
  if (field instanceof HTMLSelectElement)
    return field.selectedIndex > 0
      ? { do: 'choose', value: controlLabel(field.selectedOptions[0] ?? field) }
      : undefined;
  if (field.type === 'checkbox')
    return field.checked || field.defaultChecked ? { do: 'click', checked: field.checked } : undefined;
  if (field.type === 'radio') return field.checked ? { do: 'click' } : undefined;
  const isTyped = field.matches(TYPED) && !field.readOnly && !isSecretField(field) && !!field.value.trim();
  return isTyped ? { do: 'type', value: field.value } : undefined;
}

/** True if a field that has no button is set to filter. A pager's fields hold numbers, and a theme's switch is as it was made. */
function isFilterSet(field: Control): boolean {
  const option = field instanceof HTMLSelectElement ? field.selectedOptions[0] : undefined;
  const isBox = field.matches('[type=checkbox], [type=radio]');
  const { checked, defaultChecked } = field as HTMLInputElement;
  // A server writes what was posted into the markup.
  if (!field.form && (option ? option.defaultSelected : isBox && checked === defaultChecked)) return false;
  return isBox || !/^\d{1,3}\b/.test(option?.text ?? field.value) || SEARCH_WORDS.test(wordsOf(field));
}

const wordsOf = (element: Element) =>
  ['name', 'id', 'class', 'role', 'type', 'action', 'aria-label', 'placeholder']
    .map((name) => element.getAttribute(name))
    .join(' ');

/** Returns the nearest button that searches with a field. Returns undefined if the field may be for anything else. */
function searchAround(field: Element, isSignedIn: boolean): { button?: Element } | undefined {
  const form = field.closest('form');
  const base = baseUrlOf(field.ownerDocument, location.href);
  const isSearchForm = !!form && SEARCH_WORDS.test(wordsOf(form));
  if (form && actionOfAddress(resolveUrl(form.getAttribute('action'), base) ?? location.href)) return;
  const searches = (button: Element) => {
    const label = labelOfControl(button);
    if (accountActionOfClick(button, base) || /clear|reset|save|advanced/i.test(label)) return false;
    if (SEARCH_WORDS.test(label)) return true;
    const isNeutral = NEUTRAL_WORDS.test(label) || !/\p{L}/u.test(label);
    return isNeutral && (SEARCH_WORDS.test(wordsOf(button)) || (!!label && !!form && (isSearchForm || !isSignedIn)));
  };

  for (const box of selfAndAncestors(field, form?.parentElement).slice(0, form ? undefined : MAX_FORMLESS_DEPTH)) {
    if (box.querySelector(PERSONAL_FIELDS)) return;
    const button = [...box.querySelectorAll(BUTTONS)].find(
      (each) => unclobbered(liveNodeOf(each)).checkVisibility() && searches(each),
    );
    if (button) return { button };
  }
  // Without a button, a field acts as soon as it changes. One whose form has another button is no filter.
  const isFilter = SEARCH_WORDS.test(wordsOf(field)) || isSearchForm || !isSignedIn;
  return isFilter && !form?.querySelector(SUBMIT_BUTTONS) ? {} : undefined;
}

/** `root` is the page's flat view, and `items` are its list's, whose own fields are no part of a search. */
function stepsOfForms(root: Document, items: Element[]): Step[] {
  const [address, listed, isSignedIn] = [new URL(location.href), new Set(items), looksSignedIn(root)];
  const fields = [...root.querySelectorAll(FIELDS)].filter((field) => !isInsideAny(field, listed));
  const set = fields.flatMap((field) => {
    const setting = settingOf(liveNodeOf(field) as Control, address);
    const search = setting && searchAround(field, isSignedIn);
    return search && (search.button || isFilterSet(liveNodeOf(field) as Control)) ? { field, setting, ...search } : [];
  });
  const stepOn = (control: Element, step: Omit<Step, 'selector'>): Step => ({
    ...step,
    selector: controlSelector(control),
    label: stepLabelOf(liveNodeOf(control)),
  });
  // A page may repeat the words in the search box of its header, so only the fullest form is sent.
  const groups = [...Map.groupBy(set, ({ button }) => button)].reverse();
  const [button, group = []] = maxBy(groups, ([by, members]) => members.length + (by ? MAX_FIELDS : 0)) ?? [];
  const steps = group.slice(0, MAX_FIELDS).map(({ field, setting }) => stepOn(field, setting));
  if (button) return [...steps, stepOn(button, { do: 'click' })];
  const last = group.findLastIndex(({ setting }) => setting.do === 'type');
  return steps.map((step, i) => (i === last ? { ...step, enter: true } : step));
}

/** Returns a function that tells whether a form may have brought the page's rows, and how. */
export function watchForms(signal: AbortSignal): (root: Document, items: Element[]) => FormState | undefined {
  // The picker's own clicks will count as activation too.
  let wasUsed = navigator.userActivation.hasBeenActive;
  addEventListener(
    'input',
    () => {
      wasUsed = true;
    },
    { capture: true, signal },
  );
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const { referrer } = unclobbered(document);
  const isFromSite = URL.canParse(referrer) && new URL(referrer).origin === location.origin;
  return (root, items) => {
    if (!items.length || !(wasUsed || isFromSite)) return;
    const hasPostForm = !!root.querySelector('form[method=post i]');
    return {
      steps: stepsOfForms(root, items),
      isFromSite,
      earlierUrl:
        navigation
          .entries()
          .slice(0, navigation.currentEntry?.index)
          .findLast(({ url }) => url && new URL(url).pathname !== location.pathname)?.url ??
        (isFromSite ? referrer : undefined),
      hasPostForm,
      wasRedirected: !!timing?.redirectCount,
    };
  };
}
