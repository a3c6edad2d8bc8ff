import { isOneOf } from '../../core/base/collections';
import { isFolded } from './folds';
import { isHiddenByMarkup } from './hidden';
import { nameWords } from './name-words';
import { isBlock } from './render-text';
import { kindOf } from './value-kind';
import { collapseWhitespace } from './whitespace';

/** One line of text as the markup breaks it. */
export interface Line {
  text: string;
  /** Its text nodes, and its elements without text, such as icons. */
  nodes: (Text | Element)[];
}

const MAX_LINES = 12;
const MAX_LINE_LENGTH = 100;
const MAX_WORDS_IN_FACT = 8;
const LABEL = /^(\p{L}[\p{L}\p{M} .()/&'’-]{0,29}?) ?(?::(?!\/\/)|：)\s*(.*)$/u;

/** True for the word, such as "call", that an icon font draws as a picture. */
export const isLigatureIcon = (element: Element) =>
  !element.firstElementChild &&
  /\b(icons?|symbols)\b/.test(nameWords(element)) &&
  /^\s*[a-z_]{3,}\s*$/.test(element.textContent ?? '');

export const textOfNodes = (nodes: Node[]) =>
  collapseWhitespace(nodes.map((node) => (node instanceof Text ? node.data : '')).join(''));

/** Returns the lines in an element, which end at each `<br>`, block and table cell. */
export function linesOf(root: Element, skips?: (element: Element) => boolean): Line[] {
  const lines: Line['nodes'][] = [[]];
  const visit = (parent: Element) => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) lines.at(-1)?.push(node);
      if (!(node instanceof Element) || (isHiddenByMarkup(node) && !isFolded(node)) || skips?.(node)) continue;
      const breaks = isBlock(node) || node.localName === 'td' || node.localName === 'th';
      if (breaks) lines.push([]);
      if (node.localName === 'svg' || isLigatureIcon(node) || (!node.hasChildNodes() && node.localName !== 'br'))
        lines.at(-1)?.push(node);
      else visit(node);
      if (breaks) lines.push([]);
    }
  };
  visit(root);
  return lines
    .map((nodes) => ({ nodes, text: textOfNodes(nodes) }))
    .filter(({ text, nodes }) => text || nodes.some((node) => node instanceof Element));
}

/** Splits "Tel: 400100" into its label and its value. */
export function splitLabel(text: string): { label: string; value: string } | undefined {
  const [, label, value = ''] = LABEL.exec(text) ?? [];
  return label ? { label, value } : undefined;
}

export const linesWithText = (element: Element) => linesOf(element).filter(({ text }) => text);

/** True if `<br>` divides the element into separate facts, and not into the lines of a message, a poem or a title. */
export function hasLinesOfFacts(element: Element): boolean {
  if (!element.querySelector(':scope > br') || element.closest('h1, h2, h3, h4, h5, h6, blockquote, pre, button'))
    return false;
  const texts = linesWithText(element).map(({ text }) => text);
  const isSentence = (text: string) =>
    text.length > MAX_LINE_LENGTH ||
    (!splitLabel(text) &&
      (/[!?]$|\p{Ll}{4}\.$|^\p{Ll}+ \p{Ll}/u.test(text) ||
        (text.split(' ').length > MAX_WORDS_IN_FACT && !/\d/.test(text))));
  const sentences = texts.filter(isSentence).length;
  const labelled = texts.filter((text) => splitLabel(text)?.value || isOneOf(kindOf(text), 'phone', 'email')).length;
  return texts.length > 1 && texts.length <= MAX_LINES && (!sentences || (sentences === 1 && labelled > 1));
}
