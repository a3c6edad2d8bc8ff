import type { PageType, Scope } from './schema';
import { scopesIn } from './scopes';

export type SourceFormat = NonNullable<PageType['format']>;

const selectorsOf = ({ fields = [], lists = [], links = [] }: Scope) =>
  [...fields, ...lists, ...links].map(({ selector }) => selector);

/**
 * Returns the format that a page type expects at its addresses. A JSONPath with no element before it can only mean
 * JSON.
 */
export function sourceFormatOf(page: PageType): SourceFormat {
  return (
    page.format ?? (selectorsOf(page).some((selector) => splitJsonPath(selector)?.holder === '') ? 'json' : 'html')
  );
}

/** True if the page type reads a data file or the JSON in a page, and so is picked in the tree view. */
export function readsData(page: PageType): boolean {
  return (
    sourceFormatOf(page) !== 'html' || [...scopesIn(page)].some(({ scope }) => selectorsOf(scope).some(splitJsonPath))
  );
}

/** Matches the space before a JSONPath. Strings and brackets are matched too, so that they can be skipped. */
const PATH_START = /"[^"]*"|'[^']*'|\[[^\]]*\]|\s(?=\$([.[]|$))/g;

/**
 * Splits a selector into its JSONPath and the `holder`, which selects the element that contains the JSON. Returns
 * undefined for a selector without a JSONPath.
 */
export function splitJsonPath(selector = ''): { holder: string; path: string } | undefined {
  if (!selector.includes('$')) return;
  const text = ` ${selector.trim()}`;
  const at = text.matchAll(PATH_START).find(([found]) => !found.trim())?.index;
  return at === undefined ? undefined : { holder: text.slice(0, at).trim(), path: text.slice(at + 1) };
}
