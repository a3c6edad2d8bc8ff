import type { PageValues } from '../../core/model/values';
import { addressWithBody } from '../../core/recipe/post';
import type { PageType } from '../../core/recipe/schema';
import { splitJsonPath } from '../../core/recipe/source-format';
import { isWebAddress, normaliseAddress, withParameter } from '../../core/url/address';
import { DataNode } from '../dom/json-path';
import { resolveUrl } from '../dom/link';
import type { ParsedSource } from '../formats/source';
import { selectMatches } from '../values/match';
import { nextLinks } from '../values/next-links';
import { readValue } from '../values/read-value';
import type { ScopeReader } from './scope-reader';

/** Returns the address of the page after the one that `reader` has read. */
export function nextAddress(
  source: ParsedSource,
  page: PageType,
  reader: ScopeReader,
  linkHeaderUrl?: string,
): string | null {
  if (!page.next) return null;
  const { url, base, matches } = reader;
  const { by, selector = '', param = '' } = page.next;
  const items = matches.get(page.lists?.[0])?.length ?? 0;
  if (by === 'header') return resolveUrl(linkHeaderUrl, url);
  if (by === 'page' || by === 'offset') {
    const given = new URL(addressWithBody(url, page.post)).searchParams.get(param) ?? '';
    const current = /^\d+$/.test(given) ? Number(given) : Number(by === 'page');
    return items ? withParameter(url, param, current + (by === 'page' ? 1 : items)) : null;
  }
  if (by !== 'cursor' && source instanceof Document && !splitJsonPath(selector)) {
    const links = nextLinks(source, page, url);
    reader.noteActions(
      links.map(({ node }) => node),
      page.next.read ?? 'link',
    );
    return links[0]?.url ?? null;
  }
  // An API says "no more" with null, false or nothing.
  const [match] = selector ? selectMatches(source, selector) : [];
  const value =
    match && !(match instanceof DataNode && match.value === false)
      ? readValue(match, by === 'cursor' ? 'text' : 'link', base)
      : null;
  return value !== null && by === 'cursor' ? withParameter(url, param, value) : (value as string | null);
}

/**
 * Returns every pager address for a `next` with `all`. For an "auto" one, it reports whether only buttons were found.
 */
export function readPager(source: ParsedSource, page: PageType, url: string): Pick<PageValues, 'pager' | 'hasButtons'> {
  const { all, by, selector = '' } = page.next ?? {};
  if (!(source instanceof Document) || (!all && by !== 'auto') || by === 'click') return {};
  const addresses = nextLinks(source, page, url)
    .map((link) => link.url)
    .filter(isWebAddress);
  const hasButtons =
    by === 'auto' &&
    addresses.every((each) => normaliseAddress(each) === normaliseAddress(url)) &&
    selectMatches(source, selector).length > 0;
  return { ...(all && { pager: [...new Set(addresses)] }), ...(hasButtons && { hasButtons }) };
}
