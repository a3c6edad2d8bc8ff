import type { Step } from '../../../core/recipe/schema';
import { unclobbered } from '../../../page/dom/dom-clobbering';
import { collapseWhitespace } from '../../../page/dom/whitespace';
import { flatTreeParent } from '../../../page/select/flat-view';
import type { StepFailure, StepKey } from '../../rpc/agent-protocol';
import { clickScriptLink } from '../../rpc/script-link-click';

const SECRET_NAMES = /pass(word|code|wort|phrase)?\b|passw|pwd|\bpin\b|\botp\b|\bcv[vc]\b/i;
const SECRET_TYPES = /password|one-time-code|cc-/;

/** True for a password field, also after "show password" has been pressed, and for a card number or a one-time code. */
export function isSecretField(field: Element): boolean {
  const attributes = (...names: string[]) => names.map((name) => field.getAttribute(name) ?? '').join(' ');
  return (
    field.matches('input') &&
    (SECRET_TYPES.test(attributes('type', 'autocomplete')) ||
      SECRET_NAMES.test(attributes('name', 'id', 'placeholder', 'aria-label').replaceAll('_', ' ')))
  );
}

export const isVisible = (element: Element) =>
  unclobbered(element).checkVisibility({ visibilityProperty: true }) || unclobbered(element).matches('input, select');

export const isDisabled = (element: Element) =>
  !!unclobbered(element).closest(':disabled, [aria-disabled=true]') ||
  [element, flatTreeParent(element)].some(
    (each) => each && /(^|[\s_-])disabled($|\s)/i.test(unclobbered(each).getAttribute('class') ?? ''),
  );

/** Returns undefined for a control that is neither a checkbox nor a switch. */
export function isChecked(control: Element): boolean | undefined {
  if (control.matches('input[type=checkbox]')) return (control as HTMLInputElement).checked;
  const stated = control.getAttribute('aria-checked') ?? control.getAttribute('aria-pressed');
  return stated === null ? undefined : stated === 'true';
}

/** Returns the link that fills a tab, since the page may listen there and not on the tab. Otherwise returns the control. */
export function clickTargetOf(control: Element): Element {
  const tab = unclobbered(control);
  const link = tab.matches('[role=tab]') && tab.querySelector('a');
  if (!link || link.textContent.trim() !== tab.textContent.trim()) return control;
  // A link with an address loads its content into the panel that the tab controls.
  return tab.matches('[aria-controls]') || !link.matches('[href]:not([href^="#"])') ? link : control;
}

/** Also dispatches the events that precede a click, since some pages act on those. */
export function dispatchClick(target: Element): void {
  const element = unclobbered(clickTargetOf(target));
  if (element instanceof HTMLOptionElement) {
    element.selected = true;
    dispatchChange(element.closest('select') ?? element);
    return;
  }
  const { x, y, width, height } = element.getBoundingClientRect();
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    detail: 1,
    clientX: x + width / 2,
    clientY: y + height / 2,
  };
  const pointer = { ...init, pointerId: 1, pointerType: 'mouse', isPrimary: true };
  element.dispatchEvent(new PointerEvent('pointerdown', { ...pointer, buttons: 1 }));
  element.dispatchEvent(new MouseEvent('mousedown', { ...init, buttons: 1 }));
  element.dispatchEvent(new PointerEvent('pointerup', pointer));
  element.dispatchEvent(new MouseEvent('mouseup', init));
  if (!clickScriptLink(element)) element.dispatchEvent(new MouseEvent('click', init));
}

const dispatchChange = (field: Element) => {
  field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertText' }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
};

function dispatchKey(field: Element, key: string, code: number, types: string[]): boolean {
  const init = { key, keyCode: code, which: code, bubbles: true, cancelable: true, composed: true };
  return types.map((type) => field.dispatchEvent(new KeyboardEvent(type, init))).every(Boolean);
}

/** React tracks `value` in the main world and does not see it being set from here, so it takes the event for typing. */
function typeInto(field: Element, text: string): StepFailure | undefined {
  if (isSecretField(field)) return 'password';
  const isInput = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!isInput && !(field instanceof HTMLElement && field.isContentEditable)) return 'wrong-element';
  field.focus({ preventScroll: true });
  const last = text.at(-1) ?? 'Backspace';
  dispatchKey(field, last, 0, ['keydown']);
  if (isInput) field.value = text;
  else field.textContent = text;
  dispatchChange(field);
  dispatchKey(field, last, 0, ['keyup']);
}

