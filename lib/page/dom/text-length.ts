import { memoize } from './dom-cache';

const NO_TEXT_TAGS = ['script', 'style', 'select', 'template', 'noscript', 'svg'];

/** Hidden text counts, because some sites reveal the whole page by script. */
function lengthWithout(tags: string[]): (element: Element) => number {
  const leftOut = new Set(tags);
  const lengthOf = memoize((element: Element): number => {
    if (leftOut.has(element.localName)) return 0;
    let length = 0;
    for (let node = element.firstChild; node; node = node.nextSibling)
      length += node instanceof Element ? lengthOf(node) : node instanceof Text ? node.data.trim().length : 0;
    return length;
  });
  return lengthOf;
}

export const textLength = lengthWithout(NO_TEXT_TAGS);
export const unlinkedTextLength = lengthWithout([...NO_TEXT_TAGS, 'a']);
