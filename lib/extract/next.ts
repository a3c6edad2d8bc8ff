import type { PageType } from '../recipe/schema';
import { select, selectElements } from '../select/select';
import { baseOf, linkOf } from './link';
import { nextByNumber } from './pager';

/** The page's link to its next page. */
export function nextLink(document: Document, { next }: PageType, url: string): Node | undefined {
  if (!next) return;
  const base = baseOf(document, url);
  if (next.by !== 'number') return select(document, next.selector).find((node) => linkOf(node, base));
  const [pager] = selectElements(document, next.selector);
  return pager && nextByNumber(pager, url, base)?.element;
}
