import { normaliseAddress } from '../../../core/url/address';
import { hasPagingNumber, pageNumberInAddress, withoutPageNumber } from '../../../core/url/page-step';
import { baseUrlOf, linkUrlOf } from '../../dom/link';
import { currentPageNumber, pageNumbersIn } from '../../values/pager';
import { pagersIn } from './pagers';
import { FIRST_WORDS, saysOlder } from './paging-words';

/** Returns the address of the list's first page, if this is a later one. */
export function findFirstPageUrl(document: Document, url: string): string | undefined {
  const base = baseUrlOf(document, url);
  for (const pager of pagersIn(document, base)) {
    const numbers = pageNumbersIn(pager, base);
    const current = currentPageNumber(numbers, pager, url)?.n;
    if (current === undefined) continue;
    // A later page without a number in its address is where the list opens, as the newest page of comments is.
    if (
      current <= 1 ||
      (!hasPagingNumber(url) &&
        [...(pager.parentElement ?? pager).querySelectorAll('a')].some(
          (link) => saysOlder(link.textContent) && pageNumberInAddress(linkUrlOf(link, base) ?? '') === current - 1,
        ))
    )
      return;
    const labelsOf = (link: Element) => [
      link.textContent,
      link.ariaLabel,
      link.getAttribute('title'),
      link.getAttribute('rel'),
    ];
    const named = [...(pager.parentElement ?? pager).querySelectorAll('a')].find((link) =>
      labelsOf(link).some((words) => FIRST_WORDS.test(words?.trim() ?? '')),
    );
    const first = numbers.find(({ n }) => n === 1)?.url ?? (named && linkUrlOf(named, base));
    if (first && normaliseAddress(first) !== normaliseAddress(url)) return first;
  }
  return withoutPageNumber(url);
}
