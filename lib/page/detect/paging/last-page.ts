import type { PageType } from '../../../core/recipe/schema';
import { remembered } from '../../dom/memory';
import { elementOf, lineage } from '../../dom/tree';
import { nextLinks } from '../../values/next';
import { numbersIn } from '../../values/pager';

/** A pager has no more letters than this. */
const LONGEST_PAGER = 200;

const isShort = remembered(
  (element: Element) => (element.textContent ?? '').replace(/\s+/g, '').length < LONGEST_PAGER,
);

/** The innermost element around a link that holds it and other page numbers. */
export function pagerAround(link: Element, base: string): Element | undefined {
  const around = lineage(link).slice(1, 5).filter(isShort);
  return around.find((each) => numbersIn(each, base).length > 1);
}

/** The highest number in the pager, as in "1 2 3 … 294". */
export function lastPageNumber(document: Document, page: PageType, url: string): number | undefined {
  const link = nextLinks(document, page, url)[0]?.node;
  const pager = link && pagerAround(elementOf(link), url);
  return pager && Math.max(...numbersIn(pager, url).map(({ n }) => n));
}
