import { splitPath } from '../select/json-path';
import type { PageType, Scope } from './schema';
import { scopesIn } from './scopes';

export type Format = NonNullable<PageType['format']>;

const selectorsOf = ({ fields = [], lists = [], links = [] }: Scope) =>
  [...fields, ...lists, ...links].map(({ selector }) => selector);

/** What a page type expects at its addresses. A JSONPath with no element before it can only mean JSON. */
export function formatOf(page: PageType): Format {
  return page.format ?? (selectorsOf(page).some((selector) => splitPath(selector)?.holder === '') ? 'json' : 'html');
}

/** It reads a data file, or the JSON in a page, and so is picked in a tree and not on the page. */
export function readsData(page: PageType): boolean {
  return formatOf(page) !== 'html' || [...scopesIn(page)].some(({ scope }) => selectorsOf(scope).some(splitPath));
}
