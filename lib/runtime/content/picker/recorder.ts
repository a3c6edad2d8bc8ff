import type { Step } from '../../../core/recipe/schema';
import { repeatsAround } from '../../../page/detect/lists/repeats';
import { withDomCache } from '../../../page/dom/dom-cache';
import { baseUrlOf } from '../../../page/dom/link';
import type { FlatView } from '../../../page/select/flat-view';
import { controlSelector } from '../../../page/selector-gen/control-selector';
import { listSelector } from '../../../page/selector-gen/list-selector';
import { accountActionOfClick } from '../../../page/values/account-action';
import type { FromPicker } from '../../rpc/picker-protocol';
import { controlLabel, isChecked, isDisabled, isSecretField } from '../agent/controls';
import { DROP_DOWN, dropDownAt, optionLabel, shownOptionsOf } from '../agent/drop-down';
import { isRootScroller, scrollContainerOf } from '../agent/scrolling';
import { BannerWatch } from './banner-watch';
import { stepLabelOf, TYPED } from './step-label';

const CONTROLS = 'a, button, input, summary, label, [role=button], [role=tab], [role=option], [role=radio], [onclick]';
const SUBMITS = 'a[href], [type=submit]';
/** A menu that acts on pointerdown or pointerup removes itself, and no click follows. This is how long one is awaited. */
const CLICK_TIMEOUT_MS = 50;

/** Turns what the person does on the page into steps. The page gets every event as usual. */
export function recordSteps(view: () => FlatView, post: (message: FromPicker) => void, signal: AbortSignal): void {
  const banners = new BannerWatch(signal);
  /** The custom drop-down in use. The click that opened it is a step only if no option is chosen. */
  let dropDown: { element: Element; chosen?: FromPicker; opening?: FromPicker } | undefined;
  /** True while a press is already accounted for, so that its click is not recorded. */
  let isPressUsed = false;
  let enteredAt = -Infinity;
  /** What was typed, before the arrow keys went through the suggestions. */
  let typing = { field: undefined as Element | undefined, value: '', down: 0 };
  let pressed: { control: Element; message?: FromPicker } | undefined;

  function send(message: FromPicker) {
    if (dropDown?.opening) post(dropDown.opening);
    if (dropDown) dropDown.opening = undefined;
    post(message);
  }

  /** The selector is written before the drop-down opens, which changes its classes and its place. */
  function enterDropDown(element: Element) {
    if (dropDown?.element !== element) dropDown = { element, chosen: described(element, { do: 'choose' }) };
    return dropDown;
  }

  /** Returns false if the element is in no option of the drop-down in use. */
  function chooseOptionAt(target: Element | null | undefined): boolean {
    if (dropDown?.chosen?.kind !== 'step' || !target) return false;
    const option = shownOptionsOf(dropDown.element).find(
      (each) => each.contains(target) || each.shadowRoot?.contains(target),
    );
    if (!option) return false;
    dropDown.opening = undefined;
    if (!isDisabled(option))
      send({ ...dropDown.chosen, step: { ...dropDown.chosen.step, value: optionLabel(option) } });
    return true;
  }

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
      step: { ...step, selector: controlSelector(shown), label: stepLabelOf(element) },
      peers: step.do === 'click' ? peersOf(shown) : undefined,
      action: step.do === 'click' ? accountActionOfClick(shown, baseUrlOf(view().document, location.href)) : undefined,
    }));
  }

  function add(element: Element, step: Omit<Step, 'selector'>) {
    const message = described(element, step);
    if (message) send(message);
  }

  function watchClick(control: Element, message?: FromPicker) {
    if (message?.kind !== 'step') return;
    banners.watchClick(control, (isDismissal) => {
      // The step of a control that goes away under the pointer has yet to be sent.
      message.step.optional = isDismissal || undefined;
      post({ kind: 'dismissal', label: message.step.label, isDismissal });
    });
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

  on('focusin', (target) => {
    if (target.matches(DROP_DOWN) && !isPressUsed) enterDropDown(target);
  });
  on('input', (field) => {
    banners.noteInput(field);
    // Typing opens a drop-down by itself.
    if (dropDown?.element === field) dropDown.opening = undefined;
    if (field instanceof HTMLSelectElement)
      add(field, { do: 'choose', value: controlLabel(field.selectedOptions[0] ?? field) });
    else if (field.matches(TYPED)) typed(field);
  });
  on('keydown', (field, { key, isComposing }) => {
    isPressUsed = false;
    const activeId = field.getAttribute('aria-activedescendant');
    const active = activeId ? (field.getRootNode() as Document).getElementById(activeId) : field;
    if (key === 'Enter' && typing.field !== field && chooseOptionAt(active)) {
      isPressUsed = true;
      return;
    }
    if (isComposing || !field.matches('input') || !field.matches(TYPED)) return;
    if (key === 'ArrowDown' || key === 'ArrowUp') typing.down = Math.max(0, typing.down + (key === 'ArrowUp' ? -1 : 1));
    if (key !== 'Enter') return;
    enteredAt = performance.now();
    typed(field, true);
  });
  on('pointerdown', (target, { button }) => {
    pressed = undefined;
    isPressUsed = button === 0 && chooseOptionAt(target);
    if (button !== 0 || isPressUsed) return;
    const [opened, control] = [dropDownAt(target), controlAt(target)];
    if (opened && !control?.matches(SUBMITS)) {
      enterDropDown(opened).opening = control && described(opened, clickOn(opened));
      isPressUsed = true;
      return;
    }
    const message = control && described(control, clickOn(control));
    pressed = control && { control, message };
    if (control) watchClick(control, message);
  });
  on('pointerup', () =>
    setTimeout(() => {
      if (pressed?.message && !pressed.control.checkVisibility()) send(pressed.message);
      pressed = undefined;
    }, CLICK_TIMEOUT_MS),
  );
  on('click', (target, { detail }) => {
    if (isPressUsed) return;
    if (pressed?.message && !pressed.control.checkVisibility()) return;
    pressed = undefined;
    const control = controlAt(target);
    // Chrome clicks a form's button for Enter, and a label's field for the label.
    const isEcho =
      (detail === 0 && performance.now() - enteredAt < 100) ||
      (control instanceof HTMLLabelElement && !!control.control);
    if (!control || isEcho) return;
    // Chrome has already ticked a real box. The page has yet to change its own.
    const now = isChecked(control);
    if (detail === 0) watchClick(control, described(control, clickOn(control)));
    add(control, { ...clickOn(control), checked: now === undefined || control.matches('input') ? now : !now });
  });
  on('wheel', (target, { deltaY }) => {
    const pane = scrollContainerOf(target.firstElementChild ?? target);
    if (deltaY <= 0 || (dropDown && shownOptionsOf(dropDown.element).length)) return;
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

const clickOn = (control: Element): Omit<Step, 'selector'> => ({ do: 'click', value: controlLabel(control) });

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
