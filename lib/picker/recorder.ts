import { repeatsAround } from '../detect/lists/items';
import { tidy } from '../extract/text';
import { isSecret, wordsOn } from '../live/page/act';
import { isWindowPane, paneOf } from '../live/page/pane';
import type { Step } from '../recipe/schema';
import type { View } from '../select/flat-view';
import { whileUnchanged } from '../select/memory';
import { nameWords } from '../select/name-words';
import { lineage } from '../select/tree';
import { controlSelector } from '../select/write/control-selector';
import { listSelector } from '../select/write/list-selector';
import { shorten } from '../words';
import type { FromPicker } from './protocol';

const CONTROLS = 'a, button, input, summary, label, [role=button], [role=tab], [role=option], [role=radio], [onclick]';
const TYPED =
  'textarea, [contenteditable]:not([contenteditable=false]), input:not([type=checkbox], [type=radio], [type=submit], [type=button], [type=image], [type=reset], [type=file])';
/** A banner that is there today, and not once it has been answered. */
const PASSING = /\b(cookies?|consent|gdpr|banner|modal|popup|newsletter)\b/;

/** Turns what the person does on the page into steps. The page gets every event as usual. */
export function record(view: () => View, tell: (message: FromPicker) => void, signal: AbortSignal): void {
  let enteredAt = -Infinity;

  function on<K extends keyof WindowEventMap>(type: K, handle: (element: Element, event: WindowEventMap[K]) => void) {
    const listener = (event: WindowEventMap[K]) => {
      const [target] = event.composedPath();
      if (event.isTrusted && target instanceof Element) handle(target, event);
    };
    addEventListener(type, listener, { capture: true, passive: true, signal });
  }

  function add(element: Element, step: Omit<Step, 'selector'>, withPeers = false) {
    const shown = view().shown(element);
    if (!shown) return;
    whileUnchanged(() =>
      tell({
        kind: 'step',
        step: { ...step, selector: controlSelector(shown), label: labelOf(element) },
        like: withPeers ? peersOf(shown) : undefined,
      }),
    );
  }

  function typed(field: Element, enter?: true) {
    if (isSecret(field))
      return tell({
        kind: 'refused',
        why: 'Passwords are never recorded. Log in before a run, and it uses your login',
      });
    add(field, { do: 'type', value: (field as HTMLInputElement).value ?? field.textContent, enter });
  }

  on('input', (field) => {
    if (field instanceof HTMLSelectElement)
      add(field, { do: 'choose', value: wordsOn(field.selectedOptions[0] ?? field) });
    else if (field.matches(TYPED)) typed(field);
  });
  on('keydown', (field, { key, isComposing }) => {
    if (key !== 'Enter' || isComposing || !field.matches('input') || !field.matches(TYPED)) return;
    enteredAt = performance.now();
    typed(field, true);
  });
  on('click', (target, { detail }) => {
    const control = target.closest(CONTROLS) ?? target.closest('svg')?.parentElement ?? target;
    // Chrome clicks a form's button for Enter, and a label's field for the label.
    const isEcho =
      (detail === 0 && performance.now() - enteredAt < 100) ||
      (control instanceof HTMLLabelElement && !!control.control);
    const isBare =
      control === target &&
      !target.matches(CONTROLS) &&
      getComputedStyle(target).cursor !== 'pointer' &&
      target.childElementCount > 0;
    if (isEcho || isBare || target.closest(`select, ${TYPED}`)) return;
    const passing = lineage(control, document.body).some((each) => PASSING.test(nameWords(each)));
    add(control, { do: 'click', value: wordsOn(control), optional: passing || undefined }, true);
  });
  on('wheel', (target, { deltaY }) => {
    const pane = paneOf(target.firstElementChild ?? target);
    if (deltaY <= 0) return;
    if (isWindowPane(pane)) tell({ kind: 'step', step: { do: 'scroll' } });
    else add(pane, { do: 'scroll' });
  });
}

export function labelOf(element: Element): string {
  const field = element as HTMLInputElement;
  const label = [...(field.labels?.[0]?.childNodes ?? [])]
    .filter((node) => node !== element)
    .map((node) => node.textContent)
    .join('');
  const named = ['aria-label', 'placeholder', 'name', 'id'].map((name) => element.getAttribute(name));
  const words = element.matches(`select, ${TYPED}`) ? [label, ...named] : [wordsOn(element), ...named];
  return shorten(words.map((each) => tidy(each ?? '').replace(/:$/, '')).find(Boolean) ?? element.localName, 40);
}

/** The buttons that stand in a row with this one, such as a product's sizes. */
function peersOf(control: Element): { selector: string; count: number } | undefined {
  const repeat = repeatsAround(control).findLast(
    ({ parts, item }) => parts <= 2 && item.querySelectorAll(control.localName).length < 2,
  );
  const peers =
    repeat?.items.flatMap((item) => (repeat.item === control ? item : (item.querySelector(control.localName) ?? []))) ??
    [];
  return peers.length > 1 ? { selector: listSelector(peers, control), count: peers.length } : undefined;
}
