import { isTransparent } from '../../dom/computed-style';
import { isHidden } from '../../dom/hidden';
import { textOf } from '../../dom/text';
import { selfAndAncestors } from '../../dom/traversal';
import { hasImageUrl } from '../../values/image';

/** A picture and its twin lie within this many levels of their common frame. */
const MAX_DEPTH = 3;

/**
 * True for a picture that the styles hide while another beside it shows, as with the one that appears under the
 * pointer. Where all are hidden, they only wait to fade in.
 */
export function isHiddenTwin(picture: Element): boolean {
  const frame = selfAndAncestors(picture)
    .slice(1, MAX_DEPTH + 1)
    .find((each) => each.querySelectorAll('img').length > 1);
  const isUnseen = (each: Element) =>
    selfAndAncestors(each, frame).some((holder) => isHidden(holder) || isTransparent(holder));
  const isSameSize = (other: Element) => other.getAttribute('width') === picture.getAttribute('width');
  return (
    !!frame &&
    !textOf(frame).includes('\n') &&
    isUnseen(picture) &&
    [...frame.querySelectorAll('img')].some((other) => hasImageUrl(other) && isSameSize(other) && !isUnseen(other))
  );
}
