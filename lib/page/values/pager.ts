import { normaliseAddress } from '../../core/url/address';
import { pageStepBetween } from '../../core/url/page-step';
import { linkUrlOf } from '../dom/link';

const CURRENT = /(^|[\s_-])(current|active|selected)($|[\s_-])/i;
/** Matches a page number, or a range of items such as "51-100". */
const NUMBER = /^[\s[(|·]*(?:page\s)?(\d[\d,.]*)(?:\s?[-–]\s?(\d+))?[\s\])|·]*$/i;

export const isPageNumber = (element: Element) => NUMBER.test(element.textContent ?? '');

interface PageNumber {
  n: number;
  element: Element;
  url: string | null;
}

/** Returns the numbers that a pager shows, whether they are links or not. */
export function pageNumbersIn(pager: Element, base: string): PageNumber[] {
  const texts = pager.ownerDocument.createTreeWalker(pager, NodeFilter.SHOW_TEXT);
  const numbers: PageNumber[] = [];
  let size: number | undefined;
  while (texts.nextNode()) {
    const [, digits, last] = NUMBER.exec(texts.currentNode.nodeValue ?? '') ?? [];
    if (!digits) continue;
    const element = texts.currentNode.parentElement as Element;
    const link = element.closest('a, button');
    const first = Number(digits.replace(/\D/g, ''));
    if (last) size ??= Number(last) - first + 1;
    const n = last && size ? Math.ceil(first / size) : first;
    numbers.push({ n, element: link ?? element, url: link && linkUrlOf(link, base) });
  }
  return numbers;
}

/**
 * Returns the current page's number: the one that links here, is marked as current, is not a link, or is styled
 * uniquely.
 */
export function currentPageNumber(numbers: PageNumber[], pager: Element, pageUrl: string): PageNumber | undefined {
  const selfAndParent = ({ element }: PageNumber) =>
    [element, element.parentElement].filter((each) => each && each !== pager) as Element[];
  const classNames = numbers.map((each) =>
    selfAndParent(each)
      .map(({ className }) => className)
      .join(),
  );
  const isMarked = (each: Element) =>
    each.matches('[aria-current]:not([aria-current=false]), :disabled') || CURRENT.test(each.className);
  return (
    numbers.find(({ url }) => url && normaliseAddress(url) === normaliseAddress(pageUrl)) ??
    numbers.find((each) => selfAndParent(each).some(isMarked)) ??
    numbers.find(({ url, element }) => !url && !element.matches('a, button')) ??
    (numbers.some(({ url }) => url) ? numbers.find(({ url }) => !url) : undefined) ??
    (new Set(classNames).size === 2 && numbers.length > 2
      ? numbers.find((_, i) => classNames.indexOf(classNames[i] ?? '') === classNames.lastIndexOf(classNames[i] ?? ''))
      : undefined)
  );
}

/** Returns the link whose number is one more than this page's, for a pager without Next. */
export function nextPageByNumber(pager: Element, pageUrl: string, base: string): Omit<PageNumber, 'n'> | undefined {
  const numbers = pageNumbersIn(pager, base);
  const current = currentPageNumber(numbers, pager, pageUrl);
  // A page that matches none of the numbers is the first, because every later page was reached by its own link.
  return (
    numbers.find(({ n, url }) => url && n === (current?.n ?? 1) + 1) ??
    (current && linkToNextBlock(pager, current, pageUrl, base))
  );
}

/** Returns the "…" or arrow by which a pager that shows ten numbers at a time continues after the tenth. */
function linkToNextBlock(pager: Element, current: PageNumber, pageUrl: string, base: string) {
  const links = Array.from(pager.querySelectorAll('a'), (element) => ({ element, url: linkUrlOf(element, base) }));
  return links.find(
    ({ element, url }) =>
      url &&
      current.element.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING &&
      !/\d/.test(element.textContent ?? '') &&
      pageStepBetween(pageUrl, url).forward,
  );
}

/** Returns the element of the next number, in a pager that is handled by a script. */
export function buttonAfterCurrent(pager: Element, pageUrl: string): Element | undefined {
  const numbers = pageNumbersIn(pager, pageUrl);
  const current = currentPageNumber(numbers, pager, pageUrl);
  return current && numbers.find(({ n }) => n === current.n + 1)?.element;
}
