import { unclobbered } from '../../../page/dom/dom-clobbering';
import { flatTreeParent, liveNodeOf } from '../../../page/select/flat-view';
import { lineSourceOf, rangeOfLines } from '../../../page/select/line-rows';
import styles from './outlines.css?inline';
import { type OverlayFrame, topModalDialog } from './overlay-frame';
import { type Point, rangeAround } from './pick-target';

const PADDING = 2;
const TIP_OFFSET = 18;

export interface Highlight {
  style: 'item' | 'other' | 'taken' | 'active' | 'take' | 'drop' | 'nothing' | 'pointed' | 'gap';
  nodes: Node[];
  /** The label, which is drawn on one of the visible nodes. */
  tag?: string;
}

export interface Tooltip {
  style: Highlight['style'];
  text: string;
  at: Point;
}

function boxOf(node: Node): Element {
  const host = lineSourceOf(node)?.host;
  if (host) return liveNodeOf(host);
  return node instanceof Element ? node : (node.parentElement ?? (flatTreeParent(node) as Element));
}

function isDrawnIn(dialog: Element, node: Node): boolean {
  for (let at: Node | null = node; at; at = flatTreeParent(at)) if (at === dialog) return true;
  return false;
}

/** Draws boxes in the overlay frame, around those nodes that are on screen. */
export class Outlines {
  private highlights: Highlight[] = [];
  private tip?: Tooltip;
  private watched = new Set<Element>();
  private readonly onScreen = new Set<Element>();
  private frame = 0;
  // An observer also knows when a scrolling pane clips an element, and avoids measuring a list of thousands.
  private readonly observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) this.onScreen[isIntersecting ? 'add' : 'delete'](target);
    this.redraw();
  });

  constructor(
    private readonly view: OverlayFrame['view'],
    signal: AbortSignal,
  ) {
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(styles);
    view.document.adoptedStyleSheets = [sheet];
    for (const type of ['scroll', 'resize', 'load', 'transitionend']) {
      (type === 'resize' ? window : document).addEventListener(type, () => this.redraw(), { capture: true, signal });
    }
    signal.addEventListener('abort', () => {
      this.observer.disconnect();
      cancelAnimationFrame(this.frame);
    });
  }

  show(highlights: Highlight[]): void {
    this.highlights = highlights.map((highlight) => ({ ...highlight, nodes: highlight.nodes.map(liveNodeOf) }));
    const wanted = new Set(this.highlights.flatMap(({ nodes }) => nodes.map(boxOf).filter(Boolean)));
    for (const element of this.watched.difference(wanted)) {
      this.observer.unobserve(element);
      this.onScreen.delete(element);
    }
    for (const element of wanted.difference(this.watched)) this.observer.observe(element);
    this.watched = wanted;
    this.redraw();
  }

  showTooltip(tip: Tooltip | undefined): void {
    this.tip = tip;
    this.redraw();
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      const front = topModalDialog();
      let tags = 0;
      const boxes = this.highlights.flatMap(({ style, nodes, tag }) => {
        const shown = nodes.filter((node) => this.onScreen.has(boxOf(node)) && (!front || isDrawnIn(front, node)));
        // In one item, the tags of neighbouring columns would cover each other.
        const tagged = tag ? tags++ % shown.length : -1;
        return shown.map((node, i) => this.box(node, style, i === tagged ? tag : undefined));
      });
      this.view.document.body.replaceChildren(...boxes);
      if (this.tip) this.drawTip(this.tip);
    });
  }

  private box(node: Node, style: string, tag?: string): HTMLElement {
    const lines = lineSourceOf(node);
    const { left, top, width, height } = (
      lines ? rangeOfLines(lines) : node instanceof Element ? unclobbered(node) : rangeAround(node)
    ).getBoundingClientRect();
    const box = this.view.document.createElement('div');
    box.className = `box ${style}`;
    box.style.cssText = `left: ${left - PADDING}px; top: ${top - PADDING}px; width: ${width + 2 * PADDING}px; height: ${height + 2 * PADDING}px`;
    if (tag) box.dataset.tag = tag;
    return box;
  }

  private drawTip({ style, text, at }: Tooltip): void {
    const { document, innerWidth, innerHeight } = this.view;
    const tip = document.body.appendChild(document.createElement('div'));
    tip.className = `tip ${style}`;
    tip.textContent = text;
    const { offsetWidth: width, offsetHeight: height } = tip;
    const below = at.y + TIP_OFFSET + height < innerHeight;
    tip.style.left = `${Math.max(4, Math.min(at.x + TIP_OFFSET / 2, innerWidth - width - 4))}px`;
    tip.style.top = `${below ? at.y + TIP_OFFSET : at.y - TIP_OFFSET - height}px`;
  }
}
