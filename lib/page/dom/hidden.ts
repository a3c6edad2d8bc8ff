import { styledHidingOf } from './computed-style';

const NON_TEXT_TAGS = new Set('script style template noscript iframe object title desc option datalist'.split(' '));
const SCREEN_READER_CLASS =
  /(^|[\s_-])(sr-?only|visually-?hidden|screen-?reader(-?(text|only))?|off-?screen|assistive-?text|a11y-?hidden|hidden-?visually|show-for-sr|element-invisible|clipped)($|[\s_-])/i;
const HIDING_STYLE = /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)/i;

export const holdsNoText = (element: Element) => NON_TEXT_TAGS.has(element.localName);

export function isScreenReaderOnly(element: Element): boolean {
  const names = element.getAttribute('class');
  // A variant such as `md:not-sr-only` shows the text in a wide window.
  return !!names && SCREEN_READER_CLASS.test(names) && !/\b(sm|md|lg|xl):not-sr-only/.test(names);
}

export const isHiddenByMarkup = (element: Element) =>
  holdsNoText(element) ||
  (element.hasAttributes() &&
    (element.hasAttribute('hidden') || HIDING_STYLE.test(element.getAttribute('style') ?? '')));

/** True if the markup or a utility class hides the element at every width. A class is a guess, so no value relies on it. */
export const looksHidden = (element: Element) =>
  isHiddenByMarkup(element) ||
  (element.matches('.d-none, .hidden, .is-hidden, .hide') &&
    !/\bd-\w+-|:(block|flex|inline|grid|table)/.test(element.getAttribute('class') ?? ''));

/** True if the element's own markup or style hides it. Its ancestors do not count. */
export const isHidden = (element: Element) => isHiddenByMarkup(element) || styledHidingOf(element) === 'hidden';

/** True if the element's class or style keeps it for screen readers. */
export const isClipped = (element: Element) => isScreenReaderOnly(element) || styledHidingOf(element) === 'clipped';
