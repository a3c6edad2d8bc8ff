import { unusedName } from '../../../core/base/words';
import { selectorOf } from '../../../core/recipe/field';
import type { Field } from '../../../core/recipe/schema';
import { textOf } from '../../dom/text';
import { select, selectElements } from '../../select/select';
import { pairsIn, unpair } from '../../values/pairs';
import { blockAround, pairsField } from './label-blocks';
import { labelledValues } from './labelled-values';

const MOST_KINDS = 4;
const LONGEST_NAME = 30;

export interface Labels {
  field: Field;
  blocks: Element[];
  /** It holds labels and values and nothing else that would become a column. */
  isSure: boolean;
}

/** A field for each kind of block that has labels and values. Kinds stay apart, as each may have a "Weight". */
export function labelsOf(document: Document, others: Set<Element>): Labels[] {
  const values = labelledValues(document, others);
  const known = new Set(values.map(({ label }) => label));
  const kinds: Labels[] = [];
  for (const { target } of values) {
    const taken = kinds.flatMap(({ blocks }) => blocks);
    const block =
      kinds.length < MOST_KINDS && !taken.some((each) => each.contains(target)) && blockAround(target, document);
    if (!block || taken.some((each) => block.contains(each))) continue;
    const field = pairsField(block, document, [document]);
    const names = kinds.map((kind) => kind.field.name);
    kinds.push({
      field: { ...field, name: unusedName((kinds.length && headingAbove(block)) || field.name, names) },
      blocks: selectElements(document, selectorOf(field)),
      isSure: block.matches('table, dl') || pairsIn(block).every((raw) => known.has(unpair(raw)[0])),
    });
  }
  return kinds;
}

function headingAbove({ previousElementSibling: above }: Element): string | undefined {
  return above?.matches('h2, h3, h4') && textOf(above).length <= LONGEST_NAME ? textOf(above).toLowerCase() : undefined;
}

/** The labels in place of their single values. A typed one stays, as labels give text. */
export function withEveryLabel(fields: Field[], { field, blocks, isSure }: Labels): Field[] {
  const isCovered = ({ selector, type, read }: Field) =>
    !!selector &&
    !type &&
    read !== 'pairs' &&
    blocks.some((block) =>
      select(block.ownerDocument, selector)
        .slice(0, 1)
        .some((node) => block.contains(node)),
    );
  if (!isSure) return fields;
  const [first, rest] = [fields.findIndex(isCovered), fields.filter((each) => !isCovered(each))];
  const name = unusedName(
    field.name,
    rest.map((each) => each.name),
  );
  return rest.toSpliced(first < 0 ? rest.length : first, 0, { ...field, name });
}
