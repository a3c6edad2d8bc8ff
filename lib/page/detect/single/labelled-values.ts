import { textOf } from '../../dom/text';
import { elementOf, isInsideAny } from '../../dom/traversal';
import { collapseWhitespace } from '../../dom/whitespace';
import { findValueLabel, labelledTexts, type ValueLabel } from '../../selector-gen/labels';
import { mainContentParts } from './visible-values';

const MAX_PAIRS = 30;
const MAX_VALUE_LENGTH = 200;

interface LabelledValue {
  label: string;
  target: Element | Text;
  /** True if the pair is in a paragraph or a bullet point, and not in a table or a definition list. */
  inText: boolean;
}

/** Returns the page's values that have a label. Values inside `foreignItems`, the items of its lists, are skipped. */
export function findLabelledValues(document: Document, foreignItems: Set<Element>): LabelledValue[] {
  const pairs = new Map<Element, LabelledValue>();
  for (const part of mainContentParts(document)) {
    if (pairs.size >= MAX_PAIRS) break;
    for (const target of [...labelledTexts(part).map(([, text]) => text), part]) {
      const found = findValueLabel(target, document);
      if (!found || pairs.has(found.element) || !isLabelValuePair(found) || isInsideAny(part, foreignItems)) continue;
      const label = textOf(found.element).replace(/\s*[:：]$/, '');
      pairs.set(found.element, { label, target: found.valueNode, inText: !found.element.closest('th, td, dt') });
    }
  }
  return [...pairs.values()];
}

/**
 * Rules out neighbours that only look like a pair: a heading and its text, two bullet points, or cells of a wide table.
 */
function isLabelValuePair({ element, valueNode, sure }: ValueLabel): boolean {
  const value = collapseWhitespace(valueNode.textContent ?? '');
  if (!sure || !value || value.length > MAX_VALUE_LENGTH || /[:：]$/.test(value)) return false;
  const isWide = elementOf(valueNode).matches('th') || (element.closest('tr')?.childElementCount ?? 0) > 4;
  return !isWide && !element.matches('label, li, a, h1, h2, h3') && !/[:：]./.test(textOf(element));
}
