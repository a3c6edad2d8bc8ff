import type { Root } from './select';

/** The element and its ancestors, innermost first, up to but without `root`. */
export function lineage(element: Element, root?: Root | null): Element[] {
  const line: Element[] = [];
  for (let at: Element | null = element; at && at !== root; at = at.parentElement) line.push(at);
  return line;
}

/** Whether an element is one of these, or lies in one. */
export const isAmong = (element: Element, holders: ReadonlySet<Node>) =>
  lineage(element).some((each) => holders.has(each));

/** Several times faster than spreading `children`. */
export function childrenOf(element: Element): Element[] {
  const children: Element[] = [];
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) children.push(child);
  return children;
}

export const elementOf = (node: Node) => (node instanceof Element ? node : (node.parentElement as Element));

/** At most `most` of the things, spread evenly. It keeps the work on a huge list small. */
export function sample<T>(things: T[], most: number): T[] {
  if (things.length <= most) return things;
  return Array.from({ length: most }, (_, i) => things[Math.round((i * (things.length - 1)) / (most - 1))] as T);
}

export function shareOf<T>(things: T[], test: (thing: T) => unknown): number {
  return things.length ? things.filter(test).length / things.length : 0;
}

/** The first of the things with the highest score. */
export function best<T>(things: Iterable<T>, score: (thing: T) => number): T | undefined {
  let top: { thing: T; score: number } | undefined;
  for (const thing of things) {
    const each = score(thing);
    if (!top || each > top.score) top = { thing, score: each };
  }
  return top?.thing;
}
