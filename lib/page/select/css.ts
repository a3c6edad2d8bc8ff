import { AttributeAction, isTraversal, type Selector, SelectorType, stringify } from 'css-what';
import { isClobberingName, isNameAttribute } from '../dom/dom-clobbering';
import type { QueryRoot } from '../dom/traversal';
import { byDocumentOrder } from '../dom/traversal';
import { compileColumnPseudo } from './column-pseudo';
import { innerChainsOf, parseCss, pseudoArgumentOf, pseudoNameOf, splitFallbacks } from './css-syntax';
import { ELEMENT_PSEUDOS, type ElementTest, SET_PSEUDOS, type SetFilter } from './pseudos';
import type { CompiledSelector } from './select';

/** One compound of a chain, such as `> a.title:contains("x"):first`. */
interface CompoundStep {
  /** The combinator is absent when the compound tests the scope itself. */
  combinator?: Selector['type'];
  /** The part of the compound that the browser can match. */
  css: string;
  tests: ElementTest[];
  /** The first positional pseudo-class and everything after it, applied in the written order. */
  setFilters: SetFilter[];
  /** Finds the step's elements in place of the combinator, as `:column()` does. */
  finder?(from: QueryRoot): Element[];
}

const { Descendant, Child, Adjacent, Sibling, ColumnCombinator } = SelectorType;

/**
 * A leading `~` looks no further than this. A record is a few siblings, and without a bound a list takes quadratic
 * time.
 */
export const MAX_SIBLING_DISTANCE = 200;

export const compileCss = (selector: string): CompiledSelector =>
  compileChains(matchUnclobberedNames(parseCss(selector)));

/** Lets `[name=id]` and `#role` match a control whose attribute `preventClobbering` has moved to a namespace. */
function matchUnclobberedNames(chains: Selector[][]): Selector[][] {
  for (const token of chains.flat()) {
    matchUnclobberedNames(innerChainsOf(token));
    if (token.type !== SelectorType.Attribute || !isNameAttribute(token.name)) continue;
    // The browser finds a plain `#id` much faster, so that stays as it is wherever it can.
    if (token.action === AttributeAction.Equals && token.ignoreCase !== true && !isClobberingName(token.value))
      continue;
    Object.assign(token, { namespace: '*', ignoreCase: token.ignoreCase === true || null });
  }
  return chains;
}

/** Returns the selector's chains as standard CSS, or nothing if it uses one of Gleaner's extensions. */
export function nativeChains(selector: string): string[] | undefined {
  // No standard selector tells a record from a total, so those are matched too.
  const chains = splitFallbacks(parseCss(selector))
    .flat()
    .map((chain) => chain.filter((token) => pseudoNameOf(token) !== 'record'));
  return chains.flat().some(isExtension) ? undefined : chains.map((chain) => stringify([chain]).trim());
}

function compileChains(chains: Selector[][]): (scope: QueryRoot) => Element[] {
  if (!chains.length) throw new RangeError('it is empty');
  const [first, ...later] = splitFallbacks(chains).map((group) => {
    const queries = group.map(compileChain);
    return (scope: QueryRoot) => mergeInDocumentOrder(queries.map((query) => query(scope)));
  }) as [(scope: QueryRoot) => Element[]];
  return later.length ? (scope) => [...new Set([first, ...later].flatMap((query) => query(scope)))] : first;
}

function compileChain(chain: Selector[]): (scope: QueryRoot) => Element[] {
  const steps = compileSteps(chain);
  const implicit = steps[0]?.combinator === Descendant;
  if (implicit && !chain.some(isExtension)) {
    const css = stringify([chain]);
    return (scope) => [...scope.querySelectorAll(scope instanceof Element ? `:scope ${css}` : css)];
  }
  return (scope) => {
    let found = [scope instanceof Element || implicit ? scope : scope.documentElement] as Element[];
    for (const step of steps) found = applySetFilters(advance(found, step, found[0] === scope), step.setFilters);
    return found;
  };
}

function compileSteps(chain: Selector[]): CompoundStep[] {
  const compounds: { combinator?: Selector['type']; tokens: Selector[] }[] = [];
  for (const token of chain) {
    if (isTraversal(token)) compounds.push({ combinator: token.type, tokens: [] });
    else if (compounds.length) compounds.at(-1)?.tokens.push(token);
    else compounds.push({ combinator: Descendant, tokens: [token] });
  }
  if (!compounds.length) throw new RangeError('a part is missing');
  return compounds.map(({ combinator, tokens }, i) => {
    if (!tokens.length || ![Descendant, Child, Adjacent, Sibling].some((known) => known === combinator))
      throw new RangeError('a part is missing');
    if (tokens.some((token) => token.type === SelectorType.PseudoElement)) {
      throw new RangeError('it must match an element; use "read" to take text or an attribute');
    }
    const self = i === 0 && tokens.some(isScope);
    const finderToken = tokens.find(hasOwnFinder);
    const rest = tokens.filter((token) => token !== finderToken && !(self && isScope(token)));
    const positional = rest.some(isPositional) ? rest.splice(rest.findIndex(isPositional)) : [];
    return {
      combinator: self ? undefined : combinator,
      css: toValidCss(rest.filter((token) => !isExtension(token))),
      tests: rest.filter(isExtension).map(compileTest),
      setFilters: positional.map(compileSetFilter),
      finder: finderToken && compileFinder(finderToken),
    };
  });
}

function toValidCss(tokens: Selector[]): string {
  const css = stringify([tokens]) || '*';
  document.createDocumentFragment().querySelector(css);
  return css;
}

const isScope = (token: Selector) => pseudoNameOf(token) === 'scope';
const isUnequal = (token: Selector) => token.type === SelectorType.Attribute && token.action === AttributeAction.Not;

