import { selectorOf } from '../../recipe/field';
import type { Field } from '../../recipe/schema';
import { select, selectElements } from '../../select/select';
import { blockAround, pairsField } from './label-blocks';
import { labelledValues } from './labelled-values';

/** The page's first block of labels and values, as one field. */
export function labelsField(document: Document, others: Set<Element>): Field | undefined {
  const [block] = labelledValues(document, others)
    .values()
    .flatMap(({ target }) => [blockAround(target, document) ?? []].flat());
  return block && pairsField(block, document, [document]);
}

/** A specification table in place of its single values. A typed one stays, as labels give text. */
export function withEveryLabel(fields: Field[], labels: Field, document: Document): Field[] {
  const blocks = selectElements(document, selectorOf(labels)).filter((block) => block.matches('table, dl'));
  const isCovered = ({ selector, type }: Field) =>
    !!selector && !type && select(document, selector).some((node) => blocks.some((block) => block.contains(node)));
  const first = fields.findIndex(isCovered);
  return first < 0 ? fields : fields.filter((field) => !isCovered(field)).toSpliced(first, 0, labels);
}
