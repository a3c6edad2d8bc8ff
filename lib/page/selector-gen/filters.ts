import { maxBy, sample, shareOf } from '../../core/base/collections';
import { memoize } from '../dom/dom-cache';
import { selfAndAncestors } from '../dom/traversal';
import { collapseWhitespace } from '../dom/whitespace';
import { cssString } from '../select/css-syntax';
import { matchesCss } from '../select/select';
import { COST, cheapest, type SelectorCandidate, scoreWithPruning } from './costs';
import { nameSelectorsOf, tagSelectorOf } from './simple-selectors';

const MAX_FILTERS = 3;
const MAX_TRIED_FILTERS = 60;
const MAX_DESCENDANTS = 150;

/** A suffix for a selector that excludes some of its matches. */
interface SelectorFilter extends SelectorCandidate {
  by: 'own' | 'inside' | 'container';
}

const namesInside = memoize((element: Element): SelectorCandidate[] => {
  const inside = [...element.querySelectorAll('*').values().take(MAX_DESCENDANTS)];
  const parts = inside.flatMap((each) => [tagSelectorOf(each), ...nameSelectorsOf(each)]);
  return [...new Map(parts.map((part) => [part.css, part])).values()];
});

/** The same filters are tried on the same elements for many selectors, and `:has()` is slow. */
const matcherOf = memoize((css: string) => memoize((element: Element) => element.matches(css)));

/** Returns the filters that keep `right` and exclude `wrong`, cheapest first. */
export function filtersBetween(right: Element, wrong: Element): SelectorFilter[] {
  return cheapest(differences(right, wrong), Infinity).filter(({ css }) => right.matches(css) && !wrong.matches(css));
}

function differences(right: Element, wrong: Element): SelectorFilter[] {
  const onlyIn = (a: Element, b: Element) => {
    const shared = new Set(namesInside(b).map(({ css }) => css));
    return namesInside(a).filter(({ css }) => !shared.has(css));
  };
  const apart = (a: Element, b: Element) =>
    selfAndAncestors(a)
      .slice(1)
      .filter((each) => !each.contains(b))
      .flatMap((each) => [tagSelectorOf(each), ...nameSelectorsOf(each)]);
  const make = (parts: SelectorCandidate[], by: SelectorFilter['by'], extra: number, write: (css: string) => string) =>
    parts.map(({ css, cost }): SelectorFilter => ({ css: write(css), cost: cost + COST.step + extra, by }));
  return [
    ...make(nameSelectorsOf(right), 'own', 0, (css) => css),
    ...make(nameSelectorsOf(wrong), 'own', 0, (css) => `:not(${css})`),
    ...make(onlyIn(right, wrong), 'inside', 1, (css) => `:has(${css})`),
    ...make(onlyIn(wrong, right), 'inside', 2, (css) => `:not(:has(${css}))`),
    ...make(apart(wrong, right), 'container', 1, (css) => `:not(${css} *)`),
    ...make(apart(right, wrong), 'container', 2, (css) => `:is(${css} *)`),
  ];
}

/** Combines filters that keep all of `right` and exclude as many of `wrong` as possible. */
export function filterExcluding(right: Element[], wrong: Element[]): SelectorCandidate & { left: Element[] } {
  const result = { css: '', cost: 0, left: wrong };
  const [example] = right;
  for (let round = 0; example && round < MAX_FILTERS && result.left.length; round++) {
    const tried = new Map(
      sample(result.left, 4)
        .flatMap((each) => differences(example, each))
        .map((f) => [f.css, f]),
    );
    const scored = sample(result.left, 16);
    const { scored: filters } = scoreWithPruning(cheapest([...tried.values()], MAX_TRIED_FILTERS), (part) => {
      const matches = matcherOf(part.css);
      const passing = shareOf(scored, matches);
      // `right` can hold thousands of elements, so it is checked last.
      return { ...part, total: passing < 1 && right.every(matches) ? part.cost + 100 * passing : Infinity };
    });
    const filter = maxBy(
      filters.filter(({ total }) => total < Infinity),
      ({ total }) => -total,
    );
    if (!filter) break;
    result.css += filter.css;
    result.cost += filter.cost;
    result.left = result.left.filter(matcherOf(filter.css));
  }
  return result;
}

/**
 * Excludes one element by its link or its text. Position is the last resort, because it would exclude an item on every
 * page.
 */
export function filterExcludingOne(wrong: Element, right: Element[]): string {
  const walker = wrong.ownerDocument.createTreeWalker(wrong, NodeFilter.SHOW_TEXT);
  const texts: string[] = [];
  while (texts.length < 30 && walker.nextNode())
    texts.push(
      collapseWhitespace(walker.currentNode.textContent ?? '')
        .slice(0, 60)
        .toWellFormed(),
    );
  const filters = texts.filter((text) => /\p{L}{3}/u.test(text)).map((text) => `:not(:contains(${cssString(text)}))`);
  const links = [...wrong.querySelectorAll('a[href]')]
    .slice(0, 5)
    .map((link) => `:not(:has([href=${cssString(link.getAttribute('href') ?? '')}]))`);
  const byWords = [...links, ...filters].find(
    (css) => !matchesCss(wrong, css) && right.every((each) => matchesCss(each, css)),
  );
  const place = selfAndAncestors(wrong)
    .slice(0, 6)
    .map((each) => `:nth-child(${[...(each.parentNode?.children ?? [])].indexOf(each) + 1})`);
  const byPlace = place.map(
    (_, i) =>
      `:not(${place
        .slice(0, i + 1)
        .reverse()
        .join(' > ')})`,
  );
  return byWords ?? byPlace.find((css) => right.every((each) => each.matches(css))) ?? byPlace.at(-1) ?? '';
}
