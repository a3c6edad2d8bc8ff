import { hash } from '../../../core/base/hash';
import type { Step } from '../../../core/recipe/schema';
import { unclobbered } from '../../../page/dom/dom-clobbering';
import { collapseWhitespace } from '../../../page/dom/text';
import { selfAndAncestors } from '../../../page/dom/traversal';
import { flatTreeParent } from '../../../page/select/flat-view';
import type { StepFailure, StepKey } from '../../rpc/agent-protocol';

const SECRET_NAMES = /pass(word|code|wort|phrase)?\b|passw|pwd|\bpin\b|\botp\b|\bcv[vc]\b/i;
const SECRET_KINDS = /password|one-time-code|cc-/;

/** Also one whose "show password" has been pressed, and a card's number. */
export function isSecretField(field: Element): boolean {
  const says = (...names: string[]) => names.map((name) => field.getAttribute(name) ?? '').join(' ');
  return (
    field.matches('input') &&
    (SECRET_KINDS.test(says('type', 'autocomplete')) ||
      SECRET_NAMES.test(says('name', 'id', 'placeholder', 'aria-label').replaceAll('_', ' ')))
  );
}

export const isVisible = (element: Element) =>
  unclobbered(element).checkVisibility({ visibilityProperty: true }) || unclobbered(element).matches('input, select');

export const isDisabled = (element: Element) =>
  !!unclobbered(element).closest(':disabled, [aria-disabled=true]') ||
  [element, flatTreeParent(element)].some(
    (each) => each && /(^|[\s_-])disabled($|\s)/i.test(unclobbered(each).getAttribute('class') ?? ''),
  );

/** Nothing for a control that is not a box to tick or a switch. */
export function isChecked(control: Element): boolean | undefined {
  if (control.matches('input[type=checkbox]')) return (control as HTMLInputElement).checked;
  const said = control.getAttribute('aria-checked') ?? control.getAttribute('aria-pressed');
  return said === null ? undefined : said === 'true';
}

/** With the events that come before a click, since some pages act on those. */
export function dispatchClick(target: Element): void {
  const element = unclobbered(target);
  if (element instanceof HTMLOptionElement) {
    element.selected = true;
    announce(element.closest('select') ?? element);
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
  element.dispatchEvent(new MouseEvent('click', init));
}

const announce = (field: Element) => {
  field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertText' }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
};

function sendKey(field: Element, key: string, code: number, types: string[]): boolean {
  const init = { key, keyCode: code, which: code, bubbles: true, cancelable: true, composed: true };
  return types.map((type) => field.dispatchEvent(new KeyboardEvent(type, init))).every(Boolean);
}

/** React watches `value` from the page's world, and does not see it set from ours. So it takes the event for typing. */
function type(field: Element, text: string): StepFailure | undefined {
  if (isSecretField(field)) return 'password';
  const isInput = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!isInput && !(field instanceof HTMLElement && field.isContentEditable)) return 'unfit';
  field.focus({ preventScroll: true });
  const last = text.at(-1) ?? 'Backspace';
  sendKey(field, last, 0, ['keydown']);
  if (isInput) field.value = text;
  else field.textContent = text;
  announce(field);
  sendKey(field, last, 0, ['keyup']);
}

const KEY_CODES = { ArrowDown: 40, Enter: 13 };

/** A made-up Enter submits no form by itself. */
export function pressKey(field: Element, key: StepKey): void {
  const isEnter = key === 'Enter';
  const goesOn = sendKey(field, key, KEY_CODES[key], isEnter ? ['keydown', 'keypress', 'keyup'] : ['keydown', 'keyup']);
  const form = isEnter && goesOn && field instanceof HTMLInputElement && field.form ? unclobbered(field.form) : null;
  if (form?.isConnected) form.requestSubmit(form.querySelector<HTMLElement>('button:not([type]), [type=submit]'));
}

/** What a person would call a button, an option or a swatch. */
export function controlLabel(control: Element): string {
  const labels =
    control instanceof HTMLInputElement
      ? [control.labels?.[0]?.textContent, /submit|button|radio/.test(control.type) ? control.value : '']
      : [];
  const said = ['aria-label', 'title', 'data-value', 'value'].map((name) => control.getAttribute(name));
  return (
    [control.textContent, ...labels, ...said, control.querySelector('img')?.alt]
      .map((words) => collapseWhitespace(words ?? ''))
      .find(Boolean) ?? ''
  );
}

/** The controls by their words. Of two with the same, the second is "Springfield (2)". */
function byWords<T extends Element>(controls: T[]): Map<string, T> {
  const named = new Map<string, T>();
  const times = new Map<string, number>();
  for (const [i, control] of controls.entries()) {
    const words = controlLabel(unclobbered(control)) || String(i + 1);
    times.set(words, (times.get(words) ?? 0) + 1);
    named.set(times.get(words) === 1 ? words : `${words} (${times.get(words)})`, control);
  }
  return named;
}

const optionsOf = (list?: Element) => byWords(list instanceof HTMLSelectElement ? [...list.options] : []);

/** What a "for each" step goes through. "Choose…" and "All" have no value, and are not among them. */
export function stepChoices(step: Step, matches: Element[]): string[] {
  if (step.do === 'click') return [...byWords(matches).keys()];
  return [...optionsOf(matches[0])]
    .filter(([, option]) => option.value && !option.disabled && !option.hidden)
    .map(([words]) => words);
}

/** Does a click, type or choose step on its matches. For a "for each" step, `value` is this visit's. */
export function performStep(
  matches: Element[],
  { do: action, value = '', each, checked }: Step,
  click: (target: Element) => void,
): StepFailure | undefined {
  const target = action === 'click' && each ? byWords(matches).get(value) : matches[0];
  if (!target) return matches.length ? 'no-option' : 'missing';
  // A site may remember the box from the person's own visit.
  if (checked !== undefined && !each && checked === isChecked(target)) return;
  // A variant that does not answer would get the values of the one before it.
  if (each ? isDisabled(target) : unclobbered(target).matches(':disabled, [aria-disabled=true]')) return 'disabled';
  if (action === 'type') return type(target, value);
  if (action === 'click') return void click(target);
  if (!(target instanceof HTMLSelectElement)) return 'unfit';
  const option = optionsOf(target).get(value) ?? [...target.options].find((each) => each.value === value);
  if (!option) return 'no-option';
  option.selected = true;
  announce(target);
}

const WAYS: Record<NonNullable<Step['sameBy']>, (button: Element) => string> = {
  // Swatches and arrows have no words.
  text: (button) => collapseWhitespace(button.textContent ?? '') || button.outerHTML,
  html: (button) => button.outerHTML,
  tags: (button) => button.outerHTML.replace(/>[^<]*/g, '>'),
  place: (button) =>
    selfAndAncestors(button)
      .map((each) => Array.prototype.indexOf.call(each.parentElement?.children ?? [], each))
      .join(),
};

/** The same for a button that the page has drawn anew. */
export const buttonKey = (button: Element, sameBy: Step['sameBy'] = 'text') => hash(WAYS[sameBy](button));
