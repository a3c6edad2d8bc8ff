import type { Shunned } from '../address/wander';
import { planOf } from '../recipe/plan';
import type { Recipe } from '../recipe/schema';
import { Labels } from './labels';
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
  /** For each column that is a label's, the field that it comes from. */
  labels?: [column: string, field: string][];
  /** Rows that the recipe's filters left out. */
  filtered?: number;
  /** Rows that were left out as duplicates. */
  duplicates?: number;
  /** How many addresses were found and not followed, by the reason. */
  shunned?: Partial<Record<Shunned, number>>;
  /** It is an audit, in which an empty column is a result. */
  inspects?: boolean;
}

export function newSummary(recipe: Recipe, { columns, origins }: Labels = new Labels(recipe)): TableSummary {
  const { inspects } = planOf(recipe).start;
  return {
    columns,
    rows: 0,
    filled: columns.map(() => 0),
    unconverted: 0,
    paging: new Paging().notes,
    labels: origins,
    inspects,
  };
}

export function countRow(summary: TableSummary, row: Row, unconverted: number): void {
  summary.rows++;
  summary.unconverted += unconverted;
  summary.filled = summary.filled.map((n, i) => n + (row[i] === null ? 0 : 1));
}
