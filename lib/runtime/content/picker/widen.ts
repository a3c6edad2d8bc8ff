import { partsOf } from '../../../page/detect/signals/shapes';
import { textOf } from '../../../page/dom/text';
import { elementOf, lineage } from '../../../page/dom/tree';
import type { Target } from './locate';

const shows = (target: Target) =>
  target instanceof Text ? target.data.trim() : `${textOf(target)} ${partsOf(target).length}`;

/** The nearest element around the target that shows more. Wrappers that add nothing are stepped over. */
export function wider(target: Target): Element | undefined {
  const around = lineage(elementOf(target), target.ownerDocument.body).filter((each) => each !== target);
  const own = shows(target);
  return around.find((each) => shows(each) !== own);
}

/** The piece of the target on the way back to `from`, or else its first piece. */
export function narrower(target: Target, from?: Target): Target | undefined {
  if (target instanceof Text) return;
  const start =
    from && from !== target && target.contains(from) ? from : partsOf(target).find((part) => part !== target);
  let piece: Target | undefined = start;
  for (let next = piece && wider(piece); next && target.contains(next); next = wider(next)) {
    if (shows(next) === shows(target)) break;
    piece = next;
  }
  return piece;
}
