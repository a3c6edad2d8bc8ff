import { type Glass, layGlass, openModal } from './glass';
import { type InputHandlers, listen } from './input';
import { type Mark, Outlines, type Tip } from './outlines';

/** The glass with its outlines and listeners, kept above whatever the page opens. Aborting the signal removes it. */
export class Overlay {
  private laid?: { glass: Glass; outlines: Outlines; life: AbortController };
  private marks: Mark[] = [];

  constructor(
    private readonly handlers: InputHandlers,
    signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.turn(false));
    // The top layer stacks in the order of opening, so a later dialog or popover would cover the glass.
    document.addEventListener('toggle', (event) => this.raiseOver(event as ToggleEvent), { capture: true, signal });
  }

  get host(): Element | undefined {
    return this.laid?.glass.host;
  }

  /** Call it again when the page has changed: it may have opened a dialog, or thrown the glass away. */
  turn(on: boolean): void {
    if (on && this.host?.parentNode === (openModal() ?? document.documentElement)) return;
    this.laid?.life.abort();
    this.laid = undefined;
    if (!on) return;
    const life = new AbortController();
    const glass = layGlass(life.signal);
    this.laid = { glass, life, outlines: new Outlines(glass.view, life.signal) };
    listen(glass, this.handlers, life.signal);
    this.letThrough(this.handlers.using());
    this.show(this.marks);
  }

  letThrough(on: boolean): void {
    this.laid?.glass.letThrough(on);
  }

  show(marks: Mark[]): void {
    this.marks = marks;
    this.laid?.outlines.show(marks);
  }

  say(tip: Tip | undefined): void {
    this.laid?.outlines.say(tip);
  }

  private raiseOver({ target, newState }: ToggleEvent): void {
    if (!this.laid || target === this.host || newState !== 'open') return;
    this.turn(false);
    this.turn(true);
  }
}
