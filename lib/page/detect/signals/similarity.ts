import { maxBy, sample } from '../../../core/base/collections';
import { memoize } from '../../dom/dom-cache';
import { childrenOf } from '../../dom/traversal';
import { stableClassesOf } from '../../selector-gen/simple-selectors';

const MAX_COMPARED_NODES = 250;

function diceCoefficient(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const feature of a) if (b.has(feature)) shared++;
  return a.size + b.size ? (2 * shared) / (a.size + b.size) : 1;
}

/** Returns how alike the tags and classes of two subtrees are, from 0 to 1. */
export const structuralSimilarity = (a: Element, b: Element) =>
  a === b ? 1 : diceCoefficient(featuresOf(a), featuresOf(b));

/** True if two elements could have come from the same line of a template. */
export function isSameTemplate(a: Element, b: Element): boolean {
  if (a.localName !== b.localName) return false;
  if (a.className === b.className) return true;
  const [mine, theirs] = [stableClassesOf(a), new Set(stableClassesOf(b))];
  const shared = mine.filter((name) => theirs.has(name)).length;
  if (shared > 0 && shared >= 0.5 * Math.min(mine.length, theirs.size)) return true;
  return (!mine.length && !theirs.size) || structuralSimilarity(a, b) >= (mine.length && theirs.size ? 0.75 : 0.6);
}

const featuresOf = memoize((element: Element) => {
  const features = new Set([element.localName]);
  const queue = [element];
  for (const [i, at] of queue.entries()) {
    if (i >= MAX_COMPARED_NODES) break;
    for (const feature of i ? descendantFeaturesOf(at) : stableClassesOf(at).slice(0, 3)) features.add(feature);
    if (queue.length <= MAX_COMPARED_NODES) queue.push(...structuralChildren(at));
  }
  return features;
});

const descendantFeaturesOf = memoize((element: Element) => [
  `${element.parentElement?.localName}>${element.localName}`,
  ...stableClassesOf(element).slice(0, 3),
]);

const structuralChildren = memoize((element: Element) =>
  element.localName === 'svg'
    ? []
    : childrenOf(element)
        .slice(0, MAX_COMPARED_NODES)
        .filter((child) => !/^(script|style|noscript|br|b|em|mark|wbr)$/.test(child.localName)),
);

/** Returns the element that is most like the others, which avoids headers, adverts and featured items. */
export function mostTypical(elements: Element[]): Element {
  const some = sample(elements, 7);
  // The search starts in the middle so that a tie does not go to the first item, which is often special.
  return maxBy([...some.slice(some.length >> 1), ...some.slice(0, some.length >> 1)], (each) =>
    some.reduce((sum, other) => sum + structuralSimilarity(each, other), 0),
  ) as Element;
}
