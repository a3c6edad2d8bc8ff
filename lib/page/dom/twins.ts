// Pages often hold a text twice, for the eye and for a screen reader, or for narrow and wide windows.

import { kindOf } from './value-kind';
import { collapseWhitespace } from './whitespace';

/** Tells how an element is hidden, either by its markup alone or by its styles too. */
export interface Hiding {
  isHidden(element: Element): boolean;
  isClipped(element: Element): boolean;
}

const RESPONSIVE_CLASS = /hidden|hide|mobile|desktop|-none/i;

const alphanumericsOf = (element: Element) => (element.textContent ?? '').replace(/[^\p{L}\p{N}]/gu, '');
const isAriaHidden = (element: Element) => element.getAttribute('aria-hidden') === 'true';

export function isVisualTwin(visual: Element | null, accessible: Element | null, hiding: Hiding): boolean {
  if (!visual || !accessible || isAriaHidden(accessible) || !(isAriaHidden(visual) || hiding.isClipped(accessible)))
    return false;
  if (hiding.isHidden(visual) || hiding.isHidden(accessible) || hiding.isClipped(visual)) return false;
  const text = alphanumericsOf(visual);
  return text !== '' && text === alphanumericsOf(accessible);
}

/** True if the element repeats its previous sibling under another class, so that only one of them is meant to show. */
export function repeatsPrevious(element: Element, hiding: Hiding): boolean {
  const previous = element.previousElementSibling;
  if (!previous || element.matches('td, th') || previous.className === element.className) return false;
  const text = collapseWhitespace(element.textContent ?? '');
  if (!text || text !== collapseWhitespace(previous.textContent ?? '')) return false;
  if (hiding.isHidden(previous) || hiding.isClipped(previous) || isVisualTwin(previous, element, hiding)) return false;
  return kindOf(text) === 'money' || RESPONSIVE_CLASS.test(`${previous.className} ${element.className}`);
}
