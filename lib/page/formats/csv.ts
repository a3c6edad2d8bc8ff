import { SourceFault } from '../../core/base/source-fault';
import { count } from '../../core/base/words';
import { Datum } from '../dom/json-path';
import { linesOf } from './delimited';
import { columnNames, headedTable } from './heading';

/** A CSV or TSV file as one object for each row, by the names in its header. */
export function openCsv(text: string): Datum {
  const { header, rows } = headedTable(linesOf(text));
  const used = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  // A separator at the end of each line makes no column.
  const width = header ? Math.max(header.cells.findLastIndex(Boolean) + 1, Math.min(used, header.cells.length)) : used;
  const names = columnNames(header, width);
  const objects = rows.flatMap(({ n, cells }): Record<string, string>[] => {
    if (cells.slice(width).some(Boolean))
      throw new SourceFault(`Line ${n} has ${count(cells.length, 'value')}, but the header names ${width}`);
    // Files that were joined have their header again.
    if (cells.every((cell, i) => cell === header?.cells[i])) return [];
    return [Object.fromEntries(names.map((name, i) => [name, cells[i] ?? '']))];
  });
  return new Datum(objects, names);
}
