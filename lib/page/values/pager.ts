import { normaliseAddress } from '../../core/url/address';
import { pageStepBetween } from '../../core/url/page-step';
import { linkUrlOf, PLACEHOLDER_BASE_URL } from '../dom/link';
import { selfAndAncestors } from '../dom/traversal';

const CURRENT = /(^|[\s_-])(current|active|selected)($|[\s_-])/i;
const MARKED =
  '[aria-current]:not([aria-current=false]), [aria-selected=true], [aria-pressed=true], [data-active=true], [disabled]';
/** Matches a page number, or a range of items such as "51-100". */
const NUMBER = /^[\s[(|·]*(?:page\s)?(\d[\d,.]*)(?:\s?[-–]\s?(\d+))?[\s\])|·]*$/i;
const ELLIPSIS = /^\s*(…|⋯|[.·•]{2,3})\s*$/;

/** Matches what the markup shows to be clickable. A script may also listen on any other element. */
export const CLICKABLE = 'a, button, [role=button], [role=link], [onclick], [tabindex]:not([tabindex^="-"])';

export const isPageNumber = (element: Element) => NUMBER.test(element.textContent ?? '');
export const isEllipsis = (element: Element) => ELLIPSIS.test(element.textContent ?? '');

/** Returns what the markup says that a click does, such as `goTo(3)`. */
export const handlerOf = (control: Element) =>
  ['href', 'onclick', 'data-page'].map((name) => control.getAttribute(name) ?? '').join(' ');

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
    const element = texts.currentNode.parentElement as Element;
    // A drop-down among the numbers offers page sizes.
    if (!digits || (element.localName === 'option' && pager.localName !== 'select')) continue;
    const link = element.closest('a, button');
    const first = Number(digits.replace(/\D/g, ''));
    if (last) size ??= Number(last) - first + 1;
    const n = last && size ? Math.ceil(first / size) : first;
    numbers.push({ n, element: link ?? element, url: link && linkUrlOf(link, base) });
  }
  return numbers;
}

/** True if some number is followed by the one above it. */
export const countsUp = (numbers: PageNumber[]) => numbers.some(({ n }, i) => numbers[i + 1]?.n === n + 1);

/**
 * Returns the current page's number: the one that links here, is marked as current, is not a link, or is styled
 * uniquely. Without `pageUrl`, only the markup counts.
 */
export function currentPageNumber(numbers: PageNumber[], pager: Element, pageUrl?: string): PageNumber | undefined {
  const wrappersOf = ({ element }: PageNumber) =>
    selfAndAncestors(element)
      .slice(0, 3)
      .filter((each, i) => !each.contains(pager) && (i < 2 || isPageNumber(each)));
  const classNames = numbers.map((each) =>
    wrappersOf(each)
      .map(({ className }) => className)
      .join(),
  );
  const isMarked = (each: Element) => each.matches(MARKED) || CURRENT.test(each.className);
  const firstWithout = (has: (each: PageNumber) => unknown) =>
    numbers.some(has) ? numbers.find((each) => !has(each)) : undefined;
  // Links to fragments, such as "#page-2", all lead here.
  const here = numbers.filter(({ url }) => url && pageUrl && normaliseAddress(url) === normaliseAddress(pageUrl));
  return (
    (new Set(here.map(({ n }) => n)).size === 1 ? here[0] : undefined) ??
    numbers.find((each) => wrappersOf(each).some(isMarked)) ??
    firstWithout(({ element }) => element.matches('a, button')) ??
    firstWithout(({ url }) => url) ??
    firstWithout(({ element }) => handlerOf(element).trim()) ??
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
    (current &&
      onwardControls(current, pager)
        .map((element) => ({ element, url: linkUrlOf(element, base) }))
        .find(({ element, url }) => url && (isEllipsis(element) || pageStepBetween(pageUrl, url).forward)))
  );
}

/** Returns the element of the next number, in a pager that is handled by a script. */
export function buttonAfterCurrent(pager: Element, pageUrl: string): Element | undefined {
  const numbers = pageNumbersIn(pager, pageUrl);
  // A script can turn the page and leave the address as it is.
  const current = currentPageNumber(numbers, pager) ?? currentPageNumber(numbers, pager, pageUrl);
  if (!current) return;
  const controls = onwardControls(current, pager);
  return (
    numbers.find(({ n }) => n === current.n + 1)?.element ??
    controls.find((control) =>
      handlerOf(control)
        .match(/\d+/g)
        ?.includes(String(current.n + 1)),
    ) ??
    controls.find(isEllipsis)
  );
}

/** Returns the "…" and the arrows by which a pager that shows ten numbers at a time may continue after the tenth. */
const onwardControls = (current: PageNumber, pager: Element) =>
  controlsAfter(current, pager).filter((control) => !/\d/.test(control.textContent ?? ''));

/** Returns the pager's enabled controls that follow the current number. */
export function controlsAfter(current: PageNumber, pager: Element): Element[] {
  return [...pager.querySelectorAll(`${CLICKABLE}, li`)].filter(
    (control) =>
      current.element.compareDocumentPosition(control) === Node.DOCUMENT_POSITION_FOLLOWING &&
      !control.querySelector(CLICKABLE) &&
      !control.closest('[disabled], [aria-disabled=true], .disabled'),
  );
}

/** True for a table's first or last row if it spans columns to hold the pager. */
export function isPagerRow(row: Element): boolean {
  if (
    (row.nextElementSibling && row.previousElementSibling) ||
    !row.querySelector(':scope > [colspan]:not([colspan="1"])')
  )
    return false;
  const controls = [...row.querySelectorAll('a, button')];
  const lettersIn = (element: Element) => (element.textContent ?? '').replace(/\P{L}/gu, '').length;
  if (controls.some(isPageNumber)) return countsUp(pageNumbersIn(row, PLACEHOLDER_BASE_URL));
  return controls.length > 0 && controls.reduce((sum, each) => sum + lettersIn(each), 0) === lettersIn(row);
}
