import { memoize } from './dom-cache';
import { parseMarkup } from './dom-clobbering';
import { isNestedTooDeep } from './nesting';
import { hasStrikeMarkup } from './strikethrough';
import { selfAndAncestors } from './traversal';
import { kindOf } from './value-kind';

// Only markup decides what is shown. A fetched page has no styles, and the preview must read as a run does.

const tagSet = (names: string) => new Set(names.split(' '));
const NON_TEXT_TAGS = tagSet('script style template noscript iframe object title desc option datalist');
const CELLS = tagSet('td th');
const BLOCKS = tagSet(
  'address article aside blockquote br caption dd details dialog div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tr ul',
);

const SCREEN_READER_CLASS =
  /(^|[\s_-])(sr-?only|visually-?hidden|screen-?reader(-?(text|only))?|off-?screen|assistive-?text|a11y-?hidden|hidden-?visually|show-for-sr|element-invisible|clipped)($|[\s_-])/i;
const HIDING_STYLE = /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)/i;
const CENTS = /cents|fraction|decimals?\b/i;
const RESPONSIVE_CLASS = /hidden|hide|mobile|desktop|-none/i;

export const collapseWhitespace = (text: string) =>
  text
    .replace(/[\u200B\uFEFF\u00AD]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

export const toSuperscript = (number: string) => number.replace(/./g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻');

export const isScreenReaderOnly = (element: Element) => SCREEN_READER_CLASS.test(element.getAttribute('class') ?? '');

export function isHiddenByMarkup(element: Element): boolean {
  return (
    NON_TEXT_TAGS.has(element.localName) ||
    element.hasAttribute('hidden') ||
    HIDING_STYLE.test(element.getAttribute('style') ?? '')
  );
}

/** Returns the text that a person reads in an element, with a line for each block. */
export const textOf = memoize((element: Element): string => {
  if (!element.firstElementChild) return collapseWhitespace(element.textContent ?? '');
  // Screen-reader text is the fallback, because it may be an icon's only text.
  return renderText(element, false) || renderText(element, true);
});

/** Returns the text without its struck-out parts. */
export function priceTextOf(element: Element): string {
  return textWithReplacements(element, (part) => (hasStrikeMarkup(part) ? '' : undefined)) || textOf(element);
}

/** Returns the text to use in place of an element, or undefined to keep the element's own. */
type TextReplacer = (part: Element) => string | undefined;

export const textWithReplacements = (element: Element, replacer: TextReplacer) => renderText(element, false, replacer);

/** Returns the plain text of a value that may hold markup and entities, as values in feeds and structured data do. */
export function stripHtml(text: string): string {
  if (!/<\/?[a-z][^<>]*>|&#?\w+;/i.test(text) || isNestedTooDeep(text)) return collapseWhitespace(text);
  return textOf(parseMarkup(`<body>${text}`, 'text/html').body);
}

/** Returns an element's text. If that ends in an ellipsis, the full text is taken from a `title` attribute. */
export function fullTextOf(element: Element): string {
  const text = textOf(element);
  const start = /^(.+?)\s*(…|\.\.\.)$/s.exec(text)?.[1];
  return (start && titlesAround(element).find((title) => title.startsWith(collapseWhitespace(start)))) || text;
}

export function titlesAround(element: Element): string[] {
  const titled = [element.closest('[title]'), ...element.querySelectorAll('[title]')];
  return titled.flatMap((each) => (each ? collapseWhitespace(each.getAttribute('title') ?? '') : []));
}

function renderText(root: Element, withScreenReaderText: boolean, replacer?: TextReplacer): string {
  const lines = [''];
  const write = (text: string) => {
    lines[lines.length - 1] += text;
  };
  const visit = (parent: Element, preformatted: boolean) => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) {
        const [first = '', ...more] = preformatted ? node.data.split('\n') : [node.data];
        write(first);
        for (const line of more) lines.push(line);
      } else if (node instanceof Element && contributesText(node, withScreenReaderText)) {
        const replacement = replacer?.(node);
        if (replacement !== undefined) {
          write(replacement);
          continue;
        }
        // "10<sup>3</sup>" must not become 103. After two decimals, the digit is a fuel price's last decimal and not a
        // power.
        const isPower = node.localName === 'sup' && /(?<![.,]\d)\d$/.test(lines.at(-1) ?? '') && !isCents(node);
        if (isPower && /^[-−]?\d+$/.test(node.textContent ?? '')) {
          write(toSuperscript(node.textContent ?? ''));
          continue;
        }
        const whole = isCents(node) && /\d[\d.,]*$/.exec(lines.at(-1) ?? '')?.[0];
        if (whole && /\d$/.test(whole)) write(whole.includes('.') ? ',' : '.');
        const block = BLOCKS.has(node.localName);
        if (block) lines.push('');
        visit(node, preformatted || node.localName === 'pre');
        if (block) lines.push('');
        else if (CELLS.has(node.localName)) write(' ');
      }
    }
  };
  visit(root, root.localName === 'pre');
  return lines.map(collapseWhitespace).filter(Boolean).join('\n');
}

