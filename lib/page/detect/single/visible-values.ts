import { maxBy } from '../../../core/base/collections';
import { parseNumber } from '../../../core/clean/number';
import { memoize } from '../../dom/dom-cache';
import { nameWords } from '../../dom/name-words';
import { proseLength } from '../../dom/prose';
import { isStruckOut } from '../../dom/strikethrough';
import { textOf } from '../../dom/text';
import { isInsideAny, selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { contentPartsOf } from '../signals/content-parts';
import { WEIGHT } from '../signals/weights';
import { expandToWholeValue } from '../signals/whole-value';
import { mainHeadingOf, zoneWeight } from '../signals/zones';

const MAX_PARTS = 3000;
/** This many texts before and after the heading count as near it. */
const NEAR = { before: 12, after: 60 };
const NOT_THE_PRICE =
  /\b(ship\w*|deliver\w*|versand|save|saving|off|over|month|mo|install?ments?|payments?|orders?|per|unit)\b/i;

/** Returns the elements with text in the page's main content, in document order. */
export const mainContentParts = memoize((document: Document): Element[] =>
  contentPartsOf(document.body, MAX_PARTS).filter(
    (part) => zoneWeight(part) === 1 && !part.matches('img') && !part.closest('button, select, label'),
  ),
);

/** Returns each text near the heading, with its nearness from 0 to 1. */
export function nearHeading(document: Document, foreignItems: Set<Element>): [Element, number][] {
  const parts = mainContentParts(document).filter((part) => !isInsideAny(part, foreignItems));
  const heading = mainHeadingOf(document);
  const at = heading ? parts.findIndex((part) => heading.contains(part)) : -1;
  if (at < 0) return [];
  const from = Math.max(0, at - NEAR.before);
  return parts.slice(from, at + NEAR.after).flatMap((part, i): [Element, number][] => {
    const distance = from + i - at;
    return heading?.contains(part)
      ? []
      : [[part, 1 - (distance < 0 ? -distance / NEAR.before : distance / NEAR.after)]];
  });
}

export const namesAround = (element: Element) =>
  selfAndAncestors(element)
    .slice(0, 3)
    .map((each) => `${nameWords(each)} ${each.getAttribute('itemprop') ?? ''} ${each.getAttribute('rel') ?? ''}`)
    .join(' ');

/** Returns the price shown near the heading. `stated` is the price in structured data, which may have missed a sale. */
export function findVisiblePrice(document: Document, foreignItems: Set<Element>, stated?: string): Element | undefined {
  const { shown } = WEIGHT;
  const prices = nearHeading(document, foreignItems)
    .map(([part, nearness]) => ({ element: expandToWholeValue(part), nearness }))
    .filter(
      ({ element }) =>
        kindOf(textOf(element)) === 'money' &&
        textOf(element).length < 40 &&
        !isStruckOut(element) &&
        !NOT_THE_PRICE.test(textOf(element)),
    );
  return maxBy(
    prices,
    ({ element, nearness }) =>
      shown.near * nearness +
      (/price/i.test(namesAround(element)) ? shown.named : 0) +
      (/\b(sale|special|now|current|final)\b/.test(namesAround(element)) ? shown.reduced : 0) +
      (parseNumber(textOf(element)) === Number(stated) ? shown.stated : 0),
  )?.element;
}

/** Returns the element that the markup calls the description, preferring one that starts like the structured data's. */
export function findVisibleDescription(document: Document, stated = ''): Element | undefined {
  const start = stated.replace(/\s+/g, '').slice(0, 40);
  const named = [
    ...document.querySelectorAll('[itemprop=description], [class*=description i], [id*=description i]'),
  ].slice(0, 40);
  const texts = named.filter(
    (each) =>
      !each.matches('meta, a, button') &&
      !each.querySelector('h1') &&
      zoneWeight(each) === 1 &&
      textOf(each).length > 30,
  );
  const agreeing = texts.filter((each) => start && textOf(each).replace(/\s+/g, '').startsWith(start));
  // The paragraphs beside the heading are only a guess, so they are not tried if structured data has a description.
  const beside = stated
    ? []
    : (mainHeadingOf(document)?.parentElement?.querySelectorAll(':scope > p, :scope > div > p') ?? []);
  const withProse = (elements: Iterable<Element>) => maxBy([...elements].filter(proseLength), proseLength);
  return agreeing[0] ?? withProse(texts) ?? withProse(beside);
}

export function findVisibleSalary(document: Document, foreignItems: Set<Element>): Element | undefined {
  return nearHeading(document, foreignItems).find(
    ([part, nearness]) => nearness > 0.7 && kindOf(textOf(part)) === 'money',
  )?.[0];
}
