import { sample, shareOf } from '../../../core/base/collections';
import { memoize } from '../../dom/dom-cache';
import { textLength } from '../../dom/text-length';
import { childrenOf, isInsideAny } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { collapseWhitespace } from '../../dom/whitespace';
import { keepRecords } from '../../select/keep-records';
import {
  type LineGrid,
  type LineLayout,
  type LineRow,
  partsOf,
  splitIntoCells,
  textOfCell,
} from '../../select/line-cells';
import { lineRowsOf, lineSourceOf, linesPseudoFor } from '../../select/line-rows';
import { leadEndOf, textLinesOf } from '../../select/text-lines';
import { WEIGHT } from '../signals/weights';
import { zoneWeight } from '../signals/zones';
import type { ListCandidate } from './list-weight';

const MARKS = ['|', '\t', ';', '–', '—', '-', '·', '•', ','];
const MIN_LINES = { preformatted: 3, broken: 5 };
const MIN_BLOCKS = 3;
const MAX_SAMPLED_LINES = 40;
const MAX_MEAN_LINE_LENGTH = 200;
const MAX_MEAN_BLOCK_LINE_LENGTH = 60;
const MIN_REGULAR_SHARE = 0.75;
/** Lines are the page's main list if they are this much of its content. */
const MIN_MAIN_SHARE = 0.5;
const SOURCE_CODE = '[class*=lang-], [class*=language-], [class*=highlight], :has(> code)';

/** Returns how an element's bare lines divide into columns, if they are regular enough to be a table. */
export const lineLayoutOf = memoize((host: Element): LineLayout | undefined => {
  const isPre = host.localName === 'pre';
  if (
    isPre
      ? host.matches(SOURCE_CODE)
      : childrenOf(host).filter((child) => child.localName === 'br').length < MIN_LINES.broken - 1
  )
    return;
  const lines = textLinesOf(host).filter(({ kind }) => kind === 'text');
  const some = sample(lines, MAX_SAMPLED_LINES);
  const meanLength = some.reduce((sum, { text }) => sum + collapseWhitespace(text).length, 0) / some.length;
  const isLinked = shareOf(some, (line) => leadEndOf(line) && line.runs.some(({ link }) => link)) >= MIN_REGULAR_SHARE;
  if (
    lines.length < (isPre ? MIN_LINES.preformatted - Number(isLinked) : MIN_LINES.broken) ||
    meanLength > MAX_MEAN_LINE_LENGTH
  )
    return;
  const countsBy = (layout: Exclude<LineLayout, 'blocks'>) => some.map((line) => partsOf(line, layout).length);
  const isEven = (counts: number[]) =>
    counts.some((n) => n > 1 && shareOf(counts, (each) => each === n) >= MIN_REGULAR_SHARE);
  const hasMark = (mark: string) => shareOf(some, ({ text }) => text.includes(mark)) >= MIN_REGULAR_SHARE;
  const unmarked = countsBy('whole');
  const splitsAt = (mark: string) =>
    hasMark(mark) &&
    isEven(countsBy({ mark })) &&
    shareOf(
      countsBy({ mark }).map((n, i) => n - (unmarked[i] ?? 0)),
      (more) => more > 0,
    ) > 0.5;
  const marks = MARKS.filter(splitsAt).map((mark) => ({ mark }));
  const isAligned = isPre && shareOf(countsBy('aligned'), (n) => n > 1) >= (isLinked ? 0.5 : MIN_REGULAR_SHARE);
  const isLed =
    shareOf(
      some,
      (line) => partsOf(line, 'whole').length > 1 && !/:\s*$/.test(line.text.slice(0, leadEndOf(line) + 1)),
    ) >= MIN_REGULAR_SHARE;
  const layouts: LineLayout[] = [
    ...marks.filter(({ mark }) => mark === '|' || mark === '\t'),
    ...(isAligned ? (['aligned'] as const) : []),
    ...marks,
    ...(isLed || (isLinked && isPre) ? (['whole'] as const) : []),
  ];
  const layout = layouts.find((each) => isLinked || holdsData(splitIntoCells(textLinesOf(host), each), each));
  return layout ?? (meanLength < MAX_MEAN_BLOCK_LINE_LENGTH && hasBlocks(host) ? 'blocks' : undefined);
});

