const HOST_STYLE =
  'all: initial !important; display: block !important; position: fixed !important; inset: 0 !important; pointer-events: none !important;';
// A frame whose colour scheme differs from its document's gets an opaque backdrop.
const FRAME_STYLE = 'display: block; width: 100%; height: 100%; border: 0; color-scheme: only light;';
const BOUNDARY_EVENTS = ['mouseover', 'mouseout', 'pointerover', 'pointerout'];

export interface OverlayFrame {
  host: Element;
  /** The frame's window, which gets the pointer's events and holds the outlines. */
  view: Window & typeof globalThis;
  /** Sets whether the pointer's events go through to the page. */
  setClickThrough(on: boolean): void;
}

/** Everything outside an open modal dialog is inert, so the overlay must be placed inside it. */
export const topModalDialog = () => [...document.querySelectorAll('dialog:modal')].at(-1);

/**
 * Creates a transparent frame over the whole page, in the top layer. Events in a frame never reach the page around
 * it, whereas a page's own capturing listeners would see them before any that we could add.
 */
export function createOverlayFrame(signal: AbortSignal): OverlayFrame {
  const host = document.createElement('gleaner-picker');
  const frame = document.createElement('iframe');
  host.popover = 'manual';
  host.style.cssText = HOST_STYLE;
  frame.style.cssText = FRAME_STYLE;
  frame.title = 'Gleaner’s picker';
  frame.tabIndex = -1;
  host.attachShadow({ mode: 'closed' }).append(frame);
  (topModalDialog() ?? document.documentElement).append(host);
  host.showPopover();
  signal.addEventListener('abort', () => host.remove());
  for (const type of BOUNDARY_EVENTS) {
    addEventListener(type, (event) => event.target === host && event.stopImmediatePropagation(), {
      capture: true,
      signal,
    });
  }
  return {
    host,
    view: frame.contentWindow as OverlayFrame['view'],
    setClickThrough: (on) => frame.style.setProperty('pointer-events', on ? 'none' : 'auto'),
  };
}
