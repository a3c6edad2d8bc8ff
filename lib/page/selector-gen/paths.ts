import type { QueryRoot } from '../dom/traversal';
import { byDocumentOrder, selfAndAncestors } from '../dom/traversal';
import { COST, cheapest, type SelectorCandidate } from './costs';
import { compoundSelectorsOf, nameSelectorsOf, tagSelectorOf } from './simple-selectors';

const MAX_NAMED_ANCESTORS = 8;

const chain = (outer: SelectorCandidate, join: string, inner: SelectorCandidate): SelectorCandidate => ({
  css: `${outer.css}${join}${inner.css}`,
  // A named ancestor makes a plain tag as reliable as a name.
  cost: outer.cost + COST.step + (inner.cost === COST.plainTag && outer.cost < COST.plainTag ? COST.name : inner.cost),
});

/**
 * Returns selectors that match an element from `root`, by itself, its parents or an ancestor. They may match others
 * too.
 */
export function candidateSelectors(
  element: Element,
  root: QueryRoot,
  keep?: (name: SelectorCandidate) => boolean,
): SelectorCandidate[] {
  const own = compoundSelectorsOf(element, 4, keep);
  const inner = [tagSelectorOf(element), ...cheapest(own.slice(1), 3)];
  const above = selfAndAncestors(element, root).slice(1);
  const paths = [...own];
  let direct = inner;
  for (const parent of above.slice(0, 3)) {
    const outer = [tagSelectorOf(parent), ...cheapest(nameSelectorsOf(parent), 3)];
    paths.push(...outer.flatMap((each) => direct.map((part) => chain(each, ' > ', part))));
    direct = direct.map((part) => ({ css: `${tagSelectorOf(parent).css} > ${part.css}`, cost: part.cost + COST.step }));
  }
  if (root instanceof Element && above.length <= 3) {
    paths.push(...direct.map((part) => ({ css: `> ${part.css}`, cost: part.cost + COST.step })));
  }
  const landmarks = above.flatMap((each) =>
    cheapest([tagSelectorOf(each), ...nameSelectorsOf(each)], each.localName === 'body' ? 0 : 2),
  );
  const nearFirst = landmarks.map((part, i) => ({ ...part, cost: part.cost + i / 10 }));
  for (const landmark of new Set([...nearFirst.slice(0, 4), ...cheapest(nearFirst, MAX_NAMED_ANCESTORS)])) {
    paths.push(...inner.map((part) => chain(landmark, ' ', part)));
  }
  return paths;
}

/**
 * Returns candidates for a page-level value. On another page the first `.price` may be a recommended product's, so
 * selectors that tie the value to the heading or to its parent are preferred.
 */
export function pageCandidateSelectors(element: Element): SelectorCandidate[] {
  const document = element.ownerDocument;
  const heading = document.querySelector('h1');
  const paths = candidateSelectors(element, document);
  if (!heading || heading.contains(element)) return paths;
  const own = compoundSelectorsOf(element, 2);
  const block = selfAndAncestors(element).find((each) => each.contains(heading)) as Element;
  const blockNames = block.matches('main, body')
    ? []
    : cheapest(nameSelectorsOf(block), 2).filter(({ cost }) => cost <= COST.classPrefix);
  const follows = heading.parentElement === element.parentElement && byDocumentOrder(heading, element) < 0;
  const tied = [
    ...(follows ? own.map(({ css, cost }) => ({ css: `h1 ~ ${css}`, cost: cost + 1 })) : []),
    ...blockNames.flatMap((name) => own.map((part) => chain(name, ' ', part))),
  ];
  const isLoose = ({ css, cost }: SelectorCandidate) => cost > COST.id && !css.includes(' > ');
  return [...tied, ...paths.map((path) => (isLoose(path) ? { ...path, cost: path.cost + COST.unanchored } : path))];
}

/**
 * Returns the last resort: a path of positions from the nearest uniquely named ancestor, which matches only this
 * element.
 */
export function positionalSelector(element: Element, root: QueryRoot): SelectorCandidate {
  const steps: string[] = [];
  for (const at of selfAndAncestors(element, root)) {
    const names = cheapest(nameSelectorsOf(at), 3).filter((name) => name.cost < COST.hashed);
    const unique = names.find((name) => root.querySelectorAll(name.css).length === 1);
    if (unique) return { css: [unique.css, ...steps].join(' > '), cost: COST.position + steps.length };
    const same = [...(at.parentElement?.children ?? [])].filter((each) => each.localName === at.localName);
    steps.unshift(tagSelectorOf(at).css + (same.length > 1 ? `:nth-of-type(${same.indexOf(at) + 1})` : ''));
  }
  return { css: (root instanceof Element ? '> ' : '') + steps.join(' > '), cost: COST.position + steps.length };
}
