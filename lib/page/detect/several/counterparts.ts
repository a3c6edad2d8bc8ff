import { isOneOf, shareOf } from '../../../core/base/collections';
import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { stableClassesOf } from '../../selector-gen/simple-selectors';
import { contentPartsOf, ownText, visibleChildren } from '../signals/content-parts';
import { mainHeadingOf } from '../signals/zones';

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
  // The classes of these elements may tell the item's kind or state, and so have nothing in common.
  const holdsHeading = (each: Element) => each.contains(mainHeadingOf(each.ownerDocument) ?? null);
  if (!names && !isOneOf(a.localName, 'main', 'article', 'table', 'dl') && !(holdsHeading(a) && holdsHeading(b)))
    return 0;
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

/** True if the items are parts of the pages' template, each under a caption of its own that other pages have too. */
export function areTemplateSections(items: Element[], others: Document[]): boolean {
  const captionOf = (item: Element) => {
    const [part] = contentPartsOf(item, 1);
    return part && !part.closest('a') && /\p{L}{2}/u.test(ownText(part)) ? ownText(part) : undefined;
  };
  const recurs = (item: Element) =>
    others.some((other) => {
      const counterpart = counterpartOf(item, other);
      return counterpart && captionOf(item) && captionOf(counterpart) === captionOf(item);
    });
  return new Set(items.map(captionOf)).size === items.length && shareOf(items, recurs) > 0.5;
}
