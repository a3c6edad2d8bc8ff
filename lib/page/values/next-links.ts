import type { PageType } from '../../core/recipe/schema';
import { baseUrlOf } from '../dom/link';
import { select, selectElements } from '../select/select';
import { buttonAfterCurrent, nextPageByNumber, pageNumbersIn } from './pager';
import { readValue } from './read-value';

/** Returns the addresses that a page type's `next` finds, each with its node. */
export function nextLinks(document: Document, { next }: PageType, url: string): { node: Node; url: string }[] {
  if (!next?.selector || next.by === 'click') return [];
  const base = baseUrlOf(document, url);
  const nodes = next.by === 'number' ? linkAfterCurrent(document, next.selector, url) : select(document, next.selector);
  const read = next.read ?? (next.by === 'auto' ? 'link:any' : 'link');
  const links = nodes
    .values()
    .flatMap((node) => [readValue(node, read, base) ?? []].flat().map((to) => ({ node, url: to })));
  return [...(next.all ? links : links.take(1))];
}

function linkAfterCurrent(document: Document, selector: string, url: string): Node[] {
  const [pager] = selectElements(document, selector);
  return [(pager && nextPageByNumber(pager, url, baseUrlOf(document, url))?.element) ?? []].flat();
}

/**
 * Returns the elements to click for the next page. If the selector finds a pager, that is the number after the current
 * one.
 */
export function nextControls(document: Document, page: PageType, url: string): Element[] {
  if (page.next?.by !== 'click')
    return nextLinks(document, page, url).flatMap(({ node }) => (node instanceof Element ? node : []));
  return selectElements(document, page.next.selector ?? '').flatMap((each) =>
    !each.matches('a, button') && pageNumbersIn(each, url).length > 1 ? (buttonAfterCurrent(each, url) ?? []) : each,
  );
}
