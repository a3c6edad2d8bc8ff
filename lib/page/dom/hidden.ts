import { styledHidingOf } from './computed-style';

const NON_TEXT_TAGS = new Set('script style template noscript iframe object title desc option datalist'.split(' '));
const SCREEN_READER_CLASS =
  /(^|[\s_-])(sr-?only|visually-?hidden|screen-?reader(-?(text|only))?|off-?screen|assistive-?text|a11y-?hidden|hidden-?visually|show-for-sr|element-invisible|clipped)($|[\s_-])/i;
const HIDING_STYLE = /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)/i;

export const holdsNoText = (element: Element) => NON_TEXT_TAGS.has(element.localName);

export const isScreenReaderOnly = (element: Element) => SCREEN_READER_CLASS.test(element.getAttribute('class') ?? '');

export const isHiddenByMarkup = (element: Element) =>
  holdsNoText(element) || element.hasAttribute('hidden') || HIDING_STYLE.test(element.getAttribute('style') ?? '');

/** True if the element's own markup or style hides it. Its ancestors do not count. */
export const isHidden = (element: Element) => isHiddenByMarkup(element) || styledHidingOf(element) === 'hidden';

/** True if the element's class or style keeps it for screen readers. */
export const isClipped = (element: Element) => isScreenReaderOnly(element) || styledHidingOf(element) === 'clipped';
