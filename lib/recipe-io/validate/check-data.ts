import { isLive, needsTab } from '../../core/recipe/live';
import type { RecipePath, ValidationError } from '../../core/recipe/recipe-error';
import type { PageType, Scope } from '../../core/recipe/schema';
import { sourceFormatOf, splitJsonPath } from '../../core/recipe/source-format';

const DATA_READS = /^(text|plain|pairs|link|image|visit:.*)$/;

/** What is wrong with the keys of a page type that are about data files, JSON and built addresses. */
export function* dataErrors(page: PageType, place: RecipePath): Generator<ValidationError> {
  const format = sourceFormatOf(page);
  const { by = '', param } = page.next ?? {};
  const takesParam = /^(cursor|page|offset)$/.test(by);
  if (format !== 'html' && isLive(page))
    yield { place, cause: `reads ${format.toUpperCase()}, which needs no real tab` };
  if (by === 'header' && isLive(page))
    yield { place: [...place, 'next'], cause: 'cannot follow a header in a real tab' };
  if (page.encoding && !isEncoding(page.encoding))
    yield { place: [...place, 'encoding'], cause: 'is not an encoding that Chrome knows, such as "windows-1252"' };
  if (takesParam !== !!param)
    yield {
      place: [...place, 'next', 'param'],
      cause: param ? 'is only for "cursor", "page" and "offset"' : 'is missing',
    };
  if ((by === 'page' || by === 'offset') && !page.lists?.length)
    yield { place: [...place, 'next'], cause: 'goes on until a list is empty, but the page type has no list' };
  if (needsTab(page) && (takesParam || page.lists?.some(({ selector }) => splitJsonPath(selector))))
    yield { place, cause: 'clicks, scrolls or has steps, so it cannot take its list from JSON or page by a parameter' };
  const isData = format === 'json' || format === 'csv';
  for (const key of ['next', 'total'] as const) yield* languageFaults(page[key]?.selector, isData, [...place, key]);
  yield* scopeFaults(page, isData, place);
}

function* scopeFaults(scope: Scope, isData: boolean, place: RecipePath): Generator<ValidationError> {
  for (const key of ['fields', 'lists', 'links'] as const)
    for (const [i, { selector }] of (scope[key] ?? []).entries())
      yield* languageFaults(selector, isData, [...place, key, i]);
  for (const [i, { selector, read = 'text' }] of (scope.fields ?? []).entries())
    if ((isData || splitJsonPath(selector)) && !DATA_READS.test(read))
      yield {
        place: [...place, 'fields', i, 'read'],
        cause: 'must be "text", "plain", "pairs", "link" or "image" for a JSONPath',
      };
  for (const [i, { address }] of (scope.links ?? []).entries()) {
    const cause = address && addressTemplateError(address);
    if (cause) yield { place: [...place, 'links', i, 'address'], cause };
  }
  for (const [i, list] of (scope.lists ?? []).entries())
    yield* scopeFaults(list, isData || !!splitJsonPath(list.selector), [...place, 'lists', i]);
}

function* languageFaults(selector: string | undefined, isData: boolean, place: RecipePath): Generator<ValidationError> {
  if (!selector || isData === (splitJsonPath(selector)?.holder === '')) return;
  const cause = isData
    ? 'is read in JSON or CSV, so it must be a JSONPath that starts with $'
    : 'is read in a page, so its JSONPath must follow the element that holds the JSON, as in “#data $.items”';
  yield { place: [...place, 'selector'], cause };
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
