import type { Root } from '../dom/tree';
import { lineage } from '../dom/tree';
import { byDocumentOrder } from '../select/css';
import { COST, cheapest, type Part } from './costs';
import { compoundsOf, namesOf, tagOf } from './names';

const NAMED_ANCESTORS = 8;

const chain = (outer: Part, join: string, inner: Part): Part => ({
  css: `${outer.css}${join}${inner.css}`,
  // A name above makes a plain tag safe.
  cost: outer.cost + COST.step + (inner.cost === COST.plainTag && outer.cost < COST.plainTag ? COST.name : inner.cost),
});

/** Selectors that match an element from `root`, and maybe others: by itself, by its parents, by an ancestor. */
export function pathsTo(element: Element, root: Root, keep?: (name: Part) => boolean): Part[] {
  const own = compoundsOf(element, 4, keep);
  const inner = [tagOf(element), ...cheapest(own.slice(1), 3)];
  const above = lineage(element, root).slice(1);
  const paths = [...own];
  let direct = inner;
  for (const parent of above.slice(0, 3)) {
    const outer = [tagOf(parent), ...cheapest(namesOf(parent), 3)];
    paths.push(...outer.flatMap((each) => direct.map((part) => chain(each, ' > ', part))));
    direct = direct.map((part) => ({ css: `${tagOf(parent).css} > ${part.css}`, cost: part.cost + COST.step }));
  }
  if (root instanceof Element && above.length <= 3) {
    paths.push(...direct.map((part) => ({ css: `> ${part.css}`, cost: part.cost + COST.step })));
  }
  const landmarks = above.flatMap((each) =>
    cheapest([tagOf(each), ...namesOf(each)], each.localName === 'body' ? 0 : 2),
  );
  const nearFirst = landmarks.map((part, i) => ({ ...part, cost: part.cost + i / 10 }));
  for (const landmark of new Set([...nearFirst.slice(0, 4), ...cheapest(nearFirst, NAMED_ANCESTORS)])) {
    paths.push(...inner.map((part) => chain(landmark, ' ', part)));
  }
  return paths;
}

/**
 * For a value of the page itself. One page is all there is to judge by, and on another the first `.price` may be a
 * recommended product's. So a selector that ties the value to the page's heading or to its parent is preferred.
 */
export function pathsInPage(element: Element): Part[] {
  const document = element.ownerDocument;
  const heading = document.querySelector('h1');
  const paths = pathsTo(element, document);
  if (!heading || heading.contains(element)) return paths;
  const own = compoundsOf(element, 2);
  const block = lineage(element).find((each) => each.contains(heading)) as Element;
  const blockNames = block.matches('main, body')
    ? []
    : cheapest(namesOf(block), 2).filter(({ cost }) => cost <= COST.stem);
  const follows = heading.parentElement === element.parentElement && byDocumentOrder(heading, element) < 0;
  const tied = [
    ...(follows ? own.map(({ css, cost }) => ({ css: `h1 ~ ${css}`, cost: cost + 1 })) : []),
    ...blockNames.flatMap((name) => own.map((part) => chain(name, ' ', part))),
  ];
  const isLoose = ({ css, cost }: Part) => cost > COST.id && !css.includes(' > ');
  return [...tied, ...paths.map((path) => (isLoose(path) ? { ...path, cost: path.cost + COST.loose } : path))];
}

/** The last resort, which matches the element alone: positions, from the nearest ancestor with a name of its own. */
export function placeOf(element: Element, root: Root): Part {
  const steps: string[] = [];
  for (const at of lineage(element, root)) {
    const names = cheapest(namesOf(at), 3).filter((name) => name.cost < COST.hashed);
    const unique = names.find((name) => root.querySelectorAll(name.css).length === 1);
    if (unique) return { css: [unique.css, ...steps].join(' > '), cost: COST.position + steps.length };
    const same = [...(at.parentElement?.children ?? [])].filter((each) => each.localName === at.localName);
    steps.unshift(tagOf(at).css + (same.length > 1 ? `:nth-of-type(${same.indexOf(at) + 1})` : ''));
  }
  return { css: (root instanceof Element ? '> ' : '') + steps.join(' > '), cost: COST.position + steps.length };
}
