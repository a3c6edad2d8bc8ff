import { best, sample, shareOf } from '../../core/base/collections';
import { remembered } from '../dom/memory';
import { tidy } from '../dom/text';
import { lineage } from '../dom/tree';
import { cssString } from '../select/css';
import { matchesCss } from '../select/select';
import { COST, cheapest, judgeWhileHopeful, type Part } from './costs';
import { namesOf, tagOf } from './names';

const MOST_FILTERS = 3;
const FILTERS_TRIED = 60;
const DESCENDANTS_TRIED = 150;

/** Something to append to a selector, so that it passes over some of its matches. */
export interface Filter extends Part {
  by: 'own' | 'inside' | 'container';
}

const namesInside = remembered((element: Element): Part[] => {
  const inside = [...element.querySelectorAll('*').values().take(DESCENDANTS_TRIED)];
  const parts = inside.flatMap((each) => [tagOf(each), ...namesOf(each)]);
  return [...new Map(parts.map((part) => [part.css, part])).values()];
});

/** The filters that keep `right` and pass over `wrong`, cheapest first. */
export function filtersBetween(right: Element, wrong: Element): Filter[] {
  return cheapest(differences(right, wrong), Infinity).filter(({ css }) => right.matches(css) && !wrong.matches(css));
}

function differences(right: Element, wrong: Element): Filter[] {
  const onlyIn = (a: Element, b: Element) => {
    const shared = new Set(namesInside(b).map(({ css }) => css));
    return namesInside(a).filter(({ css }) => !shared.has(css));
  };
  const apart = (a: Element, b: Element) =>
    lineage(a)
      .slice(1)
      .filter((each) => !each.contains(b))
      .flatMap((each) => [tagOf(each), ...namesOf(each)]);
  const make = (parts: Part[], by: Filter['by'], extra: number, write: (css: string) => string) =>
    parts.map(({ css, cost }): Filter => ({ css: write(css), cost: cost + COST.step + extra, by }));
  return [
    ...make(namesOf(right), 'own', 0, (css) => css),
    ...make(namesOf(wrong), 'own', 0, (css) => `:not(${css})`),
    ...make(onlyIn(right, wrong), 'inside', 1, (css) => `:has(${css})`),
    ...make(onlyIn(wrong, right), 'inside', 2, (css) => `:not(:has(${css}))`),
    ...make(apart(wrong, right), 'container', 1, (css) => `:not(${css} *)`),
    ...make(apart(right, wrong), 'container', 2, (css) => `:is(${css} *)`),
  ];
}

/** Filters that keep every one of `right` and pass over as many of `wrong` as they can. */
export function filterOut(right: Element[], wrong: Element[]): Part & { left: Element[] } {
  const result = { css: '', cost: 0, left: wrong };
  const [example] = right;
  for (let round = 0; example && round < MOST_FILTERS && result.left.length; round++) {
    const tried = new Map(
      sample(result.left, 4)
        .flatMap((each) => differences(example, each))
        .map((f) => [f.css, f]),
    );
    const judged = sample(result.left, 16);
    const { judged: filters } = judgeWhileHopeful(cheapest([...tried.values()], FILTERS_TRIED), (part) => {
      const matches = (each: Element) => each.matches(part.css);
      const passing = shareOf(judged, matches);
      // `right` can be thousands, so it is asked last.
      return { ...part, total: passing < 1 && right.every(matches) ? part.cost + 100 * passing : Infinity };
    });
    const filter = best(
      filters.filter(({ total }) => total < Infinity),
      ({ total }) => -total,
    );
    if (!filter) break;
    result.css += filter.css;
    result.cost += filter.cost;
    result.left = result.left.filter((each) => each.matches(filter.css));
  }
  return result;
}

/** Passes over one element by its link or its words. Position, which holds on every page, is the last resort. */
export function filterOne(wrong: Element, right: Element[]): string {
  const walker = wrong.ownerDocument.createTreeWalker(wrong, NodeFilter.SHOW_TEXT);
  const texts: string[] = [];
  while (texts.length < 30 && walker.nextNode())
    texts.push(
      tidy(walker.currentNode.textContent ?? '')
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
  const place = lineage(wrong)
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

/** Appends a filter to each of a selector's alternatives. */
export function withFilter(selector: string, filter: string): string {
  return splitAlternatives(selector)
    .map((each) => each + filter)
    .join(', ');
}

export function splitAlternatives(selector: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of selector.matchAll(/\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|./gs)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (token === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}
