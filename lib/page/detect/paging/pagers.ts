import type { PageType } from '../../../core/recipe/schema';
import { memoize } from '../../dom/dom-cache';
import { nameWords } from '../../dom/name-words';
import { isHiddenByMarkup } from '../../dom/text';
import { elementOf, selfAndAncestors } from '../../dom/traversal';
import { nextLinks } from '../../values/next-links';
import { isPageNumber, pageNumbersIn } from '../../values/pager';
import { NOT_PAGES, PAGER_NAMES } from './paging-words';

/** An element with more text than this is too large to be a pager. */
const MAX_PAGER_LENGTH = 200;

const isShort = memoize(
  (element: Element) => (element.textContent ?? '').replace(/\s+/g, '').length < MAX_PAGER_LENGTH,
);

/** Returns the innermost ancestor of a link that holds several page numbers. */
export function pagerAround(link: Element, base: string): Element | undefined {
  const around = selfAndAncestors(link).slice(1, 5).filter(isShort);
  return around.find((each) => pageNumbersIn(each, base).length > 1);
}

/** Returns the highest number in the pager, such as 294 in "1 2 3 … 294". */
export function lastPageNumber(document: Document, page: PageType, url: string): number | undefined {
  const link = nextLinks(document, page, url)[0]?.node;
  const pager = link && pagerAround(elementOf(link), url);
  return pager && Math.max(...pageNumbersIn(pager, url).map(({ n }) => n));
}

/** Returns the elements that hold ascending page numbers with links. Calendars and carousels are left out. */
export function pagersIn(document: Document, base: string): Element[] {
  const pagers = new Set<Element>();
  const seen = new Set<Element | null>();
  for (const link of document.querySelectorAll('a[href]')) {
    if (!isPageNumber(link) || seen.has(link.parentElement)) continue;
    seen.add(link.parentElement);
    const pager = pagerAround(link, base);
    if (pager) pagers.add(pager);
  }
  return [...pagers].filter((pager) => {
    const numbers = pageNumbersIn(pager, base);
    const counts = numbers.some(({ n }, i) => numbers[i + 1]?.n === n + 1);
    const isCalendar =
      !!pager.closest('table')?.querySelector('tr:nth-child(4) > td:nth-child(7):nth-last-child(-n+2)') &&
      !PAGER_NAMES.test(nameWords(pager));
    return (
      counts &&
      !isCalendar &&
      !selfAndAncestors(pager)
        .slice(0, 4)
        .some((each) => NOT_PAGES.test(nameWords(each)) || isHiddenByMarkup(each))
    );
  });
}
