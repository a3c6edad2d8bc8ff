import { contentPartsOf } from '../../../page/detect/signals/content-parts';
import { textOf } from '../../../page/dom/text';
import { elementOf, selfAndAncestors } from '../../../page/dom/traversal';
import type { PickTarget } from './pick-target';

const shows = (target: PickTarget) =>
  target instanceof Text ? target.data.trim() : `${textOf(target)} ${contentPartsOf(target).length}`;

/** Returns the nearest ancestor that shows more than the target. Wrappers that add nothing are skipped. */
export function widenTarget(target: PickTarget): Element | undefined {
  const around = selfAndAncestors(elementOf(target), target.ownerDocument.body).filter((each) => each !== target);
  const own = shows(target);
  return around.find((each) => shows(each) !== own);
}

/** Returns the part of the target that contains `from`, or else its first part. */
export function narrowTarget(target: PickTarget, from?: PickTarget): PickTarget | undefined {
  if (target instanceof Text) return;
  const start =
    from && from !== target && target.contains(from) ? from : contentPartsOf(target).find((part) => part !== target);
  let piece: PickTarget | undefined = start;
  for (let next = piece && widenTarget(piece); next && target.contains(next); next = widenTarget(next)) {
    if (shows(next) === shows(target)) break;
    piece = next;
  }
  return piece;
}
