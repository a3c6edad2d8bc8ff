import { kindOf } from './kinds';
import { remembered } from './memory';
import { parseMarkup } from './named-elements';
import { isNestedTooDeep } from './nesting';
import { isMarkedStruck } from './struck';
import { lineage } from './tree';

// Only markup decides what is shown. A fetched page has no styles, and the preview must read as a run does.

const tags = (names: string) => new Set(names.split(' '));
const UNREAD = tags('script style template noscript iframe object title desc option datalist');
const CELLS = tags('td th');
const BLOCKS = tags(
  'address article aside blockquote br caption dd details dialog div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tr ul',
);

const READER_ONLY =
  /(^|[\s_-])(sr-?only|visually-?hidden|screen-?reader(-?(text|only))?|off-?screen|assistive-?text|a11y-?hidden|hidden-?visually|show-for-sr|element-invisible|clipped)($|[\s_-])/i;
const HIDING_STYLE = /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)/i;
const CENTS = /cents|fraction|decimals?\b/i;
const ONE_SCREEN_SIZE = /hidden|hide|mobile|desktop|-none/i;

export const tidy = (text: string) =>
  text
    .replace(/[\u200B\uFEFF\u00AD]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

export const raised = (number: string) => number.replace(/./g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻');

export const isReaderOnly = (element: Element) => READER_ONLY.test(element.getAttribute('class') ?? '');

export function isUnread(element: Element): boolean {
  return (
    UNREAD.has(element.localName) ||
    element.hasAttribute('hidden') ||
    HIDING_STYLE.test(element.getAttribute('style') ?? '')
  );
}

/** What a person reads in an element. */
export const textOf = remembered((element: Element): string => {
  if (!element.firstElementChild) return tidy(element.textContent ?? '');
  // An icon's only text may be meant for screen readers.
  return linesOf(element, false) || linesOf(element, true);
});

/** The text without what is struck out in it. */
export function priceOf(element: Element): string {
  return textWithout(element, (part) => (isMarkedStruck(part) ? '' : undefined)) || textOf(element);
}

/** What stands in place of a part of a text, if not its own words. */
type Respell = (part: Element) => string | undefined;

export const textWithout = (element: Element, respell: Respell) => linesOf(element, false, respell);

/** The words of a value that may hold markup and entities, as feeds and structured data do. */
export function plainText(text: string): string {
  if (!/<\/?[a-z][^<>]*>|&#?\w+;/i.test(text) || isNestedTooDeep(text)) return tidy(text);
  return textOf(parseMarkup(`<body>${text}`, 'text/html').body);
}

/** The text, or where it is cut short, the whole of it from a `title` attribute. */
export function fullTextOf(element: Element): string {
  const text = textOf(element);
  const start = /^(.+?)\s*(…|\.\.\.)$/s.exec(text)?.[1];
  return (start && titlesAround(element).find((title) => title.startsWith(tidy(start)))) || text;
}

export function titlesAround(element: Element): string[] {
  const titled = [element.closest('[title]'), ...element.querySelectorAll('[title]')];
  return titled.flatMap((each) => (each ? tidy(each.getAttribute('title') ?? '') : []));
}

function linesOf(root: Element, withNotes: boolean, respell?: Respell): string {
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
      } else if (node instanceof Element && isRead(node, withNotes)) {
        const instead = respell?.(node);
        if (instead !== undefined) {
          write(instead);
          continue;
        }
        // "10<sup>3</sup>" must not become 103. After two decimals it is the ninth of a fuel price.
        const isPower = node.localName === 'sup' && /(?<![.,]\d)\d$/.test(lines.at(-1) ?? '') && !isCents(node);
        if (isPower && /^[-−]?\d+$/.test(node.textContent ?? '')) {
          write(raised(node.textContent ?? ''));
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
  return lines.map(tidy).filter(Boolean).join('\n');
}

/** Raised cents have no decimal point: "$12⁹⁹" must not be read as $1299. */
function isCents(element: Element): boolean {
  const follows =
    element.localName === 'span' && !element.firstElementChild && element.previousSibling instanceof Element;
  if (element.localName !== 'sup' && !follows && !CENTS.test(element.getAttribute('class') ?? '')) return false;
  const isPrice = (each: Element) => kindOf(tidy(each.textContent ?? '')) === 'money';
  return (
    /^\d\d$/.test(element.textContent ?? '') &&
    lineage(element)
      .slice(1, element.localName === 'span' && !element.className ? 2 : 4)
      .some(isPrice)
  );
}

function isRead(element: Element, withNotes: boolean): boolean {
  if (element.localName === 'option') return (element as HTMLOptionElement).selected;
  if (isUnread(element)) return false;
  if (!element.hasAttributes()) return true;
  const neighbours = [element.previousElementSibling, element.nextElementSibling];
  // Of two twins the screen reader's is kept: the drawn one often lacks its decimal point.
  if (isReaderOnly(element)) return withNotes || neighbours.some((other) => isDrawnTwin(other, element));
  if (neighbours.some((other) => isDrawnTwin(element, other))) return false;
  return !repeatsPrevious(element);
}

const letters = (element: Element) => (element.textContent ?? '').replace(/[^\p{L}\p{N}]/gu, '');

function isDrawnTwin(drawn: Element | null, spoken: Element | null): boolean {
  if (!drawn || !spoken || isUnread(drawn) || isUnread(spoken) || isReaderOnly(drawn)) return false;
  const silent = (element: Element) => element.getAttribute('aria-hidden') === 'true';
  if (silent(spoken) || !(silent(drawn) || isReaderOnly(spoken))) return false;
  const text = letters(drawn);
  return text !== '' && text === letters(spoken);
}

/** The same value twice in a row, in two classes of which a style sheet shows one. */
function repeatsPrevious(element: Element): boolean {
  const previous = element.previousElementSibling;
  if (!previous || CELLS.has(element.localName) || previous.className === element.className) return false;
  const text = tidy(element.textContent ?? '');
  if (!text || text !== tidy(previous.textContent ?? '')) return false;
  if (isUnread(previous) || isReaderOnly(previous) || isDrawnTwin(previous, element)) return false;
  return kindOf(text) === 'money' || ONE_SCREEN_SIZE.test(`${previous.className} ${element.className}`);
}
