import { META_COLUMNS, type Recipe } from '../recipe/schema';
import { columnsOf } from '../recipe/scopes';
import { Paging, type PagingNotes } from './paging';
import type { Row } from './row';

export interface TableSummary {
  columns: string[];
  rows: number;
  /** For each column, how many rows have a value. */
  filled: number[];
  /** Cells that kept their text because it is not of the column's type. */
  unconverted: number;
  paging: PagingNotes;
}

export function newSummary(recipe: Recipe): TableSummary {
  const columns = [...columnsOf(recipe), ...META_COLUMNS];
  return { columns, rows: 0, filled: columns.map(() => 0), unconverted: 0, paging: new Paging().notes };
}

export function countRow(summary: TableSummary, row: Row, unconverted: number): void {
  summary.rows++;
  summary.unconverted += unconverted;
  summary.filled = summary.filled.map((n, i) => n + (row[i] === null ? 0 : 1));
}
