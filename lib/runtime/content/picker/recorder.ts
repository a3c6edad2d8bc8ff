import { shorten } from '../../../core/base/text';
import type { Step } from '../../../core/recipe/schema';
import { repeatsAround } from '../../../page/detect/lists/repeats';
import { withDomCache } from '../../../page/dom/dom-cache';
import { unclobbered } from '../../../page/dom/dom-clobbering';
import { baseUrlOf } from '../../../page/dom/link';
import { nameWords } from '../../../page/dom/name-words';
import { collapseWhitespace } from '../../../page/dom/whitespace';
import type { FlatView } from '../../../page/select/flat-view';
import { flatTreeParent } from '../../../page/select/flat-view';
import { controlSelector } from '../../../page/selector-gen/control-selector';
import { listSelector } from '../../../page/selector-gen/list-selector';
import { accountActionOfClick } from '../../../page/values/account-action';
import type { FromPicker } from '../../rpc/picker-protocol';
import { controlLabel, isChecked, isSecretField } from '../agent/controls';
import { isRootScroller, scrollContainerOf } from '../agent/scrolling';

const CONTROLS = 'a, button, input, summary, label, [role=button], [role=tab], [role=option], [role=radio], [onclick]';
const TYPED =
  'textarea, [contenteditable]:not([contenteditable=false]), input:not([type=checkbox], [type=radio], [type=submit], [type=button], [type=image], [type=reset], [type=file])';
/** These names mark a banner that is gone once it has been answered, so a click on it is optional. */
const BANNER_NAMES = /\b(cookies?|consent|gdpr|banner|modal|popup|newsletter)\b/;
const DISMISS_LABELS =
  /\b(accept|agree|allow|reject|decline|got it|no,? thanks|dismiss|close|ok(ay)?\b|akzept|zustimm|ablehn|acept|accett)|[×✕]/i;
/** A menu that acts on pointerdown or pointerup removes itself, and no click follows. This is how long one is awaited. */
const CLICK_TIMEOUT_MS = 50;

/** Turns what the person does on the page into steps. The page gets every event as usual. */
export function recordSteps(view: () => FlatView, send: (message: FromPicker) => void, signal: AbortSignal): void {
  let enteredAt = -Infinity;
  /** What was typed, before the arrow keys went through the suggestions. */
  let typing = { field: undefined as Element | undefined, value: '', down: 0 };
  let pressed: { control: Element; message?: FromPicker } | undefined;

  function on<K extends keyof WindowEventMap>(type: K, handle: (element: Element, event: WindowEventMap[K]) => void) {
    const listener = (event: WindowEventMap[K]) => {
      const [target] = event.composedPath();
      // A form is never what the person acts on.
      if (event.isTrusted && target instanceof Element && !(target instanceof HTMLFormElement)) handle(target, event);
    };
    addEventListener(type, listener, { capture: true, passive: true, signal });
  }

  function described(element: Element, step: Omit<Step, 'selector'>): FromPicker | undefined {
    const shown = view().toViewNode(element);
    if (!shown) return;
    return withDomCache(() => ({
      kind: 'step',
      step: { ...step, selector: controlSelector(shown), label: labelOf(element) },
      peers: step.do === 'click' ? peersOf(shown) : undefined,
      action: step.do === 'click' ? accountActionOfClick(shown, baseUrlOf(view().document, location.href)) : undefined,
    }));
  }

  function add(element: Element, step: Omit<Step, 'selector'>) {
    const message = described(element, step);
    if (message) send(message);
  }

  function typed(field: Element, enter?: true) {
    if (isSecretField(field))
      return send({
        kind: 'refused',
        reason: 'Passwords are never recorded. Log in before a run, and it uses your login',
      });
    if (!enter || typing.field !== field || !typing.down)
      typing = { field, value: (field as HTMLInputElement).value ?? field.textContent, down: 0 };
    add(field, { do: 'type', value: typing.value, down: typing.down || undefined, enter });
  }

  on('input', (field) => {
    if (field instanceof HTMLSelectElement)
      add(field, { do: 'choose', value: controlLabel(field.selectedOptions[0] ?? field) });
    else if (field.matches(TYPED)) typed(field);
  });
  on('keydown', (field, { key, isComposing }) => {
    if (isComposing || !field.matches('input') || !field.matches(TYPED)) return;
    if (key === 'ArrowDown' || key === 'ArrowUp') typing.down = Math.max(0, typing.down + (key === 'ArrowUp' ? -1 : 1));
    if (key !== 'Enter') return;
    enteredAt = performance.now();
    typed(field, true);
  });
  on('pointerdown', (target, { button }) => {
    const control = button === 0 ? controlAt(target) : undefined;
    pressed = control && { control, message: described(control, clickOn(control)) };
  });
  on('pointerup', () =>
    setTimeout(() => {
      if (pressed?.message && !pressed.control.checkVisibility()) send(pressed.message);
      pressed = undefined;
    }, CLICK_TIMEOUT_MS),
  );
  on('click', (target, { detail }) => {
    if (pressed && !pressed.control.checkVisibility()) return;
    pressed = undefined;
    const control = controlAt(target);
    // Chrome clicks a form's button for Enter, and a label's field for the label.
    const isEcho =
      (detail === 0 && performance.now() - enteredAt < 100) ||
      (control instanceof HTMLLabelElement && !!control.control);
    if (!control || isEcho) return;
    // Chrome has already ticked a real box. The page has yet to change its own.
    const now = isChecked(control);
    add(control, { ...clickOn(control), checked: now === undefined || control.matches('input') ? now : !now });
  });
  on('wheel', (target, { deltaY }) => {
    const pane = scrollContainerOf(target.firstElementChild ?? target);
    if (deltaY <= 0) return;
    if (isRootScroller(pane)) send({ kind: 'step', step: { do: 'scroll' } });
    else add(pane, { do: 'scroll' });
  });
}

