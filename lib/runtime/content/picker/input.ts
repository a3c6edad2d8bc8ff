import { unclobbered } from '../../../page/dom/dom-clobbering';
import { flatTreeParent } from '../../../page/select/flat-view';
import { PICKER_KEYS, type PickerKey } from '../../rpc/picker-protocol';
import type { OverlayFrame } from './overlay-frame';
import { elementStackAt, type Point } from './pick-target';

export interface InputHandlers {
  /** True while Shift is held, which lets the pointer through to the page. */
  isClickThrough(): boolean;
  setClickThrough(on: boolean): void;
  move(point: Point): void;
  leave(): void;
  click(point: Point): void;
  key(key: PickerKey): void;
  undo(redo: boolean): void;
}

const pointOf = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });

/** Turns the person's pointer and keys into the picker's commands. A page can forge events, so those are ignored. */
export function listenForInput({ view, host }: OverlayFrame, handlers: InputHandlers, signal: AbortSignal): void {
  function on<K extends keyof WindowEventMap>(windows: Window[], type: K, handle: (event: WindowEventMap[K]) => void) {
    for (const each of windows) {
      each.addEventListener(type, (event) => event.isTrusted && handle(event), {
        capture: true,
        passive: false,
        signal,
      });
    }
  }
  const both = [view, window];

  on(both, 'pointermove', (event) => {
    handlers.setClickThrough(event.shiftKey);
    handlers.move(pointOf(event));
  });
  on([view], 'pointerout', (event) => !event.relatedTarget && !handlers.isClickThrough() && handlers.leave());
  // Moving the focus would close the menu that the person has just opened.
  on([view], 'mousedown', (event) => event.preventDefault());
  on([view], 'click', (event) => !event.shiftKey && handlers.click(pointOf(event)));
  on([view], 'wheel', (event) => !event.ctrlKey && scrollPane(elementStackAt(pointOf(event), host)[0], event));
  on([window], 'click', (event) => handlers.isClickThrough() && clickWithoutShift(event));

  on(both, 'keyup', (event) => event.key === 'Shift' && handlers.setClickThrough(false));
  on(both, 'keydown', (event) => {
    const key = PICKER_KEYS[event.key];
    const undo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'z';
    if (event.key === 'Shift') handlers.setClickThrough(true);
    if (!undo && (!key || event.altKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (key) handlers.key(key);
    else handlers.undo(event.shiftKey);
  });
}

/** The wheel scrolls the window by itself, but cannot reach a pane under the overlay. */
function scrollPane(under: Element | undefined, event: WheelEvent): void {
  for (let pane = under ?? null; pane && pane !== document.documentElement; pane = flatTreeParent(pane)) {
    if (!/auto|scroll/.test(getComputedStyle(pane).overflow)) continue;
    const box = unclobbered(pane);
    const { scrollLeft, scrollTop } = box;
    box.scrollBy({ left: event.deltaX, top: event.deltaY, behavior: 'instant' });
    if (box.scrollLeft === scrollLeft && box.scrollTop === scrollTop) continue;
    event.preventDefault();
    return;
  }
}

/** With Shift down, Chrome would open a link in a new window. */
function clickWithoutShift(event: MouseEvent): void {
  const { target } = event;
  if (!(target instanceof Element) || !unclobbered(target).closest('a[href], button, input[type=submit]')) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const { clientX, clientY } = event;
  target.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, composed: true, clientX, clientY }));
}
