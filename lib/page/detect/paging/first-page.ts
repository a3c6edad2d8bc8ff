import { normalise } from '../../../core/url/normalise';
import { baseOf, linkOf } from '../../dom/link';
import { currentIn, numbersIn } from '../../values/pager';
import { pagersIn } from './next-page';
import { FIRST } from './paging-words';

/** `/page/3`, `?page=3` and their like. */
const PAGE_NUMBER = /(?<=[/?&])(?:page|paged|pagina|seite)[/=-](\d+)(?:[/&]|$)/i;

/** The address of the list's first page, when this is a later one. */
export function firstPageOf(document: Document, url: string): string | undefined {
  const base = baseOf(document, url);
  for (const pager of pagersIn(document, base)) {
    const numbers = numbersIn(pager, base);
    const current = currentIn(numbers, pager, url)?.n;
    if (current === undefined) continue;
    if (current <= 1) return;
    const says = (link: Element) => [
      link.textContent,
      link.ariaLabel,
      link.getAttribute('title'),
      link.getAttribute('rel'),
    ];
    const named = [...(pager.parentElement ?? pager).querySelectorAll('a')].find((link) =>
      says(link).some((words) => FIRST.test(words?.trim() ?? '')),
    );
    const first = numbers.find(({ n }) => n === 1)?.url ?? (named && linkOf(named, base));
    if (first && normalise(first) !== normalise(url)) return first;
  }
  // Without its number an address is the first page's, whether the site counts from 0 or from 1.
  const [address = ''] = url.split('#');
  if (Number(PAGE_NUMBER.exec(address)?.[1]) > 1) return address.replace(PAGE_NUMBER, '').replace(/[?&]$/, '');
}
