import type { PageType, Scope } from './schema';
import { scopesIn } from './scopes';

export type SourceFormat = NonNullable<PageType['format']>;

const selectorsOf = ({ fields = [], lists = [], links = [] }: Scope) =>
  [...fields, ...lists, ...links].map(({ selector }) => selector);

/** What a page type expects at its addresses. A JSONPath with no element before it can only mean JSON. */
export function sourceFormatOf(page: PageType): SourceFormat {
  return (
    page.format ?? (selectorsOf(page).some((selector) => splitJsonPath(selector)?.holder === '') ? 'json' : 'html')
  );
}

/** It reads a data file, or the JSON in a page, and so is picked in a tree and not on the page. */
export function readsData(page: PageType): boolean {
  return (
    sourceFormatOf(page) !== 'html' || [...scopesIn(page)].some(({ scope }) => selectorsOf(scope).some(splitJsonPath))
  );
}

/** A string or a bracket, which stays as it is, or the space before a path. */
const PATH_START = /"[^"]*"|'[^']*'|\[[^\]]*\]|\s(?=\$([.[]|$))/g;

/** A selector's JSONPath, and what finds the element whose text is the JSON. Nothing for other selectors. */
export function splitJsonPath(selector = ''): { holder: string; path: string } | undefined {
  if (!selector.includes('$')) return;
  const text = ` ${selector.trim()}`;
  const at = text.matchAll(PATH_START).find(([found]) => !found.trim())?.index;
  return at === undefined ? undefined : { holder: text.slice(0, at).trim(), path: text.slice(at + 1) };
}
