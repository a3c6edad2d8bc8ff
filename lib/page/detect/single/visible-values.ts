import { maxBy } from '../../../core/base/collections';
import { memoize } from '../../dom/dom-cache';
import { isHidden } from '../../dom/hidden';
import { proseLength } from '../../dom/prose';
import { textOf } from '../../dom/text';
import { byDocumentOrder, isInsideAny, selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { availabilityIn } from '../../values/shop/availability';
import { ratingAround, ratingOf } from '../../values/shop/rating';
import { isAvailability } from '../columns/shop-field';
import { contentPartsOf } from '../signals/content-parts';
import { mainHeadingOf, zoneWeight } from '../signals/zones';

const MAX_PARTS = 3000;
/** This many texts before and after the heading count as near it. */
const NEAR = { before: 12, after: 60 };
const MAX_AVAILABILITY_LENGTH = 60;
const MAX_RATING_CANDIDATES = 80;
const MIN_RATING_NEARNESS = 0.75;

/** Returns the elements with text in the page's main content, in document order. */
export const mainContentParts = memoize((document: Document): Element[] =>
  contentPartsOf(document.body, MAX_PARTS).filter(
    (part) => zoneWeight(part) === 1 && !part.matches('img') && !part.closest('button, select, label'),
  ),
);

/** Returns each text near the heading, with its nearness from 0 to 1. */
function nearHeading(document: Document, foreignItems: Set<Element>): [Element, number][] {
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

/** Returns the availability near the heading: one in known words, or else the text that the markup calls so. */
export function findVisibleAvailability(
  document: Document,
  foreignItems: Set<Element>,
  stated?: string,
): Element | undefined {
  const parts = mainContentParts(document).filter((part) => textOf(part).length < MAX_AVAILABILITY_LENGTH);
  const isOwn = (part: Element) =>
    !isInsideAny(part, foreignItems) && !selfAndAncestors(part).slice(0, 4).some(isHidden);
  const known = parts.filter((part) => isAvailability(part) && isOwn(part));
  // A page may hold the words for every state, and leave it to a script to show one.
  if (stated) return known.find((part) => availabilityIn(textOf(part)) === stated);
  const isNamed = (part: Element) => part.matches('[class*=availability i], [class*=stock i]') && !part.closest('a');
  return known[0] ?? parts.find((part) => isNamed(part) && !/[:：]$/.test(textOf(part)) && isOwn(part));
}

/** Returns the stars near the heading. Those further down belong to single reviews. */
export function findVisibleRating(document: Document, foreignItems: Set<Element>): Element | undefined {
  const heading = mainHeadingOf(document);
  const block = heading && selfAndAncestors(heading, document.body).slice(1, 4).at(-1);
  const last = nearHeading(document, foreignItems).findLast(([, nearness]) => nearness > MIN_RATING_NEARNESS)?.[0];
  const named = block?.querySelectorAll('[class*=rating i], [class*=star i], [aria-label], [title], img[alt]') ?? [];
  const glyphs = nearHeading(document, foreignItems).flatMap(([part]) => (textOf(part).includes('★') ? part : []));
  return [...named, ...glyphs]
    .filter((each) => last && byDocumentOrder(each, last.nextElementSibling ?? last) <= 0 && zoneWeight(each) === 1)
    .slice(-MAX_RATING_CANDIDATES)
    .flatMap((each) =>
      isInsideAny(each, foreignItems) || each.closest('form:has(textarea), [itemprop=review]')
        ? []
        : (ratingAround(each) ?? []),
    )
    .find((each) => ratingOf(each));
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
