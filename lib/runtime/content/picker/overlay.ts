import { type InputHandlers, listenForInput } from './input';
import { type Highlight, Outlines, type Tooltip } from './outlines';
import { createOverlayFrame, type OverlayFrame, topModalDialog } from './overlay-frame';

/** The glass with its outlines and listeners, kept above whatever the page opens. Aborting the signal removes it. */
export class Overlay {
  private current?: { glass: OverlayFrame; outlines: Outlines; life: AbortController };
  private marks: Highlight[] = [];

  constructor(
    private readonly handlers: InputHandlers,
    signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.setVisible(false));
    // The top layer stacks in the order of opening, so a later dialog or popover would cover the glass.
    document.addEventListener('toggle', (event) => this.raiseOver(event as ToggleEvent), { capture: true, signal });
  }

  get host(): Element | undefined {
    return this.current?.glass.host;
  }

  /** Call it again when the page has changed: it may have opened a dialog, or thrown the glass away. */
  setVisible(on: boolean): void {
    if (on && this.host?.parentNode === (topModalDialog() ?? document.documentElement)) return;
    this.current?.life.abort();
    this.current = undefined;
    if (!on) return;
    const life = new AbortController();
    const glass = createOverlayFrame(life.signal);
    this.current = { glass, life, outlines: new Outlines(glass.view, life.signal) };
    listenForInput(glass, this.handlers, life.signal);
    this.setClickThrough(this.handlers.isClickThrough());
    this.show(this.marks);
  }

  setClickThrough(on: boolean): void {
    this.current?.glass.setClickThrough(on);
  }

  show(marks: Highlight[]): void {
    this.marks = marks;
    this.current?.outlines.show(marks);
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
