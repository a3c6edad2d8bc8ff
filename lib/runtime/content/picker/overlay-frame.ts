const HOST_STYLE =
  'all: initial !important; display: block !important; position: fixed !important; inset: 0 !important; pointer-events: none !important;';
// A frame whose colour scheme differs from its document's gets an opaque backdrop.
const FRAME_STYLE = 'display: block; width: 100%; height: 100%; border: 0; color-scheme: only light;';
const BOUNDARY_EVENTS = ['mouseover', 'mouseout', 'pointerover', 'pointerout'];

export interface OverlayFrame {
  host: Element;
  /** The frame's window: it gets the pointer's events, and the outlines are drawn in its document. */
  view: Window & typeof globalThis;
  /** Lets the pointer through to the page, or not. */
  setClickThrough(on: boolean): void;
}

/** While one is open, everything outside it is inert, so the glass must be inside. */
export const topModalDialog = () => [...document.querySelectorAll('dialog:modal')].at(-1);

/**
 * A clear frame over the whole page, in the top layer. Events in a frame never reach the page around it, whereas a
 * page's own capturing listeners would see them before any that we could add.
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