/** Returns undefined for a click that only places the cursor. */
function controlAt(target: Element): Element | undefined {
  const control = target.closest(CONTROLS) ?? target.closest('svg')?.parentElement ?? target;
  const isBare =
    control === target &&
    !target.matches(CONTROLS) &&
    getComputedStyle(target).cursor !== 'pointer' &&
    target.childElementCount > 0;
  return isBare || target.closest(`select, ${TYPED}`) ? undefined : control;
}

function clickOn(control: Element): Omit<Step, 'selector'> {
  const around: Element[] = [];
  for (let at: Element | null = control; at && at !== document.body; at = flatTreeParent(at)) around.push(at);
  const value = controlLabel(control);
  const isOnBanner =
    around.some((each) => BANNER_NAMES.test(nameWords(unclobbered(each)))) ||
    (DISMISS_LABELS.test(value) && around.some((each) => /fixed|sticky/.test(getComputedStyle(each).position)));
  return { do: 'click', value, optional: isOnBanner || undefined };
}

function labelOf(element: Element): string {
  const field = element as HTMLInputElement;
  const label = [...(field.labels?.[0]?.childNodes ?? [])]
    .filter((node) => node !== element)
    .map((node) => node.textContent)
    .join('');
  const named = ['aria-label', 'placeholder', 'name', 'id'].map((name) => element.getAttribute(name));
  const words = element.matches(`select, ${TYPED}`) ? [label, ...named] : [controlLabel(element), ...named];
  return shorten(
    words.map((each) => collapseWhitespace(each ?? '').replace(/:$/, '')).find(Boolean) ?? element.localName,
    40,
  );
}

/** The buttons that stand in a row with this one, such as a product's sizes. */
function peersOf(control: Element): { selector: string; count: number } | undefined {
  const repeat = repeatsAround(control).findLast(
    ({ meanParts: parts, item }) => parts <= 2 && item.querySelectorAll(control.localName).length < 2,
  );
  const peers =
    repeat?.items.flatMap((item) => (repeat.item === control ? item : (item.querySelector(control.localName) ?? []))) ??
    [];
  return peers.length > 1 ? { selector: listSelector(peers, control), count: peers.length } : undefined;
}
