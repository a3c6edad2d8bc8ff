import { maxBy, sample, shareOf } from '../../core/base/collections';
import { memoize } from '../dom/dom-cache';
import { CERTAIN_TOTAL_LABEL, MAY_BE_TOTAL, SUMMED_AMOUNT, TOTAL_LABEL, TOTAL_NAMES } from '../dom/line-words';
import { textOf } from '../dom/text';
import { textLength } from '../dom/text-length';
import { childrenOf } from '../dom/traversal';
import { rowShapeOf, tableCellsOf } from './table-cells';

const MAX_LINE_LENGTH = 400;
const MAX_SAMPLED_LINES = 12;
/** Without a word such as "total", fewer rows may add up to the next by chance. */
const MIN_UNLABELLED_PARTS = 3;

/**
 * Returns the totals among a list's lines. A label is not enough, since a firm may be called Total: the line must also
 * add up the others or be set apart from them.
 */
export function totalsAmong(lines: Element[]): Set<Element> {
  const totals = new Set<Element>();
  const suspects = new Set(lines.filter((line, i) => isSuspect(line, lines[i + 1])));
  const plain = lines.filter((line) => !suspects.has(line));
  if (!suspects.size) return totals;
  const [, usual = []] =
    maxBy(
      Map.groupBy(sample(plain.length ? plain : lines, MAX_SAMPLED_LINES), rowShapeOf),
      ([, alike]) => alike.length,
    ) ?? [];
  for (const [i, line] of lines.entries()) if (suspects.has(line) && isTotal(lines, i, usual, totals)) totals.add(line);
  // Tax and postage stand beside an invoice's total, with a label that spans the same columns.
  for (const total of [...totals].filter((each) => !usual.some((line) => rowShapeOf(line) === rowShapeOf(each))))
    for (const step of [-1, 1])
      for (
        let i = lines.indexOf(total) + step;
        lines[i] && total.querySelector(':scope > [colspan]') && rowShapeOf(lines[i] as Element) === rowShapeOf(total);
        i += step
      )
        totals.add(lines[i] as Element);
  return totals;
}

function isSuspect(line: Element, next?: Element): boolean {
  const text = line.textContent;
  if (TOTAL_NAMES.test(line.getAttribute('class') ?? '') || (line.localName === 'tr' && !next)) return true;
  return MAY_BE_TOTAL.test(text) && textLength(line) < MAX_LINE_LENGTH && TOTAL_LABEL.test(labelOf(line));
}

const cellsOf = memoize((line: Element): (Element | undefined)[] => {
  if (line.localName === 'tr') return tableCellsOf(line);
  const [only, other] = childrenOf(line);
  return only?.firstElementChild && !other ? cellsOf(only) : childrenOf(line);
});

const textsOf = memoize((line: Element) =>
  cellsOf(line).map((cell, i, cells) => (cell && cell !== cells[i - 1] && line.contains(cell) ? textOf(cell) : '')),
);
const labelOf = (line: Element) => textsOf(line).find((text) => /\p{L}/u.test(text)) ?? '';

function amountIn(text = ''): number | undefined {
  const [, sign, whole, decimals = ''] = SUMMED_AMOUNT.exec(text) ?? [];
  return whole ? Number(`${sign ? '-' : ''}${whole.replace(/\D/g, '')}.${decimals}`) : undefined;
}

const STYLES = [':scope > [colspan]:not([colspan="1"])', ':scope > th', 'b, strong'];

function isTotal(lines: Element[], at: number, usual: Element[], totals: Set<Element>): boolean {
  const line = lines[at] as Element;
  const [label, texts] = [labelOf(line), textsOf(line)];
  const others = usual.filter((each) => each !== line);
  const amounts = [...texts.entries()].flatMap(([column, text]) => {
    const amount = text === label ? undefined : amountIn(text);
    return amount === undefined ? [] : { column, amount };
  });
  if (!amounts.length || !others.length || line.closest('a[href]')) return false;
  if (cellsOf(line)[texts.indexOf(label)]?.matches('a[href], :has(a[href]:not([href^="#"]))')) return false;
  const sumOf = (parts: Element[], column: number) =>
    parts.reduce((sum, part) => sum + (amountIn(textsOf(part)[column]) ?? 0), 0);
  const addsUp = (parts: Element[], minParts: number, minShare: number) =>
    parts.length >= minParts &&
    shareOf(amounts, ({ column, amount }) => amount !== 0 && Math.abs(sumOf(parts, column) - amount) < 0.02) >=
      minShare;
  const isSum = (minParts: number, minShare = 0.5) =>
    partsAround(lines, at, totals).some((parts) => addsUp(parts, minParts, minShare));
  const hasOnlyAmounts = texts.every((text) => text === label || amountIn(text) !== undefined || !/\p{L}/u.test(text));
  const isStyled = STYLES.some((css) => line.querySelector(css) && !others.some((each) => each.querySelector(css)));
  const isBare =
    texts.some((text, i) => !text && others.every((each) => textsOf(each)[i])) ||
    (!line.querySelector('a[href]') && others.every((each) => each.querySelector('a[href]')));
  const isNamed = (each: Element) => TOTAL_NAMES.test(each.getAttribute('class') ?? '');
  if (hasOnlyAmounts && isNamed(line) && !others.some(isNamed)) return true;
  if (!TOTAL_LABEL.test(label)) {
    // A record may lack a cell or a link too, and one small number is often the sum of those above it.
    const isNamedLikeRecord = !isStyled && !!label;
    if (isNamedLikeRecord) return hasOnlyAmounts && isBare && amounts.length > 1 && isSum(MIN_UNLABELLED_PARTS, 1);
    return hasOnlyAmounts && (isStyled || isBare) && isSum(MIN_UNLABELLED_PARTS);
  }
  // A title may begin with the word, in a line that has other words too.
  if (!hasOnlyAmounts && !isStyled && /\s/.test(label) && !CERTAIN_TOTAL_LABEL.test(label))
    return isBare && isSum(2, 1);
  if (isSum(2) || (isBare && isSum(1))) return true;
  // The total of all the pages is more than the sum of this one's rows.
  const rest = lines.filter((each) => each !== line && !totals.has(each));
  const exceeds = () => at === lines.length - 1 && amounts.every(({ column, amount }) => amount >= sumOf(rest, column));
  return hasOnlyAmounts && (isStyled || CERTAIN_TOTAL_LABEL.test(label) || (isBare && exceeds()));
}

/** Returns the runs of lines that a total may add up: those since the last total or heading, all above, or all below. */
function partsAround(lines: Element[], at: number, totals: Set<Element>): Element[][] {
  const above = lines.slice(0, at);
  const since = (isStart: (line: Element, i: number) => boolean) =>
    above.slice(Math.max(0, above.findLastIndex(isStart)));
  return [
    since((_, i) => totals.has(lines[i - 1] as Element)),
    since((line, i) => line.previousElementSibling !== lines[i - 1]),
    above,
    at ? [] : lines.slice(1),
  ].map((parts) => parts.filter((each) => !totals.has(each)));
}
