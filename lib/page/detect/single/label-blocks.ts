import type { Field } from '../../../core/recipe/schema';
import type { Root } from '../../dom/tree';
import { elementOf, lineage } from '../../dom/tree';
import { selectElements } from '../../select/select';
import { fieldSelector } from '../../selector-gen/field-selector';
import { labelOf } from '../../selector-gen/labels';
import { listSelector } from '../../selector-gen/list-selector';
import { pairsIn } from '../../values/pairs';
import { dataRowsOf } from '../signals/tables';

/** The table, `dl` or list of labels and values that a label or its value lies in. */
export function blockAround(target: Element | Text, root: Root): Element | undefined {
  const line = lineage(elementOf(target), root);
  const marked = line.find((each) => each.matches('table, dl'));
  if (marked instanceof HTMLTableElement && dataRowsOf(marked).some((row) => row.childElementCount > 2)) return;
  const label = marked ? undefined : labelOf(target, root);
  const around = label?.sure ? lineage(label.element, root).slice(1, 4) : [];
  return (marked ? [marked] : around).find((each) => pairsIn(each).length > 1);
}

/** The field for a block and those like it: a specification often comes in sections. */
export function pairsField(block: Element, root: Root, roots: Root[]): Field {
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
