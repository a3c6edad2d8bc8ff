import type { PageType } from '../../../core/recipe/schema';
import { isWebAddress, normaliseAddress } from '../../../core/url/address';
import { baseUrlOf, linkUrlOf } from '../../dom/link';
import { fieldSelector } from '../../selector-gen/field-selector';
import { nextSelector } from '../../selector-gen/next-selector';
import { isEllipsis, isPageNumber, pageNumbersIn } from '../../values/pager';
import { pagerAround } from './pagers';

/**
 * Returns the recipe's `next` for a link or button. A page number differs on every page, so its whole pager is
 * selected.
 */
export function inferPaging(link: Element, url: string): NonNullable<PageType['next']> {
  const document = link.ownerDocument;
  const base = baseUrlOf(document, url);
  const pager = (isPageNumber(link) || isEllipsis(link)) && pagerAround(link, base);
  const address = linkUrlOf(link, base);
  const hasAddress = !!address && isWebAddress(address) && normaliseAddress(address) !== normaliseAddress(url);
  if (pager)
    return {
      selector: fieldSelector(pager, document, [document]).selector,
      by:
        hasAddress ||
        pageNumbersIn(pager, base).some((each) => each.url && normaliseAddress(each.url) !== normaliseAddress(url))
          ? 'number'
          : 'click',
    };
  return hasAddress ? { selector: nextSelector(link, base) } : { selector: nextSelector(link), by: 'click' };
}
