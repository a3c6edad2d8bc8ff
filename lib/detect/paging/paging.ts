import { isWebAddress, normalise } from '../../address/normalise';
import { baseOf, linkOf } from '../../extract/link';
import { isPageNumber, numbersIn } from '../../extract/pager';
import type { PageType } from '../../recipe/schema';
import { fieldSelector } from '../../select/write/field-selector';
import { nextSelector } from '../../select/write/next-selector';
import { pagerAround } from './last-page';

/** How a recipe goes on by this link or button. A number is another on every page, so its pager is followed. */
export function pagingBy(link: Element, url: string): NonNullable<PageType['next']> {
  const document = link.ownerDocument;
  const base = baseOf(document, url);
  const pager = isPageNumber(link) && pagerAround(link, base);
  const address = linkOf(link, base);
  const hasAddress = !!address && isWebAddress(address) && normalise(address) !== normalise(url);
  if (pager)
    return {
      selector: fieldSelector(pager, document, [document]).selector,
      by:
        hasAddress || numbersIn(pager, base).some((each) => each.url && normalise(each.url) !== normalise(url))
          ? 'number'
          : 'click',
    };
  return hasAddress ? { selector: nextSelector(link, base) } : { selector: nextSelector(link), by: 'click' };
}
