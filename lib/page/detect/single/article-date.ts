import { maxBy } from '../../../core/base/collections';
import { textOf } from '../../dom/text';
import { kindOf } from '../../dom/value-kind';
import { WEIGHT } from '../signals/weights';
import { namesAround, nearHeading } from './visible-values';

export function findVisibleDate(document: Document, foreignItems: Set<Element>): Element | undefined {
  const { shown } = WEIGHT;
  const dates = nearHeading(document, foreignItems).filter(
    ([part]) =>
      textOf(part).length < 60 &&
      (part.closest('time') || (kindOf(textOf(part)) === 'date' && !part.closest('figure, blockquote, p a'))),
  );
  const [date] =
    maxBy(
      dates,
      ([part, nearness]) =>
        shown.near * nearness +
        (part.closest('time') || /date|publish/i.test(namesAround(part)) ? shown.named : 0) -
        (/updat|modif/i.test(`${textOf(part)} ${namesAround(part).replace(/published updated/, '')}`)
          ? shown.named
          : 0),
    ) ?? [];
  return date?.closest('time') ?? date;
}
