import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { stableClassesOf } from '../../selector-gen/simple-selectors';
import { visibleChildren } from '../signals/content-parts';

/** Children beyond these are a list's, and get no counterpart. */
const MAX_CHILDREN = 80;

/** Returns the element that has the same place in the template of another page. */
export function counterpartOf(element: Element, other: Document): Element | undefined {
  if (element.ownerDocument === other) return element;
  if (element.localName === 'body') return other.body ?? undefined;
  return element.parentElement ? pairedChildren(other)(element.parentElement).get(element) : undefined;
}

/** Pairs the children of an element with those of its counterpart, the most alike first. */
const pairedChildren = memoize((other: Document) =>
  memoize((parent: Element): Map<Element, Element> => {
    const counterpart = counterpartOf(parent, other);
    const [mine = [], theirs = []] = [parent, counterpart].map((each) =>
      each ? visibleChildren(each).slice(0, MAX_CHILDREN) : [],
    );
    const candidates = mine.flatMap((a, i) =>
      theirs.flatMap((b, j) => {
        const score = a.localName === b.localName ? likeness(a, b) : 0;
        return score ? { a, b, score: score - Math.abs(i - j) / 1000 } : [];
      }),
    );
    const [pairs, taken] = [new Map<Element, Element>(), new Set<Element>()];
    for (const { a, b } of candidates.sort((one, another) => another.score - one.score)) {
      if (pairs.has(a) || taken.has(b)) continue;
      pairs.set(a, b);
      taken.add(b);
    }
    return pairs;
  }),
);

/** Returns an element's classes and id without their numbers, which differ from item to item. */
export const templateNamesOf = memoize(
  (element: Element) =>
    new Set([...stableClassesOf(element), ...(element.id ? [`#${element.id.replace(/\d+/g, '')}`] : [])]),
);

/** Names count most. Among siblings with the same names, a caption in or before the element tells them apart. */
function likeness(a: Element, b: Element): number {
  const [mine, theirs] = [templateNamesOf(a), templateNamesOf(b)];
  const names = mine.size + theirs.size ? mine.intersection(theirs).size / mine.union(theirs).size : 1;
  // An element that a page has once is the same one whatever its classes, which may tell the item's state.
  if (!names && !a.matches('main, article, h1')) return 0;
  const isSame = (one: Element | null, another: Element | null) =>
    Number(!!one && !!another && !!textOf(one) && textOf(one) === textOf(another));
  return (
    0.5 +
    4 * names +
    isSame(a, b) +
    isSame(a.firstElementChild, b.firstElementChild) +
    isSame(a.previousElementSibling, b.previousElementSibling) / 2
  );
}
