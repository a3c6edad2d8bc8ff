import { META_COLUMNS, type Recipe } from '../recipe/schema';
import { columnsOf } from '../recipe/scopes';
import type { Row } from './row';

const ERRORS_KEPT = 20;

export interface TableSummary {
  columns: string[];
  rows: number;
  /** For each column, how many rows have a value. */
  filled: number[];
  /** Cells that kept their text because it is not of the column's type. */
  unconverted: number;
  /** Pages that were read and gave no row. */
  emptyPages: number;
  /** The first few different `_error` texts. */
  errors: string[];
}

export function newSummary(recipe: Recipe): TableSummary {
  const columns = [...columnsOf(recipe), ...META_COLUMNS];
  return { columns, rows: 0, filled: columns.map(() => 0), unconverted: 0, emptyPages: 0, errors: [] };
}

export function countRow(summary: TableSummary, row: Row, unconverted: number): void {
  summary.rows++;
  summary.unconverted += unconverted;
  summary.filled = summary.filled.map((n, i) => n + (row[i] === null ? 0 : 1));
  const error = row.at(-1);
  if (typeof error === 'string' && summary.errors.length < ERRORS_KEPT && !summary.errors.includes(error)) {
    summary.errors.push(error);
  }
}
