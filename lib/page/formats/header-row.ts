import { isOneOf } from '../../core/base/collections';
import { unusedName } from '../../core/base/text';
import { kindOf } from '../dom/value-kind';
import { collapseWhitespace } from '../dom/whitespace';
import type { DelimitedRow } from './delimited';

const MAX_TITLE_ROWS = 30;

const countFilled = ({ cells }: DelimitedRow) => cells.filter(Boolean).length;
/** True if a cell looks like data and not like a column name. A year does not, because years often name columns. */
const isValue = (cell: string) =>
  /^https?:\/\//i.test(cell) ||
  (isOneOf(kindOf(cell), 'number', 'money', 'date', 'email', 'percent', 'phone') && !/^\d{4}$|\p{L}{3} /u.test(cell));

/** Splits a table into its header and rows, and drops the titles and notes above them. */
export function splitHeaderRow(lines: DelimitedRow[]): { header?: DelimitedRow; rows: DelimitedRow[] } {
  const head = lines.slice(0, MAX_TITLE_ROWS);
  const width = Math.max(...head.map(countFilled));
  const full = head.findIndex((line) => countFilled(line) === width);
  const isTitle = (line: DelimitedRow, i: number) => {
    if (i >= full) return false;
    // A row directly above the header names groups of columns.
    if (i + 1 === full && !head[full]?.cells.some(isValue) && head[full + 1]?.cells.some(isValue)) return true;
    if (countFilled(line) === 1 || countFilled(line) * 2 < width) return true;
    // A shorter row may be a header with an unnamed column. It is a note, such as "Exported, 1 May", only if names
    // follow it.
    const below = head[full] as DelimitedRow;
    const standsApart =
      line.cells.length < below.cells.length || line.cells.some(isValue) || below.n - line.n > full - i;
    return standsApart && !below.cells.some(isValue);
  };
  const at = head.findIndex((line, i) => !isTitle(line, i));
  const [first, second] = [head[at], head[at + 1]];
  const kindIn = (line: DelimitedRow | undefined, i: number) => kindOf(line?.cells[i] ?? '');
  const isRow =
    first?.cells.some(isValue) &&
    first.cells.every(
      (cell, i) =>
        !cell ||
        !second?.cells[i] ||
        (kindIn(first, i) === kindIn(second, i) && isValue(cell) === isValue(second.cells[i])),
    );
  return isRow ? { rows: lines.slice(at) } : { header: first, rows: lines.slice(at + 1) };
}

export function uniqueColumnNames(header: DelimitedRow | undefined, width: number): string[] {
  const names = new Set<string>();
  for (let i = 0; i < width; i++)
    names.add(unusedName(collapseWhitespace(header?.cells[i] ?? '') || `column ${i + 1}`, names));
  return [...names];
}
