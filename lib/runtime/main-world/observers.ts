import { unclobbered } from '../../page/dom/dom-clobbering';

type Box = Pick<DOMRect, 'top' | 'right' | 'bottom' | 'left'>;

/**
 * Makes IntersectionObserver and ResizeObserver work in a hidden tab.
 * Returns a function that gives the checks to run for each emulated frame.
 */
export function emulateObservers(): () => (() => void)[] {
  const checks = new Set<() => void>();

  /**
   * Holds an observer's targets with the state last reported for each. Chrome's own reports count, so none comes twice.
   */
  function watchList<E extends { target: Element }>(
    stateOf: (entry: E) => string,
    measure: (target: Element) => E,
    notify: (entries: E[]) => void,
  ) {
    const reported = new Map<Element, string | undefined>();
    const report = (entries: E[]) => {
      const changed = entries.filter(
        (entry) => reported.has(entry.target) && reported.get(entry.target) !== stateOf(entry),
      );
      for (const entry of changed) reported.set(entry.target, stateOf(entry));
      if (changed.length) notify(changed);
    };
    const check = () => report(Array.from(reported.keys(), measure));
    return {
      report,
      add(target: Element) {
        if (!reported.has(target)) reported.set(target, undefined);
        checks.add(check);
      },
      remove(target?: Element) {
        if (target) reported.delete(target);
        else reported.clear();
        if (!reported.size) checks.delete(check);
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
  let visible = overlap(box, bounds);
  for (
    let ancestor = parentOf(target);
    ancestor && ancestor !== root && ancestor !== body;
    ancestor = parentOf(ancestor)
  )
    if (ancestor !== documentElement && getComputedStyle(ancestor).overflow !== 'visible')
      visible = overlap(visible, boxOf(ancestor));
  const intersects =
    unclobbered(target).getClientRects().length > 0 && visible.bottom >= visible.top && visible.right >= visible.left;
  const intersection = intersects ? rectOf(visible) : new DOMRectReadOnly();
  const area = box.width * box.height;
  const intersectionRatio = area ? (intersection.width * intersection.height) / area : Number(intersects);
  return {
    target,
    time: performance.now(),
    boundingClientRect: box,
    rootBounds: rectOf(bounds),
    intersectionRect: intersection,
    intersectionRatio,
    isIntersecting: intersects && intersectionRatio >= (thresholds[0] ?? 0),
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
