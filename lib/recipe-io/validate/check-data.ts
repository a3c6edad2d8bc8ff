import { isOneOf } from '../../core/base/collections';
import { isLive, needsTab } from '../../core/recipe/live';
import { readsAs } from '../../core/recipe/read';
import type { RecipePath, ValidationError } from '../../core/recipe/recipe-error';
import type { PageType, Scope } from '../../core/recipe/schema';
import { sourceFormatOf, splitJsonPath } from '../../core/recipe/source-format';
import { responseErrors } from './check-responses';

const canReadData = (read: string) =>
  isOneOf(read, 'text', 'plain', 'pairs', 'link', 'image') || readsAs(read, 'visit');

/** Yields the errors in a page type's keys for data files, JSON and built addresses. */
export function* dataErrors(page: PageType, path: RecipePath): Generator<ValidationError> {
  const format = sourceFormatOf(page);
  const { by, param } = page.next ?? {};
  const takesParam = isOneOf(by, 'cursor', 'page', 'offset');
  yield* responseErrors(page, path);
  if (format !== 'html' && isLive(page) && !page.response)
    yield { path, cause: `reads ${format.toUpperCase()}, which needs no real tab` };
  if (by === 'header' && isLive(page)) yield { path: [...path, 'next'], cause: 'cannot follow a header in a real tab' };
  if (page.encoding && !isEncoding(page.encoding))
    yield { path: [...path, 'encoding'], cause: 'is not an encoding that Chrome knows, such as "windows-1252"' };
  if (takesParam !== !!param)
    yield {
      path: [...path, 'next', 'param'],
      cause: param ? 'is only for "cursor", "page" and "offset"' : 'is missing',
    };
  if ((by === 'page' || by === 'offset') && !page.lists?.length)
    yield { path: [...path, 'next'], cause: 'goes on until a list is empty, but the page type has no list' };
  if (needsTab(page) && !page.response && (takesParam || page.lists?.some(({ selector }) => splitJsonPath(selector))))
    yield { path, cause: 'clicks, scrolls or has steps, so it cannot take its list from JSON or page by a parameter' };
  const isData = format === 'json' || format === 'csv';
  for (const key of ['next', 'total'] as const) yield* languageErrors(page[key]?.selector, isData, [...path, key]);
  yield* scopeErrors(page, isData, path);
}

function* scopeErrors(scope: Scope, isData: boolean, path: RecipePath): Generator<ValidationError> {
  for (const key of ['fields', 'lists', 'links'] as const)
    for (const [i, { selector }] of (scope[key] ?? []).entries())
      yield* languageErrors(selector, isData, [...path, key, i]);
  for (const [i, { selector, read = 'text' }] of (scope.fields ?? []).entries())
    if ((isData || splitJsonPath(selector)) && !canReadData(read))
      yield {
        path: [...path, 'fields', i, 'read'],
        cause: 'must be "text", "plain", "pairs", "link" or "image" for a JSONPath',
      };
  for (const [i, { address }] of (scope.links ?? []).entries()) {
    const cause = address && addressTemplateError(address);
    if (cause) yield { path: [...path, 'links', i, 'address'], cause };
  }
  for (const [i, list] of (scope.lists ?? []).entries())
    yield* scopeErrors(list, isData || !!splitJsonPath(list.selector), [...path, 'lists', i]);
}

function* languageErrors(selector: string | undefined, isData: boolean, path: RecipePath): Generator<ValidationError> {
  if (!selector || isData === (splitJsonPath(selector)?.holder === '')) return;
  const cause = isData
    ? 'is read in JSON or CSV, so it must be a JSONPath that starts with $'
    : 'is read in a page, so its JSONPath must follow the element that holds the JSON, as in “#data $.items”';
  yield { path: [...path, 'selector'], cause };
}

export function addressTemplateError(address: string): string | undefined {
  const [one, other] = ['1', '2']
    .map((value) => address.replaceAll('{}', value))
    .map((text) => URL.canParse(text, 'https://a.test/') && new URL(text, 'https://a.test/'));
  if (!one || !other || !/^https?:$/.test(one.protocol)) return 'is not a web address';
  if (one.origin !== other.origin || one.username !== other.username)
    return 'may have {} only after the name of its site';
}

function isEncoding(label: string): boolean {
  try {
    return !!new TextDecoder(label);
  } catch {
    return false;
  }
}
