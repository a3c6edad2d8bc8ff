import type { PageType } from '../../../core/recipe/schema';
import { memoize } from '../../dom/dom-cache';
import { isHiddenByMarkup } from '../../dom/hidden';
import { nameWords } from '../../dom/name-words';
import { elementOf, selfAndAncestors } from '../../dom/traversal';
import { nextLinks } from '../../values/next-links';
import {
  CLICKABLE,
  countsUp,
  currentPageNumber,
  handlerOf,
  isEllipsis,
  isPageNumber,
  pageNumbersIn,
} from '../../values/pager';
import { searchPage } from './page-search';
import { NOT_PAGES, PAGER_NAMES } from './paging-words';

/** An element with more text than this is too large to be a pager. */
const MAX_PAGER_LENGTH = 200;

const SCALE_NAMES =
  /\b(step\w*|wizard|progress|rating|stars?|score|scale|sizes?|quantity|questions?|dots|indicators?|tabs?)\b/;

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

/** Returns the elements that hold ascending page numbers to click. Calendars, carousels and scales are left out. */
export const pagersIn = (document: Document, base: string): Element[] => pagersByBase(document)(base);

const pagersByBase = memoize((document: Document) =>
  memoize((base: string) => {
    const pagers = new Set<Element>();
    const seen = new Set<Element | null>();
    const numbers = searchPage(
      document,
      `${CLICKABLE}, li, [class*=pag i], [class*=pag i] > *, [class*=pagin i] > * > *`,
      (each) => each.childElementCount <= 3 && isPageNumber(each) && each,
    );
    for (const control of numbers) {
      if (seen.has(control.parentElement)) continue;
      seen.add(control.parentElement);
      const pager = pagerAround(control, base);
      if (pager) pagers.add(pager);
    }
    return [...pagers].filter((pager) => isPager(pager, base));
  }),
);

function isPager(pager: Element, base: string): boolean {
  const numbers = pageNumbersIn(pager, base);
  const around = selfAndAncestors(pager).slice(0, 4);
  const isCalendar =
    pager.matches('table, tbody, tr') &&
    !!pager.closest('table')?.querySelector('tr:nth-child(4) > td:nth-child(7):nth-last-child(-n+2)') &&
    !PAGER_NAMES.test(nameWords(pager));
  if (
    !countsUp(numbers) ||
    isCalendar ||
    around.some((each) => NOT_PAGES.test(nameWords(each)) || isHiddenByMarkup(each))
  )
    return false;
  if (
    numbers.some(
      ({ element }) => element.hasAttribute('href') && !/^(#|javascript:)/i.test(element.getAttribute('href') ?? ''),
    )
  )
    return true;
  if (!currentPageNumber(numbers, pager)) return false;
  if (isCalledPager(pager, base)) return true;
  const isScale = around
    .slice(0, 2)
    .some((each) => SCALE_NAMES.test(nameWords(each)) || each.matches('[role=tablist], [role=radiogroup]'));
  return !isScale && (numbers[0]?.n === 1 || [...pager.children].some(isEllipsis));
}

/** True if the element or one just around it has a pager's name or label. */
export const hasPagerName = (element: Element, levels: number) =>
  selfAndAncestors(element)
    .slice(0, levels)
    .some((each) => PAGER_NAMES.test(`${nameWords(each)} ${each.getAttribute('aria-label')?.toLowerCase()}`));

/** True if the markup says that the numbers are pages. Steps, sizes and marks count up too. */
export const isCalledPager = (pager: Element, base: string) =>
  hasPagerName(pager, 3) ||
  pageNumbersIn(pager, base).some(
    ({ element }) =>
      element.hasAttribute('data-page') || /pag|seite/i.test(`${handlerOf(element)} ${element.ariaLabel}`),
  );
