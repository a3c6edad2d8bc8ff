import { type InputHandlers, listenForInput } from './input';
import { type Highlight, Outlines, type Tooltip } from './outlines';
import { createOverlayFrame, type OverlayFrame, topModalDialog } from './overlay-frame';

/** The overlay frame with its outlines and listeners, kept above whatever the page opens. The signal removes it. */
export class Overlay {
  private current?: { frame: OverlayFrame; outlines: Outlines; controller: AbortController };
  private highlights: Highlight[] = [];

  constructor(
    private readonly handlers: InputHandlers,
    signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.setVisible(false));
    // The top layer stacks in the order of opening, so a later dialog or popover would cover the overlay.
    document.addEventListener('toggle', (event) => this.raiseOver(event as ToggleEvent), { capture: true, signal });
  }

  get host(): Element | undefined {
    return this.current?.frame.host;
  }

  /** This must be called again when the page changes, since the page may have opened a dialog or removed the overlay. */
  setVisible(on: boolean): void {
    if (on && this.host?.parentNode === (topModalDialog() ?? document.documentElement)) return;
    this.current?.controller.abort();
    this.current = undefined;
    if (!on) return;
    const controller = new AbortController();
    const frame = createOverlayFrame(controller.signal);
    this.current = { frame, controller, outlines: new Outlines(frame.view, controller.signal) };
    listenForInput(frame, this.handlers, controller.signal);
    this.setClickThrough(this.handlers.isClickThrough());
    this.show(this.highlights);
  }

  setClickThrough(on: boolean): void {
    this.current?.frame.setClickThrough(on);
  }

  show(highlights: Highlight[]): void {
    this.highlights = highlights;
    this.current?.outlines.show(highlights);
  }

  showTooltip(tip: Tooltip | undefined): void {
    this.current?.outlines.showTooltip(tip);
  }

  private raiseOver({ target, newState }: ToggleEvent): void {
    if (!this.current || target === this.host || newState !== 'open') return;
    this.setVisible(false);
    this.setVisible(true);
  }
}
