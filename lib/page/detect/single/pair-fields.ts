import { isOneOf } from '../../../core/base/collections';
import { unusedName } from '../../../core/base/text';
import { selectorOf } from '../../../core/recipe/field';
import type { Field } from '../../../core/recipe/schema';
import { textOf } from '../../dom/text';
import type { QueryRoot } from '../../dom/traversal';
import { elementOf, selfAndAncestors } from '../../dom/traversal';
import { select, selectElements } from '../../select/select';
import { fieldSelector } from '../../selector-gen/field-selector';
import { findValueLabel } from '../../selector-gen/labels';
import { listSelector } from '../../selector-gen/list-selector';
import { decodePair, pairsIn } from '../../values/pairs';
import { dataRowsOf } from '../signals/data-tables';
import { findLabelledValues } from './labelled-values';
import { labelsWithOwnField } from './product-fields';

const MAX_PAIR_FIELDS = 4;
const MAX_NAME_LENGTH = 30;

interface PairFieldCandidate {
  field: Field;
  blocks: Element[];
  /** True if the block holds only labels and values, so that reading all of it makes no stray columns. */
  hasOnlyPairs: boolean;
}

/**
 * Returns a field for each kind of block with labels and values. Kinds stay separate, since each may have a "Weight".
 */
export function findPairFields(
  document: Document,
  foreignItems: Set<Element>,
  limit = MAX_PAIR_FIELDS,
): PairFieldCandidate[] {
  const values = findLabelledValues(document, foreignItems);
  const known = new Set(values.map(({ label }) => label));
  const kinds: PairFieldCandidate[] = [];
  for (const { target } of values) {
    const taken = kinds.flatMap(({ blocks }) => blocks);
    const block =
      kinds.length < limit && !taken.some((each) => each.contains(target)) && pairBlockAround(target, document);
    if (!block || taken.some((each) => block.contains(each))) continue;
    const field = pairsField(block, document, [document]);
    const names = kinds.map((kind) => kind.field.name);
    // In the block of the whole page, lines that stand apart may be sentences of its text.
    const lines = values.flatMap((each) =>
      block.contains(each.target) ? elementOf(each.target).closest('p, li, div') : [],
    );
    const areTogether = !block.querySelector('h1') || new Set(lines.map((line) => line?.parentElement)).size === 1;
    kinds.push({
      field: { ...field, name: unusedName((kinds.length && headingAbove(block)) || field.name, names) },
      blocks: selectElements(document, selectorOf(field)),
      hasOnlyPairs:
        block.matches('table, dl') || (areTogether && pairsIn(block).every((raw) => known.has(decodePair(raw)[0]))),
    });
  }
  return kinds;
}

function headingAbove({ previousElementSibling: above }: Element): string | undefined {
  return above?.matches('h2, h3, h4') && textOf(above).length <= MAX_NAME_LENGTH
    ? textOf(above).toLowerCase()
    : undefined;
}

/**
 * Replaces the single fields inside a block by one field for the block. Typed fields stay, because a block gives only
 * text.
 */
export function withPairField(fields: Field[], { field, blocks, hasOnlyPairs }: PairFieldCandidate): Field[] {
  const isCovered = ({ name, selector, type, read }: Field) =>
    !!selector &&
    !isOneOf(name, 'sku', 'availability') &&
    !type &&
    read !== 'pairs' &&
    blocks.some((block) =>
      select(block.ownerDocument, selector)
        .slice(0, 1)
        .some((node) => block.contains(node) && !elementOf(node).closest('h1')),
    );
  if (!hasOnlyPairs) return fields;
  const [first, rest] = [fields.findIndex(isCovered), fields.filter((each) => !isCovered(each))];
  const name = unusedName(
    field.name,
    rest.map((each) => each.name),
  );
  const except = labelsWithOwnField(blocks, rest);
  return rest.toSpliced(first < 0 ? rest.length : first, 0, { ...field, name, ...(except.length > 0 && { except }) });
}

/** Returns the table, `dl` or other block of pairs that contains a label or its value. */
export function pairBlockAround(target: Element | Text, root: QueryRoot): Element | undefined {
  // A value may lie in a sibling of its item. A block that holds the item itself is the list, and no column of it.
  const upToItem = (element: Element) => selfAndAncestors(element, root).filter((each) => !each.contains(root));
  const ancestors = upToItem(elementOf(target));
  const marked = ancestors.find((each) => each.matches('table, dl'));
  if (marked instanceof HTMLTableElement && dataRowsOf(marked).some((row) => row.childElementCount > 2)) return;
  const label = marked ? undefined : findValueLabel(target, root);
  const around = label?.sure ? upToItem(label.element).slice(1, 4) : [];
  return (marked ? [marked] : around).find((each) => pairsIn(each).length > 1);
}

/** Returns the field for a block and for similar blocks, because a specification often comes in sections. */
export function pairsField(block: Element, root: QueryRoot, roots: QueryRoot[]): Field {
  const name = 'specification';
  if (root instanceof Element) return { name, selector: fieldSelector(block, root, roots).selector, read: 'pairs' };
  const isAlike = (other: Element) =>
    other.className === block.className &&
    (block.className || block.matches('table, dl') ? pairsIn(other).length > 0 : other === block) &&
    !other.closest('footer, nav') &&
    (other === block || !(other instanceof HTMLTableElement && dataRowsOf(other).length));
  const blocks = selectElements(root, block.localName).filter((other) => other === block || isAlike(other));
  return { name, selector: listSelector(blocks, block), read: 'pairs' };
}
