import { SourceError } from '../../core/base/errors';
import { formatList, shorten } from '../../core/base/text';
import type { ScopeValues } from '../../core/model/values';
import type { PageType } from '../../core/recipe/schema';
import { splitJsonPath } from '../../core/recipe/source-format';
import { DataNode } from '../dom/json-path';
import type { ParsedSource } from '../formats/source';
import { isHtml } from '../formats/source';
import { select } from '../select/select';
import { selectMatches } from '../values/match';
import { hasAnyValue } from './scope-reader';

const WILDCARD_SUFFIX = /(\[\*\]|\[1:\]|\.\*)$/;

/**
 * Throws if data is not what the page type expects, such as an API error with status 200. Returns true if the data has
 * the expected list and it is empty, which unlike an empty web page proves that the list has ended.
 */
export function checkDataShape(source: ParsedSource, page: PageType, values: ScopeValues, skipped: number): boolean {
  const { lists = [], fields = [] } = page;
  const isPage = isHtml(source);
  const holders = [...lists, ...fields].map(({ selector }) => splitJsonPath(selector)?.holder);
  if (isPage && !holders.some(Boolean)) return false;
  if (
    isPage &&
    !hasAnyValue(values) &&
    !page.links?.length &&
    !holders.some((holder) => holder && select(source, holder).length)
  )
    throw new SourceError(`The page has no data in “${shorten(holders.find(Boolean) ?? '', 60)}”`);
  const [list] = lists;

  if (values.lists.some((items) => items.length) || (!list && (hasAnyValue(values) || isPage || !fields.length)))
    return false;
  if (!list || skipped)
    throw new SourceError(`The data has none of the recipe’s columns${describeActualData(source, list?.selector)}`);
  if (!splitJsonPath(list.selector)) {
    if (isPage) return false;
    // If even the items' parent is missing, this is another kind of file and not an empty list.
    const parent = list.selector.startsWith('/') ? list.selector.replace(/\/[^/]+$/, '') : '';
    if (parent.length > 1 && !selectMatches(source, parent).length) throw missingListError(source, list.selector);
    return true;
  }
  const container = list.selector.replace(/\[\?.*\]$/, '[*]').replace(WILDCARD_SUFFIX, '');
  const found = selectMatches(source, container).some(
    (each) => each instanceof DataNode && typeof each.value === 'object',
  );
  if (!found && !(isPage && page.links?.length)) throw missingListError(source, list.selector);
  if (found && statesError(source)) throw new SourceError(`The data has no items${describeActualData(source)}`);
  return found;
}

const missingListError = (source: ParsedSource, selector: string) =>
  new SourceError(`The data has no list at “${shorten(selector, 60)}”${describeActualData(source)}`);

/** Describes what the data holds instead. It quotes an error message if there is one, since that helps most. */
function describeActualData(source: ParsedSource, list?: string): string {
  if (source instanceof Document)
    return source.contentType === 'text/html' ? '' : `; it starts with <${source.documentElement.nodeName}>`;
  const [item] = list ? selectMatches(source, list) : [];
  const { value } =
    item instanceof DataNode &&
    typeof item.value === 'object' &&
    !Array.isArray(item.value) &&
    Array.isArray(source.value)
      ? item
      : source;
  const entries = typeof value === 'object' && !Array.isArray(value) ? Object.entries(value ?? {}) : [];
  const [, errorText] = entries.find(([key]) => /^(errors?|message|detail)$/i.test(key)) ?? [];
  if (errorText) return `; it says ${shorten(JSON.stringify(errorText), 120)}`;
  return entries.length
    ? `; it has ${formatList(
        entries.map(([key]) => `“${shorten(key, 30)}”`),
        6,
      )}`
    : '';
}

/** An empty list beside an error message is a refusal, and not the end of the list. */
function statesError(source: ParsedSource): boolean {
  const value = source instanceof Document ? undefined : source.value;
  if (!(value instanceof Object)) return false;
  const { error, errors, success, ok, status } = value as Record<string, unknown>;
  const isFilled = (each: unknown) => (each instanceof Object ? Object.keys(each).length > 0 : !!each);
  return (
    isFilled(error) || isFilled(errors) || success === false || ok === false || status === 'error' || status === 'fail'
  );
}
