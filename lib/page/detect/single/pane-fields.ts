import { selectorOf } from '../../../core/recipe/field';
import type { Field } from '../../../core/recipe/schema';
import { textOf } from '../../dom/text';
import { isInsideAny, selfAndAncestors } from '../../dom/traversal';
import { select, selectElements } from '../../select/select';
import { findValueLabel, isCertainLabel, labelSelector } from '../../selector-gen/labels';
import { isGeneratedName } from '../../selector-gen/simple-selectors';
import { pairsIn } from '../../values/pairs';
import { firstValue } from '../../values/read-value';
import { inferColumnType } from '../columns/column-type';
import { inferField } from '../columns/infer-field';
import { contentPartsOf, hasOwnText } from '../signals/content-parts';
import { expandToWholeValue } from '../signals/whole-value';
import { pairBlockAround, pairsField } from './pair-fields';

const MAX_FIELDS = 16;
const CONTROLS =
  'button, summary, select, label, [role=button], [role=tab], a[href^="#"], a[class*=btn], [class*=close i]';

/** Returns the fields of what an item has opened, relative to `pane`. `known` are the values that its row has already. */
export function detectPaneFields(pane: Element, known: string[], base: string): Field[] {
  const isControl = (part: Element) => pane.contains(part.closest(CONTROLS));
  const parts = contentPartsOf(pane).filter((part) => !isControl(part));
  const targets = parts.map(valueNodeOf);
  const labels = new Set(
    targets.map((target) => findValueLabel(target, pane)).flatMap((label) => (label?.sure ? label.element : [])),
  );
  const taken = new Set<Element>();
  const values = new Set(known);
  const fields: Field[] = [];
  for (const [i, part] of parts.entries()) {
    if (fields.length >= MAX_FIELDS || isInsideAny(part, taken)) continue;
    const target = targets[i] as Element | Text;
    const block = pairBlockAround(target, pane);
    if (block && holdsOnlyPairs(block)) {
      taken.add(block);
      fields.push(pairsField(block, pane, [pane]));
      continue;
    }
    if (part.querySelector(':scope > br') && pairsIn(part).length > 1) {
      taken.add(part);
      fields.push(pairsField(part, pane, [pane]));
      continue;
    }
    const lines = labelledLinesAround(part, pane);
    if (lines) {
      for (const line of selectElements(pane, lines)) if (isLabelledLine(line)) taken.add(line);
      fields.push({ name: 'specification', selector: lines, read: 'pairs' });
      continue;
    }
    const isSectionHeading = part.matches('h3, h4, h5, h6, th, dt') && i > 0;
    if (isSectionHeading || (target instanceof Element && isInsideAny(part, labels))) continue;
    const field = inferPaneField(target, pane);
    const matches = select(pane, selectorOf(field));
    const value = firstValue(matches, field.read, base);
    if (target instanceof Element) taken.add(target);
    if (field.all) for (const match of matches) if (match instanceof Element) taken.add(match);
    if (!value || values.has(value)) continue;
    values.add(value);
    const isTyped = field.name === 'price' || field.name === 'date';
    fields.push({ ...field, ...(isTyped && inferColumnType(field, [value], pane.ownerDocument.documentElement.lang)) });
  }
  return fields;
}

/** Returns the field for a value in a pane. It goes by the value's label where it can, since the next item may lack a line. */
export function inferPaneField(target: Element | Text, pane: Element): Field {
  const label = findValueLabel(target, pane);
  // A label has to recur, and only one item's pane is at hand.
  const found = label?.sure ? labelSelector(label, pane, [pane, pane]) : undefined;
  return {
    ...inferField(target, pane, [pane]),
    ...(found?.label && { name: found.label.text, selector: found.selector }),
  };
}

function isLabelledLine(line: Element): boolean {
  if (line.matches('h1, h2, h3, h4, td, dd') || pairsIn(line).length !== 1) return false;
  const [first, second] = line.children;
  return /^\p{L}[^\d:：\n]{0,30}(:\s|：)/u.test(textOf(line)) || (!!first && !!second && isCertainLabel(first, second));
}

/** Returns a selector for the lines like the part's own, if that holds a label and a value. */
function labelledLinesAround(part: Element, pane: Element): string | undefined {
  const line = selfAndAncestors(part, pane).slice(0, 3).find(isLabelledLine);
  if (!line) return;
  const name = [...line.classList].find((each) => !isGeneratedName(each));
  const selector = CSS.escape(line.localName) + (name ? `.${CSS.escape(name)}` : '');
  // A box around the lines would give their pairs a second time.
  return selectElements(pane, selector).every((each) => isLabelledLine(each) || !pairsIn(each).length)
    ? selector
    : undefined;
}

/** In a line such as "<b>Weight:</b> 2 kg", the value is the text after the label. */
function valueNodeOf(part: Element): Element | Text {
  const last = part.lastChild;
  const startsWithLabel = part.childElementCount === 1 && /[:：]$/.test(textOf(part.firstElementChild as Element));
  return startsWithLabel && last instanceof Text && hasOwnText(part) ? last : expandToWholeValue(part);
}

/** A table that is only a layout has a label and its value in each cell. */
const holdsOnlyPairs = (block: Element) =>
  block instanceof HTMLTableElement
    ? [...block.rows].every(({ cells }) => cells.length % 2 === 0 && contentPartsOf(cells[0] ?? block).length < 2)
    : block.matches('dl') || pairsIn(block).length === block.childElementCount;
