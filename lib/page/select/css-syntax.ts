import { parse, type Selector, SelectorType } from 'css-what';

export function parseCss(selector: string): Selector[][] {
  // css-what counts the brackets in a quoted argument too.
  const escapeBrackets = (text: string) => text.replace(/\\.|[()]/g, (found) => (found[1] ? found : `\\${found}`));
  return parse(selector.replace(/\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, escapeBrackets));
}

export function cssString(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replace(/[\n\r\f]/g, (end) => `\\${end.charCodeAt(0).toString(16)} `)}"`;
}

/**
 * Splits a selector at `||`. Within a group, matches are in document order, and each group's follow the previous
 * group's.
 */
export function splitFallbacks(chains: Selector[][]): Selector[][][] {
  const groups: Selector[][][] = [[]];
  for (const chain of chains) {
    groups.at(-1)?.push([]);
    for (const token of chain)
      if (token.type === SelectorType.ColumnCombinator) groups.push([[]]);
      else groups.at(-1)?.at(-1)?.push(token);
  }
  return groups;
}

export const pseudoNameOf = (token: Selector) => (token.type === SelectorType.Pseudo ? token.name : '');
export const innerChainsOf = (token: Selector) =>
  token.type === SelectorType.Pseudo && Array.isArray(token.data) ? token.data : [];
export const pseudoArgumentOf = (token: Selector) =>
  token.type === SelectorType.Pseudo && typeof token.data === 'string' ? token.data : '';