/** True for cents that are set apart without a decimal point. "$12⁹⁹" must not be read as $1299. */
function isCents(element: Element): boolean {
  const follows =
    element.localName === 'span' && !element.firstElementChild && element.previousSibling instanceof Element;
  if (element.localName !== 'sup' && !follows && !CENTS.test(element.getAttribute('class') ?? '')) return false;
  const isPrice = (each: Element) => kindOf(collapseWhitespace(each.textContent ?? '')) === 'money';
  return (
    /^\d\d$/.test(element.textContent ?? '') &&
    selfAndAncestors(element)
      .slice(1, element.localName === 'span' && !element.className ? 2 : 4)
      .some(isPrice)
  );
}

function contributesText(element: Element, withScreenReaderText: boolean): boolean {
  if (element.localName === 'option') return (element as HTMLOptionElement).selected;
  if (isHiddenByMarkup(element)) return false;
  if (!element.hasAttributes()) return true;
  const neighbours = [element.previousElementSibling, element.nextElementSibling];
  // Of a visual text and its screen-reader copy, the copy is kept, because the visual one often lacks its decimal
  // point.
  if (isScreenReaderOnly(element))
    return withScreenReaderText || neighbours.some((other) => isVisualDuplicate(other, element));
  if (neighbours.some((other) => isVisualDuplicate(element, other))) return false;
  return !repeatsPrevious(element);
}

const alphanumericsOf = (element: Element) => (element.textContent ?? '').replace(/[^\p{L}\p{N}]/gu, '');

function isVisualDuplicate(visual: Element | null, accessible: Element | null): boolean {
  if (!visual || !accessible || isHiddenByMarkup(visual) || isHiddenByMarkup(accessible) || isScreenReaderOnly(visual))
    return false;
  const isAriaHidden = (element: Element) => element.getAttribute('aria-hidden') === 'true';
  if (isAriaHidden(accessible) || !(isAriaHidden(visual) || isScreenReaderOnly(accessible))) return false;
  const text = alphanumericsOf(visual);
  return text !== '' && text === alphanumericsOf(accessible);
}

/**
 * True if the element repeats its previous sibling under another class, so that a style sheet shows only one of them.
 */
function repeatsPrevious(element: Element): boolean {
  const previous = element.previousElementSibling;
  if (!previous || CELLS.has(element.localName) || previous.className === element.className) return false;
  const text = collapseWhitespace(element.textContent ?? '');
  if (!text || text !== collapseWhitespace(previous.textContent ?? '')) return false;
  if (isHiddenByMarkup(previous) || isScreenReaderOnly(previous) || isVisualDuplicate(previous, element)) return false;
  return kindOf(text) === 'money' || RESPONSIVE_CLASS.test(`${previous.className} ${element.className}`);
}
