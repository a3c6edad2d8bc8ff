import { memoize } from '../dom/dom-cache';
import { isStruckOut } from '../dom/strikethrough';
import type { QueryRoot } from '../dom/traversal';
import { selfAndAncestors } from '../dom/traversal';
import { plainClassOf } from './plain-class';
import { nameSelectorsOf, stableClassesOf } from './simple-selectors';

/** Weighted features that describe an element and its position in its item. */
type Traits = Map<string, number>;

const nameTraitsOf = memoize((element: Element) => [
  ...stableClassesOf(element).map((name) => plainClassOf(element) ?? name),
  ...nameSelectorsOf(element)
    .filter(({ css }) => /^\[(itemprop|data-)/.test(css))
    .map(({ css }) => css),
]);

const ancestorTraitsOf = memoize((element: Element) => nameTraitsOf(element).map((trait) => `in ${trait}`));

/** Ancestors further up weigh next to nothing. */
const MAX_ANCESTORS = 8;

const rootsByTraits = new WeakMap<Traits, QueryRoot>();
const traitsIn = memoize((root: QueryRoot) => memoize((element: Element) => weighTraits(element, root)));

export const traitsOf = (element: Element, root: QueryRoot): Traits => traitsIn(root)(element);

function weighTraits(element: Element, root: QueryRoot): Traits {
  const traits: Traits = new Map();
  rootsByTraits.set(traits, root);
  const add = (keys: string[], weight: number) => {
    for (const trait of keys) traits.set(trait, (traits.get(trait) ?? 0) + weight / keys.length);
  };
  const [, ...above] = selfAndAncestors(element, root);
  const own = nameTraitsOf(element);
  add([`<${element.localName}`], 1.5);
  add(own.length ? own : ['no class'], own.length ? 4 : 1);
  add([`depth ${above.length}`], 0.5);
  if (isStruckOut(element)) add(['struck out'], 4);
  for (const [i, ancestor] of above.slice(0, MAX_ANCESTORS).entries()) {
    add([`in <${ancestor.localName}`], 0.8 * 0.7 ** i);
    add(ancestorTraitsOf(ancestor), (own.length ? 1.2 : 3) * 0.6 ** i);
  }
  return traits;
}

/** Returns the weighted share of the traits that both have, from 0 to 1. */
export function traitSimilarity(a: Traits, b: Traits): number {
  let [shared, total] = [0, 0];
  for (const [trait, weight] of a) {
    const other = b.get(trait);
    total += weight;
    if (other) shared += weight + other;
  }
  for (const weight of b.values()) total += weight;
  return shared / total;
}

/** Two elements must be this similar to hold the same field. */
const MIN_FIELD_SIMILARITY = 0.62;
const TIE_TOLERANCE = 1e-4;

/** Returns the elements of `root` that correspond to `example` in its own item. Several are returned if they tie. */
export function findCounterparts(example: Element, traits: Traits, root: QueryRoot): Element[] {
  const classes = [...example.classList].map((name) => `.${CSS.escape(name)}`);
  const pool = [...root.querySelectorAll([CSS.escape(example.localName), ...classes].join())];
  // Two elements that both have names, but none in common, hold different fields.
  const names = new Set(nameTraitsOf(example));
  const mayResemble = (each: Element) =>
    !names.size || !nameTraitsOf(each).length || nameTraitsOf(each).some((trait) => names.has(trait));
  const scores = pool.map((each) => (mayResemble(each) ? traitSimilarity(traits, traitsOf(each, root)) : 0));
  const top = scores.reduce((a, b) => Math.max(a, b), MIN_FIELD_SIMILARITY);
  const best = pool.filter((_, i) => (scores[i] ?? 0) > top - TIE_TOLERANCE);
  const ownRoot = rootsByTraits.get(traits);
  if (!(ownRoot instanceof Element) || !names.size || !best.length) return best;
  // An item may use one name in two places, as for its first and its last author. Neither stands in for the other.
  const places = otherPlacesOf(ownRoot)(example);
  return places.size ? best.filter((each) => !places.has(placeOf(each, root))) : best;
}

/** Returns the names of the nearest named element around one in its item. */
const placeOf = (element: Element, root: QueryRoot) =>
  selfAndAncestors(element, root)
    .slice(1)
    .map(nameTraitsOf)
    .find(({ length }) => length)?.[0] ?? '';

/** Returns the other places in which an item shows another value under the element's own tag and classes. */
const otherPlacesOf = memoize((root: Element) =>
  memoize((element: Element) => {
    const twins = [...root.getElementsByClassName(element.getAttribute('class') ?? '')].filter(
      (each) =>
        each.localName === element.localName &&
        each.className === element.className &&
        each.textContent !== element.textContent,
    );
    const places = new Set(twins.map((each) => placeOf(each, root)));
    places.delete(placeOf(element, root));
    return places;
  }),
);
