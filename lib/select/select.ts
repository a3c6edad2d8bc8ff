import { shorten } from '../words';
import { compileCss, SIBLING_REACH } from './css';
import { compileXPath, isXPath } from './xpath';

export type Root = Document | Element;
export type Query = (scope: Root) => Node[];

const MOST_CACHED = 5000;
const compiled = new Map<string, Query>();

function queryFor(selector: string): Query {
  let query = compiled.get(selector);
  if (!query) {
    const text = selector.trim();
    query = isXPath(text) ? compileXPath(text) : compileCss(text);
    if (compiled.size >= MOST_CACHED) compiled.clear();
    compiled.set(selector, query);
  }
  return query;
}

/**
 * The matches of a selector in a scope, in document order. XPath can match attributes and text as well as elements.
 * `nextItem` is where the following item of a list begins: `+` and `~` stop there, so that an item which lacks a
 * value never takes its neighbour's.
 */
export function select(scope: Root, selector: string, nextItem?: Element): Node[] {
  const nodes = queryFor(selector)(scope);
  if (!nextItem || !/(^|,)\s*(:scope.*)?[+~]/.test(selector)) return nodes;
  // Not `compareDocumentPosition`, which walks all of a long list's siblings.
  const record = [scope];
  for (
    let at = (scope as Element).nextElementSibling;
    at && !at.contains(nextItem) && record.length <= SIBLING_REACH;
    at = at.nextElementSibling
  )
    record.push(at);
  return nodes.filter((node) => record.some((each) => each.contains(node)));
}

export function selectElements(scope: Root, selector: string, nextItem?: Element): Element[] {
  return select(scope, selector, nextItem).filter((node) => node instanceof Element);
}

export function selectorFault(selector: string): string | undefined {
  try {
    queryFor(selector);
  } catch (error) {
    const language = isXPath(selector.trim()) ? 'XPath' : 'CSS';
    // Only our own complaints, which are RangeErrors, say something that a person can use.
    const why = error instanceof RangeError ? ` (${error.message})` : '';
    return `is not valid ${language}: “${shorten(selector, 60)}”${why}`;
  }
}

/** `Element.matches` for one compound that may use Gleaner's own pseudo-classes. */
export function matchesCss(element: Element, compound: string): boolean {
  return select(element, `:scope${compound}`).length > 0;
}
