import { textOf, tidy } from '../../dom/text';
import { elementOf, isAmong } from '../../dom/tree';
import { type Label, labelOf } from '../../selector-gen/labels';
import { labelledTexts } from '../columns/slots';
import { contentOf } from './shown-values';

const MOST_PAIRS = 30;
const LONGEST_VALUE = 200;

export interface Labelled {
  label: string;
  target: Element | Text;
  /** It stands in a paragraph or a bullet point, and not in a table or a list of definitions. */
  inText: boolean;
}

/** The page's values that stand beside a label. `others` are the items of its lists. */
export function labelledValues(document: Document, others: Set<Element>): Labelled[] {
  const pairs = new Map<Element, Labelled>();
  for (const part of contentOf(document)) {
    if (pairs.size >= MOST_PAIRS) break;
    for (const target of [...labelledTexts(part).map(([, text]) => text), part]) {
      const found = labelOf(target, document);
      if (!found || pairs.has(found.element) || !isFact(found) || isAmong(part, others)) continue;
      const label = textOf(found.element).replace(/\s*[:：]$/, '');
      pairs.set(found.element, { label, target: found.holder, inText: !found.element.closest('th, td, dt') });
    }
  }
  return [...pairs.values()];
}

/** Two things side by side are often just that: a heading and its text, two bullet points, the cells of a wide table. */
function isFact({ element, holder, sure }: Label): boolean {
  const value = tidy(holder.textContent ?? '');
  if (!sure || !value || value.length > LONGEST_VALUE || /[:：]$/.test(value)) return false;
  const isWide = elementOf(holder).matches('th') || (element.closest('tr')?.childElementCount ?? 0) > 4;
  return !isWide && !element.matches('label, li, a, h1, h2, h3') && !/[:：]./.test(textOf(element));
}
