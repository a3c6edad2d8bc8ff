import { hash } from '../../core/base/hash';
import { BACK_WORDS, LAST_WORDS, PAGE_COUNT, saysMore, saysNext } from '../detect/paging/paging-words';
import { ownText } from '../detect/signals/content-parts';
import { zoneWeight } from '../detect/signals/zones';
import { childrenOf } from '../dom/traversal';

const MAX_TEXTS = 300;
const MAX_PAGER_LABEL_LENGTH = 25;

const isPagerLabel = (text: string) =>
  text.length <= MAX_PAGER_LABEL_LENGTH &&
  (saysNext(text) || saysMore(text) || [BACK_WORDS, LAST_WORDS, PAGE_COUNT].some((words) => words.test(text)));

/**
 * Returns a hash of each text in the main content, other than the items, the pager and numbers. These tell a list's
 * page that has run out of items from a notice in its place. A page with very many texts has none.
 */
export function hashSurroundings(document: Document, items: unknown[]): number[] | undefined {
  const members = new Set(items);
  const hashes = new Set<number>();
  const visit = (element: Element) => {
    if (hashes.size > MAX_TEXTS || members.has(element) || zoneWeight(element) < 1) return;
    const text = ownText(element);
    const letters = text.replace(/\P{L}+/gu, '');
    if (letters && !isPagerLabel(text)) hashes.add(hash(letters));
    childrenOf(element).forEach(visit);
  };
  if (document.body) visit(document.body);
  return hashes.size > MAX_TEXTS ? undefined : [...hashes];
}
