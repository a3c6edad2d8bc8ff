import { isXPath } from '../select/xpath';

/** Returns one selector that matches both, or nothing if one is CSS and the other XPath. */
export function unionSelector(a: string | undefined, b: string | undefined): string | undefined {
  if (a && b && isXPath(a) === isXPath(b)) return a + (isXPath(a) ? ' | ' : ', ') + b;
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
