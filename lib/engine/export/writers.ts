import type { ExportFormat } from '../../core/base/export-formats';
import type { Row } from '../../core/model/row';
import type { TableSummary } from '../../core/model/table-summary';
import { csvWriter } from './csv';
import { xlsxWriter } from './xlsx';

export type OutputChunk = string | Uint8Array<ArrayBuffer>;
export type TableShape = Pick<TableSummary, 'columns' | 'types' | 'longest'>;

/** Turns a table into a file a piece at a time, so that a large one is never in memory. */
export interface Writer {
  head(): OutputChunk;
  rows(rows: Row[]): OutputChunk;
  tail(): OutputChunk;
  /** What the person should know about the file, once it is written. */
  notes(): string[];
  /** True if Excel would show less of this file than of a workbook. */
  needsWorkbook?(): boolean;
}

export function writerFor(format: ExportFormat, shape: TableShape): Writer {
  if (format === 'json' || format === 'jsonl') return jsonWriter(shape.columns, format === 'jsonl');
  return format === 'xlsx' ? xlsxWriter(shape) : csvWriter(shape.columns, format);
}

function jsonWriter(columns: string[], asLines: boolean): Writer {
  const keys = columns.map((name) => JSON.stringify(name));
  // The object is written as text, because a real one would put a column named "2024" first.
  const object = (row: Row) => `{${keys.map((key, i) => `${key}:${JSON.stringify(row[i] ?? null)}`).join()}}`;
  let written = 0;
  return {
    head: () => (asLines ? '' : '['),
    rows: (rows) =>
      rows.map((row) => (asLines ? `${object(row)}\n` : `${written++ ? ',' : ''}\n  ${object(row)}`)).join(''),
    tail: () => (asLines ? '' : `${written ? '\n' : ''}]\n`),
    notes: () => [],
  };
}

/** A table, or a view of one. */
export interface RowStream extends TableShape {
  pieces: AsyncIterable<Row[]> | Row[][];
}
