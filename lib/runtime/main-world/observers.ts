import { unclobbered } from '../../page/dom/dom-clobbering';

type Box = Pick<DOMRect, 'top' | 'right' | 'bottom' | 'left'>;

/** Makes IntersectionObserver and ResizeObserver work without frames. Gives what must be called in place of one. */
export function emulateObservers(): () => (() => void)[] {
  const checks = new Set<() => void>();

  /** What an observer watches, and what it was last told of each. Chrome's own reports count, so none comes twice. */
  function watchList<E extends { target: Element }>(
    stateOf: (entry: E) => string,
    measure: (target: Element) => E,
    tell: (entries: E[]) => void,
  ) {
    const told = new Map<Element, string | undefined>();
    const report = (entries: E[]) => {
      const news = entries.filter((entry) => told.has(entry.target) && told.get(entry.target) !== stateOf(entry));
      for (const entry of news) told.set(entry.target, stateOf(entry));
      if (news.length) tell(news);
    };
    const check = () => report(Array.from(told.keys(), measure));
    return {
      report,
      add(target: Element) {
        if (!told.has(target)) told.set(target, undefined);
        checks.add(check);
      },
      remove(target?: Element) {
        if (target) told.delete(target);
        else told.clear();
        if (!told.size) checks.delete(check);
      },
    };
  }

  window.IntersectionObserver = class extends IntersectionObserver {
    readonly #list;
    constructor(callback: IntersectionObserverCallback, options?: IntersectionObserverInit) {
      super((entries) => this.#list.report(entries), options);
      this.#list = watchList<IntersectionObserverEntry>(
        ({ isIntersecting, intersectionRatio }) =>
          `${isIntersecting} ${this.thresholds.filter((step) => step <= intersectionRatio).length}`,
        (target) => intersectionOf(target, this),
        (entries) => callback.call(this, entries, this),
      );
    }
    override observe(target: Element) {
      super.observe(target);
      this.#list.add(target);
    }
    override unobserve(target: Element) {
      super.unobserve(target);
      this.#list.remove(target);
    }
    override disconnect() {
      super.disconnect();
      this.#list.remove();
    }
  };

  window.ResizeObserver = class extends ResizeObserver {
    readonly #list;
    constructor(callback: ResizeObserverCallback) {
      super((entries) => this.#list.report(entries));
      this.#list = watchList<ResizeObserverEntry>(
        ({ contentRect }) => `${Math.round(contentRect.width)} ${Math.round(contentRect.height)}`,
        sizeOf,
        (entries) => callback.call(this, entries, this),
      );
    }
    override observe(target: Element, options?: ResizeObserverOptions) {
      super.observe(target, options);
      this.#list.add(target);
    }
    override unobserve(target: Element) {
      super.unobserve(target);
      this.#list.remove(target);
    }
    override disconnect() {
      super.disconnect();
      this.#list.remove();
    }
  };

  return () => [...checks];
}

const boxOf = (element: Element) => unclobbered(element).getBoundingClientRect();
const parentOf = (element: Element) => unclobbered(element).parentElement;

const overlap = (a: Box, b: Box): Box => ({
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
  left: Math.max(a.left, b.left),
});
const rectOf = ({ top, right, bottom, left }: Box) =>
  new DOMRectReadOnly(left, top, Math.max(0, right - left), Math.max(0, bottom - top));

function intersectionOf(
  target: Element,
  { root, rootMargin, thresholds }: IntersectionObserver,
): IntersectionObserverEntry {
  const frame = root instanceof Element ? boxOf(root) : new DOMRect(0, 0, innerWidth, innerHeight);
  const [top = 0, right = 0, bottom = 0, left = 0] = rootMargin
    .split(' ')
    .map(
      (margin, side) =>
        Number.parseFloat(margin) * (margin.endsWith('%') ? (side % 2 ? frame.width : frame.height) / 100 : 1),
    );
  const bounds = {
    top: frame.top - top,
    right: frame.right + right,
    bottom: frame.bottom + bottom,
    left: frame.left - left,
  };
  const box = boxOf(target);
  const { body, documentElement } = unclobbered(document);
  let seen = overlap(box, bounds);
  for (let pane = parentOf(target); pane && pane !== root && pane !== body; pane = parentOf(pane))
    if (pane !== documentElement && getComputedStyle(pane).overflow !== 'visible') seen = overlap(seen, boxOf(pane));
  const touches = unclobbered(target).getClientRects().length > 0 && seen.bottom >= seen.top && seen.right >= seen.left;
  const shared = touches ? rectOf(seen) : new DOMRectReadOnly();
  const area = box.width * box.height;
  const intersectionRatio = area ? (shared.width * shared.height) / area : Number(touches);
  return {
    target,
    time: performance.now(),
    boundingClientRect: box,
    rootBounds: rectOf(bounds),
    intersectionRect: shared,
    intersectionRatio,
    isIntersecting: touches && intersectionRatio >= (thresholds[0] ?? 0),
  };
}

function sizeOf(target: Element): ResizeObserverEntry {
  const style = getComputedStyle(target);
  const [top = 0, right = 0, bottom = 0, left = 0] = ['top', 'right', 'bottom', 'left'].map(
    (side) => Number.parseFloat(style.getPropertyValue(`padding-${side}`)) || 0,
  );
  const contentRect = new DOMRectReadOnly(
    left,
    top,
    Math.max(0, unclobbered(target).clientWidth - left - right),
    Math.max(0, unclobbered(target).clientHeight - top - bottom),
  );
  const sized = ({ width, height }: DOMRectReadOnly) => [{ inlineSize: width, blockSize: height }];
  return {
    target,
    contentRect,
    borderBoxSize: sized(boxOf(target)),
    contentBoxSize: sized(contentRect),
    devicePixelContentBoxSize: sized(contentRect),
  };
}
