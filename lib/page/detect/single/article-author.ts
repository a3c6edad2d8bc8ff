import { maxBy } from '../../../core/base/collections';
import { textOf } from '../../dom/text';
import { WEIGHT } from '../signals/weights';
import { namesAround, nearHeading } from './visible-values';

export function findVisibleAuthor(
  document: Document,
  foreignItems: Set<Element>,
  stated?: string,
): Element | undefined {
  const { shown } = WEIGHT;
  const isName = (part: Element) =>
    /^(by )?\p{Lu}[^\d\n|:]{2,50}$/iu.test(textOf(part)) &&
    !/^(by|authors?|written by|follow|staff)\W*$/i.test(textOf(part));
  const scored = nearHeading(document, foreignItems).flatMap(([part, nearness]) => {
    const isStated = !!stated && textOf(part).toLowerCase().replace(/^by /, '') === stated.toLowerCase();
    const named =
      /author|byline/i.test(namesAround(part)) ||
      /\/(author|by)\//.test(part.closest('a')?.getAttribute('href') ?? '') ||
      /^by \p{Lu}/iu.test(textOf(part));
    return isStated || (named && isName(part) && /\p{L} \p{L}|^\p{L}+$/u.test(textOf(part)))
      ? {
          part,
          score: shown.near * nearness + (isStated ? shown.stated + shown.named : 0) + (part.closest('a') ? 1 : 0),
        }
      : [];
  });
  return maxBy(scored, ({ score }) => score)?.part;
}
