import { AttributeAction, isTraversal, parse, type Selector, SelectorType, stringify } from 'css-what';
import { hidesProperty, isNaming } from '../dom/named-elements';
import type { Root } from '../dom/tree';
import { cellFinder } from './column';
import { CUTS, type Cut, TESTS, type Test } from './pseudos';
import type { Query } from './select';

/** One compound of a chain, such as `> a.title:contains("x"):first`. */
interface Step {
  /** Absent when the compound is about the scope itself. */
  combinator?: Selector['type'];
  /** What the browser can match. */
  css: string;
  tests: Test[];
  /** What follows the first part that counts places, in the order that it is written. */
  cuts: Cut[];
  /** It finds its elements in a way of its own, as `:column()` does. */
  leap?(from: Root): Element[];
}

const { Descendant, Child, Adjacent, Sibling, Pseudo, ColumnCombinator } = SelectorType;

/** As far as a leading `~` looks. A record is a few siblings, and without a bound a list would take quadratic time. */
export const SIBLING_REACH = 200;

export const compileCss = (selector: string): Query => queryOf(findingDisarmed(parseCss(selector)));

/** Lets `[name=id]` and `#role` match a control that has been disarmed. */
function findingDisarmed(chains: Selector[][]): Selector[][] {
  for (const token of chains.flat()) {
    findingDisarmed(innerOf(token));
    if (token.type !== SelectorType.Attribute || !isNaming(token.name)) continue;
    // The browser finds a plain `#id` much faster, so that stays as it is wherever it can.
    if (token.action === AttributeAction.Equals && token.ignoreCase !== true && !hidesProperty(token.value)) continue;
    Object.assign(token, { namespace: '*', ignoreCase: token.ignoreCase === true || null });
  }
  return chains;
}

export function parseCss(selector: string): Selector[][] {
  // css-what counts the brackets in a quoted argument too.
  const escapeBrackets = (text: string) => text.replace(/\\.|[()]/g, (found) => (found[1] ? found : `\\${found}`));
  return parse(selector.replace(/\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, escapeBrackets));
}

/** Its chains as any browser takes them. Nothing if it needs more than a browser has. */
export function plainChains(selector: string): string[] | undefined {
  const chains = turnsOf(parseCss(selector)).flat();
  return chains.flat().some(needsUs) ? undefined : chains.map((chain) => stringify([chain]).trim());
}

export function cssString(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replace(/[\n\r\f]/g, (end) => `\\${end.charCodeAt(0).toString(16)} `)}"`;
}

/** Chains between commas match in document order. What follows `||` comes after all that stands before it. */
export function turnsOf(chains: Selector[][]): Selector[][][] {
  const turns: Selector[][][] = [[]];
  for (const chain of chains) {
    turns.at(-1)?.push([]);
    for (const token of chain)
      if (token.type === ColumnCombinator) turns.push([[]]);
      else turns.at(-1)?.at(-1)?.push(token);
  }
  return turns;
}

function queryOf(chains: Selector[][]): (scope: Root) => Element[] {
  if (!chains.length) throw new RangeError('it is empty');
  const [first, ...later] = turnsOf(chains).map((turn) => {
    const queries = turn.map(chainQuery);
    return (scope: Root) => inOrder(queries.map((query) => query(scope)));
  }) as [(scope: Root) => Element[]];
  return later.length ? (scope) => [...new Set([first, ...later].flatMap((query) => query(scope)))] : first;
}

function chainQuery(chain: Selector[]): (scope: Root) => Element[] {
  const steps = stepsOf(chain);
  const implicit = steps[0]?.combinator === Descendant;
  if (implicit && !chain.some(needsUs)) {
    const css = stringify([chain]);
    return (scope) => [...scope.querySelectorAll(scope instanceof Element ? `:scope ${css}` : css)];
  }
  return (scope) => {
    let found = [scope instanceof Element || implicit ? scope : scope.documentElement] as Element[];
    for (const step of steps) found = cut(advance(found, step, found[0] === scope), step.cuts);
    return found;
  };
}

function stepsOf(chain: Selector[]): Step[] {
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
    const leaping = tokens.find(leaps);
    const rest = tokens.filter((token) => token !== leaping && !(self && isScope(token)));
    const counted = rest.some(countsPlaces) ? rest.splice(rest.findIndex(countsPlaces)) : [];
    return {
      combinator: self ? undefined : combinator,
      css: checked(rest.filter((token) => !needsUs(token))),
      tests: rest.filter(needsUs).map(testOf),
      cuts: counted.map(cutOf),
      leap: leaping && leapOf(leaping),
    };
  });
}

function checked(tokens: Selector[]): string {
  const css = stringify([tokens]) || '*';
  document.createDocumentFragment().querySelector(css);
  return css;
}

const nameOf = (token: Selector) => (token.type === Pseudo ? token.name : '');
const innerOf = (token: Selector) => (token.type === Pseudo && Array.isArray(token.data) ? token.data : []);
const argumentOf = (token: Selector) => (token.type === Pseudo && typeof token.data === 'string' ? token.data : '');

const isScope = (token: Selector) => nameOf(token) === 'scope';
const isUnequal = (token: Selector) => token.type === SelectorType.Attribute && token.action === AttributeAction.Not;

