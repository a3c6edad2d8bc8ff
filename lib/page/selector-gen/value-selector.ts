import { maxBy, shareOf } from '../../core/base/collections';
import { textOf } from '../dom/text';
import { childrenOf, type QueryRoot, selfAndAncestors } from '../dom/traversal';
import { selectElements } from '../select/select';
import { toXPaths } from '../select/to-xpath';
import { COST, cheapest, type SelectorCandidate, scoreWithPruning } from './costs';
import { candidateSelectors } from './paths';
import { compoundSelectorsOf, nameSelectorsOf, tagSelectorOf } from './simple-selectors';
import { templateKeysOf } from './template-keys';

const MAX_ALTERNATIVES = 3;
const MAX_CANDIDATES = 80;
/** The penalties for an item whose value a selector gets wrong, and for further matches, on the scale of `COST`. */
const [WRONG, AMBIGUOUS] = [60, 12];

/** An item, and the element that holds its value if it has one. */
export type KnownValue = [item: Element, value: Element | undefined];

const contentOf = (element?: Element) => element && (textOf(element) || element.outerHTML);

/** True if some of the items, which are in document order, lie inside others. */
export const areNested = (items: QueryRoot[]) => items.some((item, i) => items[i - 1]?.contains(item));

/**
 * Returns a selector for values that are known in every item. Items with other markup get alternatives. With
 * `isNested`, it only steps from parent to child, so that an item never takes a value of the items inside it.
 */
export function selectorForValues(values: KnownValue[], isNested: boolean, readOf = contentOf): string | undefined {
  const items = values.map(([item]) => item);
  const wanted = values.map(([, value]) => readOf(value));
  const chosen: string[] = [];
  let found: (string | undefined)[] = [];
  const wrongIn = (given: typeof found) => [...wanted.keys()].filter((i) => given[i] !== wanted[i]);
  for (let round = 0; round < MAX_ALTERNATIVES; round++) {
    const wrong = wrongIn(found);
    const lacking = wrong.filter((i) => wanted[i]);
    const [item, value] = values[lacking[lacking.length >> 1] ?? -1] ?? [];
    if (!item || !value) break;
    const paths = cheapest(pathsTo(value, item, isNested, readOf), MAX_CANDIDATES);
    const { scored } = scoreWithPruning(cheapest([...paths, ...onlyFor(item, items, paths)], Infinity), (path) => {
      const matches = items.map((each) => selectElements(each, path.css).slice(0, 4).map(readOf));
      const before = matches.map(([first], i) => first ?? found[i]);
      const after = matches.map(([first], i) => found[i] ?? first);
      const comesFirst = wrongIn(before).length < wrongIn(after).length;
      const given = comesFirst ? before : after;
      const hasSeveral = matches.some((each) => new Set(each).size > 1);
      const isAmbiguous = hasSeveral || matches.some(([first], i) => first && found[i] && first !== found[i]);
      return {
        css: hasSeveral ? `${path.css}:first` : path.css,
        given,
        comesFirst,
        total: path.cost + WRONG * wrongIn(given).length + (isAmbiguous ? AMBIGUOUS : 0),
      };
    });
    const best = maxBy(scored, ({ total }) => -total);
    if (!best || wrongIn(best.given).length >= wrong.length) break;
    chosen.splice(best.comesFirst ? 0 : chosen.length, 0, best.css);
    found = best.given;
  }
  // A combinator cannot follow `||` directly.
  return chosen.map((css, i) => (i && /^[>+]/.test(css) ? `:scope ${css}` : css)).join(' || ') || undefined;
}

function pathsTo(value: Element, item: Element, isNested: boolean, readOf: typeof contentOf): SelectorCandidate[] {
  if (value === item) return [{ css: ':scope', cost: 0 }];
  if (!item.contains(value)) {
    const sibling = item.nextElementSibling;
    return (sibling?.contains(value) ? pathsTo(value, sibling, isNested, readOf) : []).map(({ css, cost }) => ({
      css: `+ ${tagSelectorOf(sibling as Element).css} ${css.replace(':scope', '')}`.trim(),
      cost,
    }));
  }
  // A wrapper with the same value is safer, since a guest's name has no link in it.
  const holders = selfAndAncestors(value, item)
    .slice(0, 3)
    .filter((each) => readOf(each) === readOf(value));
  return holders.flatMap((holder, level) =>
    [
      ...childPathsTo(holder, item),
      ...(isNested
        ? []
        : [...candidateSelectors(holder, item), ...templateKeysOf(holder).filter(({ css }) => css.includes('[id^='))]),
    ].map(({ css, cost }) => ({ css, cost: cost + level * COST.step })),
  );
}

function childPathsTo(element: Element, item: Element): SelectorCandidate[] {
  const [, ...above] = selfAndAncestors(element, item);
  const bestOf = (each: Element) => cheapest(compoundSelectorsOf(each, 1), 1)[0] as SelectorCandidate;
  const own = [...compoundSelectorsOf(element, 2), placeOf(element)];
  return [bestOf, tagSelectorOf, placeOf].flatMap((stepOf) => {
    const steps = above.map((each) => `> ${stepOf(each).css} `).reverse();
    const stepsCost = COST.step * (steps.length + 1) + (stepOf === placeOf ? COST.position : 0);
    return own.map(({ css, cost }) => ({ css: `${steps.join('')}> ${css}`, cost: cost + stepsCost }));
  });
}

function placeOf(element: Element): SelectorCandidate {
  const same = childrenOf(element.parentElement as Element).filter(({ localName }) => localName === element.localName);
  const place = same.length > 1 ? `:nth-of-type(${same.indexOf(element) + 1})` : '';
  return { css: tagSelectorOf(element).css + place, cost: COST.position };
}

/** Limits the paths to items that are named like this one, if most are not. */
function onlyFor(item: Element, items: Element[], paths: SelectorCandidate[]): SelectorCandidate[] {
  const name = cheapest(nameSelectorsOf(item), 4).find(({ css }) => shareOf(items, (each) => each.matches(css)) <= 0.5);
  if (!name) return [];
  return paths.map(({ css, cost }) => ({
    css: `:scope${name.css} ${css.replace(':scope', '')}`.trim(),
    cost: cost + name.cost + COST.step,
  }));
}

/** Returns an XPath for the first or the last bare text in a selector's matches. */
export function bareTextSelector(selector: string, place: '1' | 'last()'): string {
  return toXPaths(selector)
    .flat()
    .map((path) => `${path.replace(/^self::/, './self::')}/text()[string-length(normalize-space()) > 1][${place}]`)
    .join(' | ');
}
