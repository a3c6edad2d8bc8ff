import { memoize } from '../dom/dom-cache';
import { isHiddenByMarkup } from '../dom/hidden';
import { collapseWhitespace } from '../dom/whitespace';

const TAB_WIDTH = 8;
/** A listing aligns its lines for a text browser, which shows an icon as a word such as [DIR]. */
const ICON_WIDTH = 5;
const BLOCKS = 'br, hr, p, div, ul, ol, dl, table, form, nav, blockquote, center, address, pre, h1, h2, h3, h4, h5, h6';
const RULE = /^[\s|+:]*([-=_~─━═*][\s|+:┼╋╬]*){3,}$/;

/** A part of a text node, which begins at `start` in its line. */
export interface TextRun {
  node: Text;
  offset: number;
  start: number;
  length: number;
  link?: Element;
  isBold: boolean;
}

/** A line of bare text, with the nodes that it is made of. */
export interface TextLine {
  text: string;
  runs: TextRun[];
  kind: 'text' | 'blank' | 'rule' | 'heading';
}

/** The start and the end of a part of a line. */
export type TextSpan = [from: number, to: number];

/** Returns an element's own lines. Of the blocks inside it, only the headings count. */
export const textLinesOf = memoize((host: Element): TextLine[] => {
  const isPreformatted = !!host.closest('pre');
  const lines: TextLine[] = [];
  let line: TextLine = { text: '', runs: [], kind: 'text' };
  const end = (kind: TextLine['kind'] = 'text') => {
    lines.push({ ...line, kind: !line.text.trim() ? 'blank' : RULE.test(line.text) ? 'rule' : kind });
    line = { text: '', runs: [], kind: 'text' };
  };
  const write = (node: Text, link: Element | undefined, isBold: boolean) => {
    for (const { 0: part, index: offset } of node.data.matchAll(isPreformatted ? /[\n\t]|[^\n\t]+/g : /.+/gs)) {
      const start = line.text.length;
      if (part === '\n' && isPreformatted) end();
      // A tab always parts two columns, also where it is one place wide.
      else if (part === '\t' && isPreformatted) line.text += '\t'.repeat(TAB_WIDTH - (start % TAB_WIDTH));
      else {
        line.runs.push({ node, offset, start, length: part.length, link, isBold });
        line.text += part.replace(/\s/g, ' ');
      }
    }
  };
  const visit = (parent: Element, link?: Element, isBold = false) => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) write(node, link, isBold);
      if (!(node instanceof Element) || isHiddenByMarkup(node)) continue;
      if (node.localName === 'img' && isPreformatted) line.text += ' '.repeat(ICON_WIDTH);
      if (!node.matches(BLOCKS)) {
        visit(node, node.matches('a[href]') ? node : link, isBold || node.matches('b, strong'));
        continue;
      }
      if (node.localName === 'br' || line.text.trim()) end();
      if (node.localName === 'hr') lines.push({ text: '', runs: [], kind: 'rule' });
      if (!/^h[2-6]$/.test(node.localName)) continue;
      visit(node);
      end('heading');
    }
  };
  // Each of several listings may stand under a heading of its own.
  const headed = `:is(h2, h3, h4, h5, h6) + ${CSS.escape(host.localName)}`;
  if (host.matches(headed) && host.parentElement?.querySelectorAll(`:scope > ${headed}`)[1]) {
    visit(host.previousElementSibling as Element);
    end('heading');
  }
  visit(host);
  end();
  return lines;
});

export const textIn = ({ text }: TextLine, [from, to]: TextSpan) => collapseWhitespace(text.slice(from, to));

export const runsIn = ({ runs }: TextLine, [from, to]: TextSpan) =>
  runs.filter(({ start, length }) => start < to && start + length > from);

/** Returns the span without the white space at its ends. */
export function trimSpan({ text }: TextLine, [from, to]: TextSpan): TextSpan {
  const part = text.slice(from, to);
  const start = from + part.length - part.trimStart().length;
  return [start, start + part.trim().length];
}

/** Returns where the link or the bold words that begin a line end, or 0 if there are none. */
export function leadEndOf(line: TextLine): number {
  const runs = runsIn(line, trimSpan(line, [0, line.text.length]));
  const [first] = runs;
  if (!first?.link && !first?.isBold) return 0;
  const after = runs.find(({ link, isBold }) => (first.link ? link !== first.link : !isBold));
  return after?.start ?? line.text.length;
}
