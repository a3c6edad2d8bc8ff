import type { PageType } from '../../core/recipe/schema';
import { largestListIn } from '../detect/paging/list-context';
import { hasOwnText } from '../detect/signals/content-parts';
import { zoneWeight } from '../detect/signals/zones';
import { isHiddenByMarkup } from '../dom/hidden';
import { NO_ITEMS } from '../dom/line-words';
import { textOf } from '../dom/text';
import { selfAndAncestors } from '../dom/traversal';
import { select } from '../select/select';

const MAX_NOTICE_LENGTH = 200;

/** True if a page without items says that there are none, as a search with no hits does. That is an answer, and no gap. */
export function statesNoItems(document: Document): boolean {
  const main = document.querySelector('main, [role=main]') ?? document.body;
  // A page that has some other list may have been redesigned, whatever else it says.
  if (!main || largestListIn(main) > 0) return false;
  return [...main.querySelectorAll('*')].some(
    (element) =>
      hasOwnText(element) &&
      !element.matches('script, style, template, noscript, option') &&
      (element.textContent ?? '').trim().length < MAX_NOTICE_LENGTH &&
      NO_ITEMS.test(textOf(element)) &&
      zoneWeight(element) === 1 &&
      !selfAndAncestors(element).some(isHiddenByMarkup),
  );
}

/** For a page without items: true if its list is there, but holds only what is no record, such as look-alikes. */
export const hasOnlyOtherLines = (document: Document, { lists = [] }: PageType) =>
  lists.some(
    ({ selector }) => selector.includes(':record') && select(document, selector.replaceAll(':record', '')).length > 0,
  );