const leaps = (token: Selector) =>
  nameOf(token) === 'column' ||
  (nameOf(token) === 'is' && innerOf(token).some((chain) => chain.some(({ type }) => type === ColumnCombinator)));

const countsPlaces = (token: Selector): boolean =>
  Object.hasOwn(CUTS, nameOf(token)) || (nameOf(token) === 'not' && innerOf(token).flat().some(countsPlaces));

const needsUs = (token: Selector): boolean =>
  Object.hasOwn(TESTS, nameOf(token)) ||
  countsPlaces(token) ||
  leaps(token) ||
  isUnequal(token) ||
  // The browser takes no `:has` in a `:has`.
  innerOf(token)
    .flat()
    .some((inner) => needsUs(inner) || (nameOf(token) === 'has' && stringify([[inner]]).includes(':has(')));

function leapOf(token: Selector): Step['leap'] {
  if (nameOf(token) === 'is') return queryOf(innerOf(token));
  const cellIn = cellFinder(argumentOf(token), compileCss);
  return (row) => [(row instanceof Element && cellIn(row)) || []].flat();
}

function testOf(token: Selector): Test {
  const name = nameOf(token);
  if (isUnequal(token)) {
    const { name: key, value } = token as Selector & { name: string; value: string };
    return (element) => element.getAttribute(key) !== value;
  }
  if (!needsUs(token)) {
    const css = checked([token]);
    return (element) => element.matches(css);
  }
  if (!innerOf(token).length) return TESTS[name]?.(argumentOf(token)) ?? (() => false);
  if (name === 'has') {
    const query = queryOf(innerOf(token));
    return (element) => query(element).length > 0;
  }
  const among = amongOf(innerOf(token));
  return (element) => among([element]).size > 0 === (name !== 'not');
}

function cutOf(token: Selector): Cut {
  if (!countsPlaces(token)) {
    const test = testOf(token);
    return (all) => all.filter(test);
  }
  if (nameOf(token) !== 'not') return (CUTS[nameOf(token)] as (argument: string) => Cut)(argumentOf(token));
  const among = amongOf(innerOf(token));
  return (all) => {
    const unwanted = among(all);
    return all.filter((element) => !unwanted.has(element));
  };
}

/** Which of some elements any of the chains matches. */
function amongOf(chains: Selector[][]): (all: Element[]) => Set<Element> {
  const each = chains.map(stepsOf);
  if (each.some((steps) => steps.some(({ cuts, leap }, i) => leap || (cuts.length && i < steps.length - 1))))
    throw new RangeError('in :not and :is, only the last part can count places');
  const ending = (all: Element[], steps: Step[]) => all.filter((element) => endsAt(element, steps));
  return (all) => new Set(each.flatMap((steps) => cut(ending(all, steps), steps.at(-1)?.cuts)));
}

const cut = (all: Element[], cuts: Cut[] = []) => cuts.reduce((left, each) => each(left), all);
const passes = (element: Element, step: Step) => element.matches(step.css) && step.tests.every((test) => test(element));

function advance(from: Element[], step: Step, isLeading: boolean): Element[] {
  const { combinator, leap } = step;
  const passed = new Set<Element>();
  const reached = (at: Element): Element[] => {
    if (leap) return leap(at);
    if (combinator === Descendant) return [...at.querySelectorAll(step.css)];
    if (combinator === Child) return [...at.children];
    if (!combinator) return [at];
    const most = combinator === Adjacent ? 1 : isLeading ? SIBLING_REACH : Infinity;
    const later = passed.has(at) ? [] : walk(at, 'nextElementSibling', most);
    if (most > 1) for (const each of later) passed.add(each);
    return later;
  };
  const groups = from.map((at) => reached(at).filter((each) => passes(each, step)));
  // Sorting walks a long list's siblings again and again, and what lies in elements that are apart needs none.
  const goesDown = !leap && (combinator === Descendant || combinator === Child);
  return goesDown && !from.some((at, i) => from[i - 1]?.contains(at)) ? groups.flat() : inOrder(groups);
}

/** Whether a chain, read from right to left, matches an element. */
function endsAt(element: Element, steps: Step[]): boolean {
  const last = steps.at(-1);
  if (!last || !passes(element, last)) return false;
  if (steps.length === 1) return true;
  const up = last.combinator === Descendant || last.combinator === Child;
  const near = last.combinator === Child || last.combinator === Adjacent;
  const before = walk(element, up ? 'parentElement' : 'previousElementSibling', near ? 1 : SIBLING_REACH);
  return before.some((each) => endsAt(each, steps.slice(0, -1)));
}

function walk(from: Element, way: 'parentElement' | 'previousElementSibling' | 'nextElementSibling', most: number) {
  const reached: Element[] = [];
  for (let at = from[way]; at && reached.length < most; at = at[way]) reached.push(at);
  return reached;
}

function inOrder<T extends Node>(groups: T[][]): T[] {
  const filled = groups.filter((group) => group.length);
  if (filled.length < 2) return filled[0] ?? [];
  return [...new Set(filled.flat())].sort(byDocumentOrder);
}

export function byDocumentOrder(a: Node, b: Node): number {
  return a === b ? 0 : b.compareDocumentPosition(a) & Node.DOCUMENT_POSITION_PRECEDING ? -1 : 1;
}
