import { linesOf } from '../sheet/delimited';
import { columnNames, headedTable } from '../sheet/heading';
import { count } from '../words';
import { SourceFault } from './source-fault';

/** A CSV or TSV file as one object for each row, by the names in its header. */
export function openCsv(text: string): Record<string, string>[] {
  const { header, rows } = headedTable(linesOf(text));
  const width = header?.cells.length ?? rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const names = columnNames(header, width);
  return rows.flatMap(({ n, cells }): Record<string, string>[] => {
    if (cells.slice(width).some(Boolean))
      throw new SourceFault(`Line ${n} has ${count(cells.length, 'value')}, but the header names ${width}`);
    // Files that were joined have their header again.
    if (cells.every((cell, i) => cell === header?.cells[i])) return [];
    return [Object.fromEntries(names.map((name, i) => [name, cells[i] ?? '']))];
  });
}
