import { looksHidden } from '../../dom/hidden';
import { nameWords } from '../../dom/name-words';
import { selfAndAncestors } from '../../dom/traversal';

const INFINITE_SCROLL_NAMES = /\b(infinite\w*|endless|virtual\w*|virtuoso|recycle\w*)\b/;
const LOADER_NAMES = /\b(sentinel|loader|loading|spinner|infinite\w*)\b/;

/**
 * True if the markup suggests that scrolling loads more items: by a container's name or role, or by a loader after the
 * list.
 */
export function looksLikeInfiniteScroll(items: Element[]): boolean {
  const last = items.at(-1) as Element;
  const around = selfAndAncestors(last, last.ownerDocument.body).slice(0, 4);
  const saysSo = (each: Element) =>
    each.matches('[role=feed]') ||
    Number(each.getAttribute('aria-rowcount')) > items.length + 2 ||
    INFINITE_SCROLL_NAMES.test(nameWords(each));
  const isLoader = (each: Element | null) => !!each && !looksHidden(each) && LOADER_NAMES.test(nameWords(each));
  return around.slice(1).some(saysSo) || around.slice(0, 2).some((each) => isLoader(each.nextElementSibling));
}
