import { sample, shareOf } from '../../../core/base/collections';
import { textOf } from '../../dom/text';
import { elementOf, selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { select } from '../../select/select';
import { findValueLabel, labelSelector } from '../../selector-gen/labels';
import { contentPartsOf } from '../signals/content-parts';
import { itemsOfGroups } from './grouped-items';
import type { Repeat } from './repeats';
import { areUnlikeFacts } from './unlike-facts';

export const SITE_NAVIGATION =
  'nav, body > header, body > footer, [role=navigation], [role=contentinfo], [class*=breadcrumb i]';

/**
 * True if a click inside repeated elements should give a row for each of them. Repetition alone is not enough, because
 * a single-item page also repeats paragraphs, breadcrumbs and specification lines.
 */
export function clickMeansList(
  target: Element | Text,
  repeat: Repeat,
  page: { isDetailPage: boolean; hasColumns: boolean },
): boolean {
  const element = elementOf(target);
  const aboutOneThing = page.isDetailPage || page.hasColumns;
  if (element.closest('h1') && element.ownerDocument.querySelectorAll('h1').length < repeat.items.length) return false;
  if (isSpecification(target, repeat, aboutOneThing) || areUnlikeFacts(repeat, aboutOneThing)) return false;
  if (!aboutOneThing) return repeat.items.length > 2 || repeat.meanParts > 1;
  if (element.closest(SITE_NAVIGATION) || repeat.item.matches('p')) return false;
  if (repeat.meanParts >= 2)
    return (
      repeat.items.length > 2 ||
      repeat.items.every((item) => item.className === repeat.item.className && item.className)
    );
  return (
    !page.hasColumns &&
    repeat.items.length > 2 &&
    !!element.closest('a') &&
    !selfAndAncestors(element)
      .slice(0, 4)
      .some((each) => /tag/i.test(each.getAttribute('class') ?? ''))
  );
}

/**
 * True if the repeated elements are the labels and values of one item, and not a list of items with two fields each.
 */
function isSpecification(target: Element | Text, { item, items, meanParts }: Repeat, aboutOneThing: boolean): boolean {
  const document = item.ownerDocument;
  if (item.matches('dd') && itemsOfGroups([...(item.parentElement?.querySelectorAll(':scope > dt') ?? [])]))
    return false;
  const label = findValueLabel(target, document);
  const generated = label?.sure && labelSelector(label, document, [document]);
  if (!label || !generated || select(document, generated.selector).length > 1) return false;
  if (label.element.querySelector('a, h2, h3') || meanParts > 4 || item.closest('table')?.querySelector('th + th'))
    return false;
  if (/[:：]$/.test(textOf(label.element)) || label.element.matches('th')) return true;
  const pairs = sample(items, 40).filter((each) => each.localName === 'dt' || contentPartsOf(each, 2).length > 1);
  const values = pairs.map((each) =>
    each.contains(label.valueNode) || each.localName !== 'dt' ? contentPartsOf(each).at(-1) : each.nextElementSibling,
  );
  const kinds = values.map((value) => kindOf(value ? textOf(value) : ''));
  const sameKind = Math.max(...kinds.map((kind) => shareOf(kinds, (each) => each === kind))) >= 0.85;
  return !sameKind || (aboutOneThing && kinds[0] !== 'money');
}
