import { selectorOf } from '../../../core/recipe/field';
import type { Field } from '../../../core/recipe/schema';
import { textOf } from '../../dom/text';
import { kindOf } from '../../dom/value-kind';
import { select, selectElements } from '../../select/select';
import { isXPath } from '../../select/xpath';
import { COST, cheapest } from '../../selector-gen/costs';
import { findValueLabel } from '../../selector-gen/labels';
import { pageCandidateSelectors, positionalSelector } from '../../selector-gen/paths';
import { suggestColumnName } from '../columns/column-name';
import { counterpartOf, templateNamesOf } from './counterparts';

const MAX_CANDIDATES = 60;

/**
 * Returns a selector of names that finds just the `wanted` elements in each document. The first document has some.
 * One that ties the value to its parent is preferred, since the same class may serve for other things on other pages.
 */
export function selectorAcross(documents: Document[], wanted: Element[][]): string | undefined {
  const candidates = pageCandidateSelectors(wanted[0]?.[0] as Element).map(({ css, cost }) => ({
    css,
    cost: cost + (/[>~]|^\w*#\S+$/.test(css) ? 0 : COST.unanchored),
  }));
  return cheapest(candidates, MAX_CANDIDATES).find(({ css }) => findsJust(css, documents, wanted))?.css;
}

export const findsJust = (selector: string, documents: Document[], wanted: Element[][]) =>
  documents.every((document, i) => {
    const [found, own = []] = [selectElements(document, selector), wanted[i]];
    return found.length === own.length && found.every((each, n) => each === own[n]);
  });

/**
 * Returns a page's own field with a selector that also holds on the other pages. The old one may rest on a class that
 * only this item has, or on words before the value that are no label.
 */
export function holdOnPages(field: Field, own: Document, others: Document[]): Field {
  const [target] = field.selector && !field.all ? select(own, field.selector) : [];
  if (!(target instanceof Element)) return field;
  const found = others.map((other) => select(other, selectorOf(field))[0]);
  const labelOf = (element: Element) => findValueLabel(element, element.ownerDocument);
  const label = isXPath(selectorOf(field)) ? labelOf(target) : undefined;
  // Words that recur are a label, and a page without them lacks the value.
  if (label && (found.some(Boolean) || label.element.matches('th, dt'))) return field;
  const captionOf = (element: Element) => (labelOf(element)?.sure ? textOf(labelOf(element)?.element as Element) : '');
  const isSameThing = (other: Element) =>
    templateNamesOf(other).symmetricDifference(templateNamesOf(target)).size === 0 &&
    kindOf(textOf(other)) === kindOf(textOf(target)) &&
    captionOf(other) === (label ? '' : captionOf(target));
  const isByPosition = /:nth-|:kind\(\w+\) ~/.test(selectorOf(field));
  const wanted = others.map((other, i) => {
    const [counterpart, match] = [counterpartOf(target, other), found[i]];
    if (match instanceof Element && !isByPosition) return [match];
    return counterpart && isSameThing(counterpart) ? [counterpart] : [];
  });
  if (wanted.every(([each], i) => !each || each === found[i])) return field;
  const [documents, targets] = [
    [own, ...others],
    [[target], ...wanted],
  ];
  const byPlace = positionalSelector(target, own).css;
  const selector =
    selectorAcross(documents, targets) ?? (isByPosition && findsJust(byPlace, documents, targets) && byPlace);
  if (!selector) return field;
  const isNamedByLabel = label && textOf(label.element).startsWith(field.name.replace(/(…| \d+)$/, ''));
  return { ...field, selector, ...(isNamedByLabel && { name: suggestColumnName(target, own) }) };
}
