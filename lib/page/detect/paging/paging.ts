import type { PageType } from '../../../core/recipe/schema';
import { isWebAddress, normalise } from '../../../core/url/normalise';
import { baseOf, linkOf } from '../../dom/link';
import { fieldSelector } from '../../selector-gen/field-selector';
import { nextSelector } from '../../selector-gen/next-selector';
import { isPageNumber, numbersIn } from '../../values/pager';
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
