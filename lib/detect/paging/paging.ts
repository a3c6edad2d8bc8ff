import { baseOf } from '../../extract/link';
import { isPageNumber } from '../../extract/pager';
import type { PageType } from '../../recipe/schema';
import { fieldSelector } from '../../select/write/field-selector';
import { nextSelector } from '../../select/write/next-selector';
import { pagerAround } from './last-page';

/** How a recipe goes on by this link. A number is another on every page, so its pager is followed. */
export function pagingBy(link: Element, url: string): NonNullable<PageType['next']> {
  const document = link.ownerDocument;
  const base = baseOf(document, url);
  const pager = isPageNumber(link) && pagerAround(link, base);
  return pager
    ? { selector: fieldSelector(pager, document, [document]).selector, by: 'number' }
    : { selector: nextSelector(link, base) };
}