const KEY_CODES = { ArrowDown: 40, Enter: 13 };

/** A synthetic Enter submits no form by itself, so this does that too. */
export function pressKey(field: Element, key: StepKey): void {
  const isEnter = key === 'Enter';
  const isAllowed = dispatchKey(
    field,
    key,
    KEY_CODES[key],
    isEnter ? ['keydown', 'keypress', 'keyup'] : ['keydown', 'keyup'],
  );
  const form = isEnter && isAllowed && field instanceof HTMLInputElement && field.form ? unclobbered(field.form) : null;
  if (form?.isConnected) form.requestSubmit(form.querySelector<HTMLElement>('button:not([type]), [type=submit]'));
}

/** The browser closes its own dialogs and popovers only for a real key, so this does that too. */
export function pressEscape(popup: Element): void {
  const target = popup.contains(document.activeElement) ? (document.activeElement as Element) : popup;
  if (!dispatchKey(target, 'Escape', 27, ['keydown', 'keyup'])) return;
  if (popup instanceof HTMLDialogElement) popup.close();
  else if (popup instanceof HTMLElement && popup.matches(':popover-open')) popup.hidePopover();
}

/** Returns what a person would call a button, an option or a swatch. */
export function controlLabel(control: Element): string {
  const labels =
    control instanceof HTMLInputElement
      ? [control.labels?.[0]?.textContent, /submit|button|radio/.test(control.type) ? control.value : '']
      : [];
  const stated = ['aria-label', 'title', 'data-value', 'value'].map((name) => control.getAttribute(name));
  return (
    [control.textContent, ...labels, ...stated, control.querySelector('img')?.alt]
      .map((label) => collapseWhitespace(label ?? ''))
      .find(Boolean) ?? ''
  );
}

/** Maps the controls by label. Of two with the same label, the second becomes "Springfield (2)". */
function byLabel<T extends Element>(controls: T[]): Map<string, T> {
  const labelled = new Map<string, T>();
  const counts = new Map<string, number>();
  for (const [i, control] of controls.entries()) {
    const label = controlLabel(unclobbered(control)) || String(i + 1);
    counts.set(label, (counts.get(label) ?? 0) + 1);
    labelled.set(counts.get(label) === 1 ? label : `${label} (${counts.get(label)})`, control);
  }
  return labelled;
}

const optionsOf = (list?: Element) => byLabel(list instanceof HTMLSelectElement ? [...list.options] : []);

/** Returns the inputs of a "for each" step. Options without a value, such as "Choose…" and "All", are left out. */
export function stepChoices(step: Step, matches: Element[]): string[] {
  if (step.do === 'click') return [...byLabel(matches).keys()];
  return [...optionsOf(matches[0])]
    .filter(([, option]) => option.value && !option.disabled && !option.hidden)
    .map(([label]) => label);
}

export function valuesOfChoice({ do: action, value = '' }: Step, matches: Element[]): string[] {
  const chosen = (action === 'click' ? byLabel(matches) : optionsOf(matches[0])).get(value);
  const stated = ['value', 'data-value'].flatMap((name) => chosen?.getAttribute(name) || []);
  return chosen instanceof HTMLAnchorElement ? [...stated, chosen.href] : stated;
}

/** Performs a click, type or choose step on its matches. For a "for each" step, `value` is this visit's input. */
export function performStep(
  matches: Element[],
  { do: action, value = '', each, checked }: Step,
  click: (target: Element) => void,
): StepFailure | undefined {
  const target = action === 'click' && each ? byLabel(matches).get(value) : matches[0];
  if (!target) return matches.length ? 'no-option' : 'missing';
  // A site may remember the checkbox from the person's own visit, and a click would then undo it.
  if (checked !== undefined && !each && checked === isChecked(target)) return;
  // A disabled variant ignores the click, and would get the values of the one before it.
  if (each ? isDisabled(target) : unclobbered(target).matches(':disabled, [aria-disabled=true]')) return 'disabled';
  if (action === 'type') return typeInto(target, value);
  if (action === 'click') return void click(target);
  if (!(target instanceof HTMLSelectElement)) return 'wrong-element';
  const option = optionsOf(target).get(value) ?? [...target.options].find((each) => each.value === value);
  if (!option) return 'no-option';
  option.selected = true;
  dispatchChange(target);
}
