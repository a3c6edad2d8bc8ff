import { isTraversal, type PseudoSelector, parse, type Selector, SelectorType, stringify } from 'css-what';
import { placesIn } from './grid';
import { KINDS, kindOf } from './kinds';
import type { Query, Root } from './select';
import { namesAbove } from './table-header';

type Test = (element: Element) => boolean;

/** One compound of a chain, such as `> a.title:contains("x")`. */
interface Step {
  /** Absent when the compound is about the scope itself. */
  combinator?: Selector['type'];
  /** What the browser can match. */
  css: string;
  tests: Test[];
  /** From `:column()`: the step leads from a table's row to its cell in the column of that number or name. */
  column?: number | string;
}

const COMBINATORS = [SelectorType.Descendant, SelectorType.Child, SelectorType.Adjacent, SelectorType.Sibling];

/** As far as `~` looks. A record is a few siblings, and without a bound a list would take quadratic time. */
export const SIBLING_REACH = 200;

const textIn = (element: Element) => (element.textContent ?? '').replace(/\s+/g, ' ');

/** The pseudo-classes that the browser lacks. */
const OWN_PSEUDOS: Record<string, (argument: string) => Test> = {
  contains: (argument) => {
    const wanted = argument.replace(/\s+/g, ' ');
    return (element) => textIn(element).includes(wanted);
  },
  kind: (argument) => {
    const kind = KINDS.find((each) => each === argument.trim());
    if (!kind) throw new RangeError(`:kind takes one of ${KINDS.join(', ')}`);
    return (element) => kindOf(textIn(element)) === kind;
  },
};

export function compileCss(selector: string): Query {
  // css-what counts the brackets in a quoted argument too.
  const escapeBrackets = (text: string) => text.replace(/\\.|[()]/g, (found) => (found[1] ? found : `\\${found}`));
  return queryOf(parse(selector.replace(/\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, escapeBrackets)));
}

export function cssString(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replace(/[\n\r\f]/g, (end) => `\\${end.charCodeAt(0).toString(16)} `)}"`;
}

function queryOf(chains: Selector[][]): Query {
  const queries = chains.map(chainQuery);
  if (!queries.length) throw new RangeError('it is empty');
  return (scope) => inOrder(queries.map((query) => query(scope)));
}

function chainQuery(chain: Selector[]): (scope: Root) => Element[] {
  const steps = stepsOf(chain);
  const [first] = steps;
  const implicit = first?.combinator === SelectorType.Descendant;
  if (implicit && steps.every((step) => !step.tests.length && !step.column)) {
    const css = stringify([chain]);
    return (scope) => [...scope.querySelectorAll(scope instanceof Element ? `:scope ${css}` : css)];
  }
  return (scope) => {
    let found: Root[] = [scope instanceof Element || implicit ? scope : scope.documentElement];
    for (const step of steps) found = inOrder(found.map((from) => advance(from, step)));
    return found as Element[];
  };
}

function stepsOf(chain: Selector[]): Step[] {
  const compounds: { combinator?: Selector['type']; tokens: Selector[] }[] = [];
  for (const token of chain) {
    if (isTraversal(token)) compounds.push({ combinator: token.type, tokens: [] });
    else if (compounds.length) compounds.at(-1)?.tokens.push(token);
    else compounds.push({ combinator: SelectorType.Descendant, tokens: [token] });
  }
  return compounds.map(({ combinator, tokens }, i) => {
    if (!tokens.length || !COMBINATORS.some((known) => known === combinator)) throw new RangeError('a part is missing');
    if (tokens.some((token) => token.type === SelectorType.PseudoElement)) {
      throw new RangeError('it must match an element; use "read" to take text or an attribute');
    }
    const self = i === 0 && tokens.some(isScope);
    const column = tokens.find(isColumn);
    if (column && (i > 0 || !/^([1-9]\d*|".+"|'.+')$/s.test(String(column.data))))
      throw new RangeError(':column comes first, and takes a number from 1 or a header in quotes');
    const native = tokens.filter((token) => token !== column && !needsUs(token) && !(self && isScope(token)));
    const css = stringify([native]) || '*';
    document.createDocumentFragment().querySelector(css);
    return {
      combinator: self ? undefined : combinator,
      css,
      tests: tokens.filter(needsUs).map(testOf),
      column: column && (Number(column.data) || String(column.data).slice(1, -1).replace(/\\(.)/g, '$1')),
    };
  });
}

const isScope = (token: Selector) => token.type === SelectorType.Pseudo && token.name === 'scope';
const isColumn = (token: Selector): token is PseudoSelector =>
  token.type === SelectorType.Pseudo && token.name === 'column';

function needsUs(token: Selector): token is PseudoSelector {
  if (token.type !== SelectorType.Pseudo) return false;
  return Array.isArray(token.data) ? token.data.flat().some(needsUs) : Object.hasOwn(OWN_PSEUDOS, token.name);
}

function testOf({ name, data }: PseudoSelector): Test {
  if (!Array.isArray(data)) return OWN_PSEUDOS[name]?.(data ?? '') ?? (() => false);
  if (name === 'has') {
    const query = queryOf(data);
    return (element) => query(element).length > 0;
  }
  const chains = data.map(stepsOf);
  const matchesAny: Test = (element) => chains.some((steps) => endsAt(element, steps));
  return name === 'not' ? (element) => !matchesAny(element) : matchesAny;
}

const passes = (element: Element, step: Step) => element.matches(step.css) && step.tests.every((test) => test(element));

function advance(from: Root, step: Step): Element[] {
  if (step.column) {
    if (!(from instanceof Element)) return [];
    const cell =
      placesIn(from)[typeof step.column === 'number' ? step.column - 1 : namesAbove(from).indexOf(step.column)];
    return cell && passes(cell, step) ? [cell] : [];
  }
  if (step.combinator === SelectorType.Descendant) {
    return [...from.querySelectorAll(step.css)].filter((element) => step.tests.every((test) => test(element)));
  }
  const element = from as Element;
  const reached =
    step.combinator === undefined
      ? [element]
      : step.combinator === SelectorType.Child
        ? [...from.children]
        : walk(element, 'nextElementSibling', step.combinator === SelectorType.Adjacent ? 1 : SIBLING_REACH);
  return reached.filter((each) => passes(each, step));
}

/** Whether a chain, read from right to left, matches an element. */
function endsAt(element: Element, steps: Step[]): boolean {
  const last = steps.at(-1);
  if (!last || !passes(element, last)) return false;
  if (steps.length === 1) return true;
  const up = last.combinator === SelectorType.Descendant || last.combinator === SelectorType.Child;
  const near = last.combinator === SelectorType.Child || last.combinator === SelectorType.Adjacent;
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
