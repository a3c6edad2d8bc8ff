import { unusedName } from '../../core/base/words';
import { kindOf } from '../dom/kinds';
import { tidy } from '../dom/text';
import type { Line } from './delimited';

const MOST_TITLES = 30;

const filled = ({ cells }: Line) => cells.filter(Boolean).length;
/** A year names a column as often as a word does. */
const isValue = (cell: string) =>
  /^https?:\/\//i.test(cell) ||
  (/^(number|money|date|email|percent|phone)$/.test(kindOf(cell)) && !/^\d{4}$|\p{L}{3} /u.test(cell));

/** Tells a table's header and rows from the titles and notes above it. */
export function headedTable(lines: Line[]): { header?: Line; rows: Line[] } {
  const head = lines.slice(0, MOST_TITLES);
  const width = Math.max(...head.map(filled));
  const full = head.findIndex((line) => filled(line) === width);
  const isTitle = (line: Line, i: number) => {
    if (i >= full) return false;
    // Names of groups of columns, above the columns' own.
    if (i + 1 === full && !head[full]?.cells.some(isValue) && head[full + 1]?.cells.some(isValue)) return true;
    if (filled(line) === 1 || filled(line) * 2 < width) return true;
    // A header may leave a column unnamed. A note such as "Exported, 1 May" is followed by names.
    const below = head[full] as Line;
    const standsApart =
      line.cells.length < below.cells.length || line.cells.some(isValue) || below.n - line.n > full - i;
    return standsApart && !below.cells.some(isValue);
  };
  const at = head.findIndex((line, i) => !isTitle(line, i));
  const [first, second] = [head[at], head[at + 1]];
  const kindIn = (line: Line | undefined, i: number) => kindOf(line?.cells[i] ?? '');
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

/** A name of its own for each column. */
export function columnNames(header: Line | undefined, width: number): string[] {
  const names = new Set<string>();
  for (let i = 0; i < width; i++) names.add(unusedName(tidy(header?.cells[i] ?? '') || `column ${i + 1}`, names));
  return [...names];
}
