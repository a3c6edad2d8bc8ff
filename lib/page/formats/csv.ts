import { SourceError } from '../../core/base/errors';
import { count } from '../../core/base/text';
import { DataNode } from '../dom/json-path';
import { parseDelimited } from './delimited';
import { splitHeaderRow, uniqueColumnNames } from './header-row';

/** Parses a CSV or TSV file into one object for each row, keyed by the header's names. */
export function parseCsv(text: string): DataNode {
  const { header, rows } = splitHeaderRow(parseDelimited(text));
  const used = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  // A trailing separator on each line does not add a column.
  const width = header ? Math.max(header.cells.findLastIndex(Boolean) + 1, Math.min(used, header.cells.length)) : used;
  const names = uniqueColumnNames(header, width);
  const objects = rows.flatMap(({ n, cells }): Record<string, string>[] => {
    if (cells.slice(width).some(Boolean))
      throw new SourceError(`Line ${n} has ${count(cells.length, 'value')}, but the header names ${width}`);
    // Concatenated files repeat their header.
    if (cells.every((cell, i) => cell === header?.cells[i])) return [];
    return [Object.fromEntries(names.map((name, i) => [name, cells[i] ?? '']))];
  });
  return new DataNode(objects, names);
}
