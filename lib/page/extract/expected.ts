import { SourceFault } from '../../core/base/source-fault';
import { listed, shorten } from '../../core/base/words';
import type { ScopeValues } from '../../core/model/values';
import { splitPath } from '../../core/recipe/format';
import type { PageType } from '../../core/recipe/schema';
import { Datum } from '../dom/json-path';
import type { Source } from '../formats/source';
import { select } from '../select/select';
import { matchesOf } from '../values/match';
import { holdsAnything } from './scope-reader';

const EACH = /(\[\*\]|\[1:\]|\.\*)$/;

/**
 * Throws for data that is not what the page type expects, such as an API's error with status 200. Gives whether the
 * data says that its list is empty, which unlike an empty web page is an answer.
 */
export function checkExpected(source: Source, page: PageType, values: ScopeValues, skipped: number): boolean {
  const { lists = [], fields = [] } = page;
  const isPage = source instanceof Document && source.contentType === 'text/html';
  const holders = [...lists, ...fields].map(({ selector }) => splitPath(selector)?.holder);
  if (isPage && !holders.some(Boolean)) return false;
  if (
    isPage &&
    !holdsAnything(values) &&
    !page.links?.length &&
    !holders.some((holder) => holder && select(source, holder).length)
  )
    throw new SourceFault(`The page has no data in “${shorten(holders.find(Boolean) ?? '', 60)}”`);
  const [list] = lists;
  if (values.lists.some((items) => items.length) || (!list && (holdsAnything(values) || isPage || !fields.length)))
    return false;
  if (!list || skipped)
    throw new SourceFault(`The data has none of the recipe’s columns${insteadIn(source, list?.selector)}`);
  if (!splitPath(list.selector)) {
    if (isPage) return false;
    // The item's parent is there, or this is another kind of file.
    const parent = list.selector.startsWith('/') ? list.selector.replace(/\/[^/]+$/, '') : '';
    if (parent.length > 1 && !matchesOf(source, parent).length) throw missing(source, list.selector);
    return true;
  }
  const container = list.selector.replace(/\[\?.*\]$/, '[*]').replace(EACH, '');
  const found = matchesOf(source, container).some((each) => each instanceof Datum && typeof each.value === 'object');
  if (!found && !(isPage && page.links?.length)) throw missing(source, list.selector);
  return found;
}

const missing = (source: Source, selector: string) =>
  new SourceFault(`The data has no list at “${shorten(selector, 60)}”${insteadIn(source)}`);

/** What is there instead. An error's own words are the most help. */
function insteadIn(source: Source, list?: string): string {
  if (source instanceof Document)
    return source.contentType === 'text/html' ? '' : `; it starts with <${source.documentElement.nodeName}>`;
  const [item] = list ? matchesOf(source, list) : [];
  const { value } =
    item instanceof Datum && typeof item.value === 'object' && !Array.isArray(item.value) && Array.isArray(source.value)
      ? item
      : source;
  const entries = typeof value === 'object' && !Array.isArray(value) ? Object.entries(value ?? {}) : [];
  const [, said] = entries.find(([key]) => /^(errors?|message|detail)$/i.test(key)) ?? [];
  if (said) return `; it says ${shorten(JSON.stringify(said), 120)}`;
  return entries.length
    ? `; it has ${listed(
        entries.map(([key]) => `“${shorten(key, 30)}”`),
        6,
      )}`
    : '';
}
