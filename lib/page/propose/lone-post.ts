import { type Repeat, repeatsAround } from '../detect/lists/repeats';
import { contentPartsOf } from '../detect/signals/content-parts';
import { mainHeadingOf, zoneWeight } from '../detect/signals/zones';
import { nameWords } from '../dom/name-words';
import { textOf } from '../dom/text';
import { selfAndAncestors } from '../dom/traversal';
import { kindOf } from '../dom/value-kind';

const POST_NAME = /\b(message|comment|reply|(forum|thread|topic) ?post|post ?bit)\b/;
const AUTHOR_NAME = /\b(author|user ?(name)?|poster|name|avatar)\b/;
const MAX_POST_DEPTH = 6;

/**
 * Returns the post around an element as a list of one, if it has no siblings of its kind. A thread without replies is
 * still a thread, and the others have more posts. An article differs from a post in that it holds the page's heading.
 */
export function lonePostAround(element: Element): Repeat[] {
  const heading = mainHeadingOf(element.ownerDocument) ?? null;
  const isPost = (each: Element) => {
    if (!POST_NAME.test(nameWords(each)) || each.contains(heading) || zoneWeight(each) < 1) return false;
    const parts = contentPartsOf(each);
    const isAuthor = (part: Element) =>
      selfAndAncestors(part, each).some((holder) => AUTHOR_NAME.test(nameWords(holder)));
    return parts.some((part) => part.closest('time') || kindOf(textOf(part)) === 'date') && parts.some(isAuthor);
  };
  const post = selfAndAncestors(element).slice(0, MAX_POST_DEPTH).find(isPost);
  const isRepeated = post && repeatsAround(element).some(({ item }) => item.contains(post));
  return post && !isRepeated ? [{ item: post, items: [post], meanParts: contentPartsOf(post).length }] : [];
}
