import { remembered } from '../dom/memory';
import { isStruckOut } from '../dom/struck';
import type { Root } from '../dom/tree';
import { lineage } from '../dom/tree';
import { classesOf, namesOf } from './names';

/** Weighted marks of what an element is and where it lies in its item. */
export type Traits = Map<string, number>;

const marksOf = remembered((element: Element) => [
  ...classesOf(element),
  ...namesOf(element)
    .filter(({ css }) => /^\[(itemprop|data-)/.test(css))
    .map(({ css }) => css),
]);

const marksAbove = remembered((element: Element) => marksOf(element).map((mark) => `in ${mark}`));

/** Ancestors further up weigh next to nothing. */
const ANCESTORS_WEIGHED = 8;

const traitsIn = remembered((root: Root) => remembered((element: Element) => weighTraits(element, root)));

export const traitsOf = (element: Element, root: Root): Traits => traitsIn(root)(element);

function weighTraits(element: Element, root: Root): Traits {
  const traits: Traits = new Map();
  const add = (marks: string[], weight: number) => {
    for (const mark of marks) traits.set(mark, (traits.get(mark) ?? 0) + weight / marks.length);
  };
  const [, ...above] = lineage(element, root);
  const own = marksOf(element);
  add([`<${element.localName}`], 1.5);
  add(own.length ? own : ['no class'], own.length ? 4 : 1);
  add([`depth ${above.length}`], 0.5);
  if (isStruckOut(element)) add(['struck out'], 4);
  for (const [i, ancestor] of above.slice(0, ANCESTORS_WEIGHED).entries()) {
    add([`in <${ancestor.localName}`], 0.8 * 0.7 ** i);
    add(marksAbove(ancestor), (own.length ? 1.2 : 3) * 0.6 ** i);
  }
  return traits;
}

/** From 0 to 1. */
export function resemblance(a: Traits, b: Traits): number {
  let [shared, total] = [0, 0];
  for (const [mark, weight] of a) {
    const other = b.get(mark);
    total += weight;
    if (other) shared += weight + other;
  }
  for (const weight of b.values()) total += weight;
  return shared / total;
}

/** The least resemblance at which two elements hold the same field. */
const SAME_FIELD = 0.62;
const TIE = 1e-4;

/** The elements of `root` that play the part which `example` plays in its own item. Several, if they look alike. */
export function counterparts(example: Element, traits: Traits, root: Root): Element[] {
  const classes = [...example.classList].map((name) => `.${CSS.escape(name)}`);
  const pool = [...root.querySelectorAll([CSS.escape(example.localName), ...classes].join())];
  // Two elements that have names, and none in common, hold different fields.
  const names = new Set(marksOf(example));
  const mayResemble = (each: Element) =>
    !names.size || !marksOf(each).length || marksOf(each).some((mark) => names.has(mark));
  const scores = pool.map((each) => (mayResemble(each) ? resemblance(traits, traitsOf(each, root)) : 0));
  const top = scores.reduce((a, b) => Math.max(a, b), SAME_FIELD);
  return pool.filter((_, i) => (scores[i] ?? 0) > top - TIE);
}
