import { sample, shareOf } from '../../../core/base/collections';
import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { childrenOf } from '../../dom/traversal';
import { commonestKind } from '../../dom/value-kind';
import { gridOfRow } from '../../select/aria-grid';
import { filledCellsOf, isLineAcross } from '../../select/keep-records';
import { rowShapeOf } from '../../select/table-cells';
import { gridCellsOf } from '../../select/table-grid';
import { headerRowsOf } from '../../select/table-header';
import { totalsAmong } from '../../select/totals';
import { stableClassesOf } from '../../selector-gen/simple-selectors';
import { isPagerRow } from '../../values/pager';

const MIN_RECORDS = 2;
const MAX_ROWS_PER_RECORD = 4;

/** A table whose records each begin with one row, and may go on in the rows below it. */
export interface MultiRowRecords {
  /** Each record's rows, without spacers. */
  records: Element[][];
  /** The filter that tells a record's first row from the others. It is empty where `:record` does that. */
  filter: string;
  /** True if the header has a row for each row of a record. */
  isStacked: boolean;
}

export const multiRowRecordsOf = memoize((table: HTMLTableElement): MultiRowRecords | undefined => {
  const headers = headerRowsOf(table);
  const all = [...table.tBodies].flatMap(childrenOf).filter((row) => row.localName === 'tr' && !headers.includes(row));
  if (headers.length < 2 && !table.querySelector(':scope > tbody > tr > [colspan]')) return;
  if (table.querySelector('table') || !all[0] || gridOfRow(all[0])) return;
  const shown = all.filter((row) => textOf(row) && !isPagerRow(row));
  const totals = totalsAmong(shown);
  const rows = shown.filter((row) => !totals.has(row));
  const stacked = stackedRecords(rows, headers);
  const records = stacked ?? regularRecords(rows) ?? recordsWithNotes(rows);
  if (!records || records.length < MIN_RECORDS || records.some(({ length }) => length > MAX_ROWS_PER_RECORD)) return;
  const filter = firstRowFilter(records);
  return filter === undefined ? undefined : { records, filter, isStacked: !!stacked };
});

/** Returns the first row of the record that a row is part of, with the first rows of all the table's records. */
export function multiRowRecordAround(row: Element): { item: Element; items: Element[] } | undefined {
  const table = row.localName === 'tr' ? row.closest('table') : null;
  const { records = [] } = (table && multiRowRecordsOf(table)) ?? {};
  const [item] = records.find((each) => each.includes(row)) ?? [];
  return item && { item, items: records.map(([first]) => first as Element) };
}

function splitBefore(rows: Element[], isFirst: (row: Element, i: number) => boolean): Element[][] {
  const records: Element[][] = [];
  for (const [i, row] of rows.entries())
    if (isFirst(row, i)) records.push([row]);
    else records.at(-1)?.push(row);
  return records;
}

/** Header rows may also be one name in two lines, so the records' rows must span or differ as the header's do. */
function stackedRecords(rows: Element[], headers: Element[]): Element[][] | undefined {
  const size = headers.length;
  if (
    size < 2 ||
    rows.length % size ||
    rows.some((row, i) => rowShapeOf(row) !== rowShapeOf(headers[i % size] as Element))
  )
    return;
  const records = splitBefore(rows, (_, i) => i % size === 0);
  const kindsAt = (line: number) =>
    childrenOf(headers[line] as Element)
      .map((_, i) => commonestKind(sample(records, 20).map((each) => textOf(each[line]?.children[i] as Element))))
      .join();

  const differs =
    rowShapeOf(rows[0] as Element) !== rowShapeOf(rows[1] as Element) ||
    (records.length > 2 && kindsAt(0) !== kindsAt(1));
  return differs ? records : undefined;
}

/** Finds records that all go on in a row of another shape. */
function regularRecords(rows: Element[]): Element[][] | undefined {
  const shape = rows[0] && rowShapeOf(rows[0]);
  const records = splitBefore(rows, (row) => rowShapeOf(row) === shape);
  const spans = (row: Element) => !!row.querySelector(':scope > [colspan]:not([colspan="1"])');
  const goesOn = ([first, ...rest]: Element[]) =>
    rest.length > 0 && rest.every((row) => spans(row) || (spans(first as Element) && rest.length === 1));
  // A heading over several rows of one shape is a group.
  const isGroup = ([first, ...rest]: Element[]) =>
    isLineAcross(first as Element) && rest.filter((row) => !isLineAcross(row)).length > 1;
  const isTitled =
    !rows[0] ||
    !isLineAcross(rows[0]) ||
    (records.length > 2 && records.every(([first]) => first?.querySelector('a[href]:not([href^="#"])')));
  return isTitled && shareOf(records, goesOn) >= 0.9 && !records.some(isGroup) ? records : undefined;
}

/** Finds records of which some go on in a line across the table. Such lines are headings if one comes first. */
function recordsWithNotes(rows: Element[]): Element[][] | undefined {
  const heading = rows[0] && isLineAcross(rows[0]) ? rowShapeOf(rows[0]) : undefined;
  const isHeading = (row: Element) =>
    isLineAcross(row) &&
    (rowShapeOf(row) === heading || !!row.querySelector(':scope > th') || /group/.test(row.className));
  const records = splitBefore(
    rows.filter((row) => !isHeading(row)),
    (row) => !isLineAcross(row),
  );
  const noted = records.filter(({ length }) => length > 1);
  // One line across may be anything, unless it is indented under its record or shares a cell with it.
  const isTied = ([, note]: Element[]) => !!note && filledCellsOf(note)[0] !== gridCellsOf(note)[0];
  return noted.length > 1 || noted.some(isTied) ? records : undefined;
}

function firstRowFilter(records: Element[][]): string | undefined {
  const firsts = records.map(([first]) => first as Element);
  const rest = records.flatMap((rows) => rows.slice(1));
  if (rest.every(isLineAcross) && !firsts.some(isLineAcross)) return '';
  const cells = rest.reduce((most, row) => Math.max(most, row.childElementCount), 0);
  const [first, second] = firsts as [HTMLTableRowElement, HTMLTableRowElement];
  return [
    `:has(> *${' + *'.repeat(cells)})`,
    ':not(:has(> [colspan]))',
    ':has(> [rowspan])',
    ':has(> [colspan]:only-child)',
    ...stableClassesOf(first).map((name) => `.${CSS.escape(name)}`),
    `:nth-child(${second.sectionRowIndex - first.sectionRowIndex}n+${first.sectionRowIndex + 1})`,
  ].find((css) => firsts.every((row) => row.matches(css)) && !rest.some((row) => row.matches(css)));
}
