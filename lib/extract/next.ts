import type { PageType } from '../recipe/schema';
import { select, selectElements } from '../select/select';
import { baseOf, linkOf } from './link';
import { buttonAfterCurrent, nextByNumber, numbersIn } from './pager';

/** The page's link to its next page. */
export function nextLink(document: Document, { next }: PageType, url: string): Node | undefined {
  if (!next?.selector || next.by === 'click') return;
  const base = baseOf(document, url);
  if (next.by !== 'number') return select(document, next.selector).find((node) => linkOf(node, base));
  const [pager] = selectElements(document, next.selector);
  return pager && nextByNumber(pager, url, base)?.element;
}

/** What could be clicked for the next page. Where the selector finds a pager, it is the number after the current one. */
export function nextControls(document: Document, page: PageType, url: string): Element[] {
  if (page.next?.by !== 'click') return [nextLink(document, page, url)].filter((node) => node instanceof Element);
  return selectElements(document, page.next.selector ?? '').flatMap((each) =>
    !each.matches('a, button') && numbersIn(each, url).length > 1 ? (buttonAfterCurrent(each, url) ?? []) : each,
  );
}