const hasOwnFinder = (token: Selector) =>
  pseudoNameOf(token) === 'column' ||
  (pseudoNameOf(token) === 'is' &&
    innerChainsOf(token).some((chain) => chain.some(({ type }) => type === ColumnCombinator)));

const isPositional = (token: Selector): boolean =>
  Object.hasOwn(SET_PSEUDOS, pseudoNameOf(token)) ||
  (pseudoNameOf(token) === 'not' && innerChainsOf(token).flat().some(isPositional));

const isExtension = (token: Selector): boolean =>
  Object.hasOwn(ELEMENT_PSEUDOS, pseudoNameOf(token)) ||
  isPositional(token) ||
  hasOwnFinder(token) ||
  isUnequal(token) ||
  // The browser does not allow `:has` inside `:has`.
  innerChainsOf(token)
    .flat()
    .some((inner) => isExtension(inner) || (pseudoNameOf(token) === 'has' && stringify([[inner]]).includes(':has(')));

function compileFinder(token: Selector): CompoundStep['finder'] {
  if (pseudoNameOf(token) === 'is') return compileChains(innerChainsOf(token));
  const cellIn = compileColumnPseudo(pseudoArgumentOf(token), compileCss);
  return (row) => [(row instanceof Element && cellIn(row)) || []].flat();
}

function compileTest(token: Selector): ElementTest {
  const name = pseudoNameOf(token);
  if (isUnequal(token)) {
    const { name: key, value } = token as Selector & { name: string; value: string };
    return (element) => element.getAttribute(key) !== value;
  }
  if (!isExtension(token)) {
    const css = toValidCss([token]);
    return (element) => element.matches(css);
  }
  if (!innerChainsOf(token).length) return ELEMENT_PSEUDOS[name]?.(pseudoArgumentOf(token)) ?? (() => false);
  if (name === 'has') {
    const query = compileChains(innerChainsOf(token));
    return (element) => query(element).length > 0;
  }
  const matching = compileMatcher(innerChainsOf(token));
  return (element) => matching([element]).size > 0 === (name !== 'not');
}

function compileSetFilter(token: Selector): SetFilter {
  if (!isPositional(token)) {
    const test = compileTest(token);
    return (all) => all.filter(test);
  }
  if (pseudoNameOf(token) !== 'not')
    return (SET_PSEUDOS[pseudoNameOf(token)] as (argument: string) => SetFilter)(pseudoArgumentOf(token));
  const matching = compileMatcher(innerChainsOf(token));
  return (all) => {
    const unwanted = matching(all);
    return all.filter((element) => !unwanted.has(element));
  };
}

/** Returns a function that picks out the elements that match any of the chains. */
function compileMatcher(chains: Selector[][]): (all: Element[]) => Set<Element> {
  const each = chains.map(compileSteps);
  if (
    each.some((steps) =>
      steps.some(({ setFilters, finder }, i) => finder || (setFilters.length && i < steps.length - 1)),
    )
  )
    throw new RangeError('in :not and :is, only the last part can count places');
  const ending = (all: Element[], steps: CompoundStep[]) => all.filter((element) => matchesChain(element, steps));
  return (all) => new Set(each.flatMap((steps) => applySetFilters(ending(all, steps), steps.at(-1)?.setFilters)));
}

const applySetFilters = (all: Element[], setFilters: SetFilter[] = []) =>
  setFilters.reduce((left, each) => each(left), all);
const passes = (element: Element, step: CompoundStep) =>
  element.matches(step.css) && step.tests.every((test) => test(element));

function advance(from: Element[], step: CompoundStep, isLeading: boolean): Element[] {
  const { combinator, finder } = step;
  const passed = new Set<Element>();
  const reached = (at: Element): Element[] => {
    if (finder) return finder(at);
    if (combinator === Descendant) return [...at.querySelectorAll(step.css)];
    if (combinator === Child) return [...at.children];
    if (!combinator) return [at];
    const limit = combinator === Adjacent ? 1 : isLeading ? MAX_SIBLING_DISTANCE : Infinity;
    const later = passed.has(at) ? [] : walk(at, 'nextElementSibling', limit);
    if (limit > 1) for (const each of later) passed.add(each);
    return later;
  };
  const groups = from.map((at) => reached(at).filter((each) => passes(each, step)));
  // Sorting is slow in a long list. Descendants of elements that do not contain each other are already in order.
  const goesDown = !finder && (combinator === Descendant || combinator === Child);
  return goesDown && !from.some((at, i) => from[i - 1]?.contains(at)) ? groups.flat() : mergeInDocumentOrder(groups);
}

/** True if the element matches a chain, which is checked from right to left. */
function matchesChain(element: Element, steps: CompoundStep[]): boolean {
  const last = steps.at(-1);
  if (!last || !passes(element, last)) return false;
  if (steps.length === 1) return true;
  const up = last.combinator === Descendant || last.combinator === Child;
  const near = last.combinator === Child || last.combinator === Adjacent;
  const before = walk(element, up ? 'parentElement' : 'previousElementSibling', near ? 1 : MAX_SIBLING_DISTANCE);
  return before.some((each) => matchesChain(each, steps.slice(0, -1)));
}

function walk(
  from: Element,
  direction: 'parentElement' | 'previousElementSibling' | 'nextElementSibling',
  limit: number,
) {
  const reached: Element[] = [];
  for (let at = from[direction]; at && reached.length < limit; at = at[direction]) reached.push(at);
  return reached;
}

function mergeInDocumentOrder<T extends Node>(groups: T[][]): T[] {
  const filled = groups.filter((group) => group.length);
  if (filled.length < 2) return filled[0] ?? [];
  return [...new Set(filled.flat())].sort(byDocumentOrder);
}