/** Verse and source code have regular marks and spaces too, but no header and no column of numbers. */
function holdsData({ header, rows }: LineGrid, layout: LineLayout): boolean {
  const some = sample(
    rows.filter(({ isHeading }) => !isHeading),
    MAX_SAMPLED_LINES,
  );
  const isTyped = (i: number) =>
    shareOf(some, ({ cells }) => kindOf(textOfCell(cells[i])) !== 'words') >= MIN_REGULAR_SHARE;
  const isDeliberate = typeof layout === 'object' && !',;'.includes(layout.mark);
  return some.length > 1 && (!!header || isDeliberate || !!some[0]?.cells.some((_, i) => isTyped(i)));
}

/** True for records that stand between blank lines, as addresses do. A poem's verses have no labels, links or numbers. */
function hasBlocks(host: Element): boolean {
  const { header = [], rows } = splitIntoCells(textLinesOf(host), 'blocks');
  const blocks = rows.filter(({ isHeading }) => !isHeading);
  const isRecord = ({ cells }: LineRow) =>
    cells.filter(Boolean).length > 1 &&
    ((!!cells[0] && leadEndOf(cells[0].line) > 0) ||
      cells.some((cell, i) => cell && !/^(title|line \d+)$/.test(String(header[i]))));
  const usualColumns = header.filter((_, i) => shareOf(blocks, ({ cells }) => cells[i]) >= MIN_REGULAR_SHARE);
  return (
    blocks.length >= MIN_BLOCKS &&
    usualColumns.length > header.length / 3 &&
    shareOf(blocks, isRecord) >= MIN_REGULAR_SHARE
  );
}

/** Returns the rows of an element's lines, with those of the elements like it beside it. */
export function lineRowsAround(host: Element, layout: LineLayout): Element[] {
  const isAlike = (each: Element) =>
    each === host ||
    (each.localName === host.localName &&
      each.className === host.className &&
      linesPseudoFor(lineLayoutOf(each) ?? 'whole') === linesPseudoFor(layout) &&
      !!lineLayoutOf(each));
  const hosts = host.parentElement ? childrenOf(host.parentElement).filter(isAlike) : [host];
  return keepRecords(hosts.flatMap((each) => lineRowsOf(each, layout)));
}

/** Adds the tables of bare lines to a page's lists. One that is most of the page comes first, in place of its links. */
export function withLineLists(lists: ListCandidate[], document: Document): ListCandidate[] {
  const hosts = new Set([
    ...document.querySelectorAll('pre'),
    ...Array.from(document.querySelectorAll('br ~ br ~ br ~ br'), (br) => br.parentElement as Element),
  ]);
  const taken = new Set<Element>();
  let all = lists;
  for (const host of hosts) {
    // Lines in a card or a post are a part of that item.
    const isInItem = () =>
      lists.some(
        ({ items }) =>
          items.length > 2 &&
          items.some((item) => item !== host && item.contains(host) && textLength(host) < 0.8 * textLength(item)),
      );
    const layout = !taken.has(host) && zoneWeight(host) === 1 && lineLayoutOf(host);
    const items = layout && !isInItem() ? lineRowsAround(host, layout) : [];
    if (!items.length) continue;
    const own = new Set(items.map((row) => lineSourceOf(row)?.host as Element));
    for (const each of own) taken.add(each);
    const length = [...own].reduce((sum, each) => sum + textLength(each), 0);
    const content = mainContentLengthOf(document.body);
    const others = all.filter(({ items: [first] }) => !isInsideAny(first as Element, own));
    const { single, list } = WEIGHT;
    all =
      length > MIN_MAIN_SHARE * content
        ? [{ items, weight: list.mainLines * single.base * (1 + content / single.proseLetters) }, ...others]
        : [...others, { items, weight: list.minOffered }];
  }
  return all;
}

const mainContentLengthOf = memoize((element: Element): number =>
  zoneWeight(element) < 1
    ? 0
    : childrenOf(element).reduce(
        (rest, child) => rest - textLength(child) + (textLength(child) && mainContentLengthOf(child)),
        textLength(element),
      ),
);
