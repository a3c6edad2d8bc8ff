import type { Shunned } from '../address/wander';
import { META_COLUMNS } from '../recipe/field';
import { planOf } from '../recipe/plan';
import type { Recipe, Rules } from '../recipe/schema';
import { shorten } from '../words';
import type { Holes } from './coverage';
import { Labels } from './labels';
import { columnNamed } from './layout';
import { Paging, type PagingNotes } from './paging';
import { cellText, type Row } from './row';

const EXAMPLES_KEPT = 3;
/** What the database adds to a cell's text, about. */
const BYTES_A_CELL = 3;

/** Cells of one column that have something in common. */
export interface Cells {
  column: string;
  count: number;
  examples: string[];
}

export interface TableSummary {
  columns: string[];
  types: Rules['type'][];
  rows: number;
  /** For each column, how many rows have a value, and the length of its longest. */
  filled: number[];
  longest: number[];
  bytes: number;
  /** Cells that kept their text because it is not of the column's type. */
  kept: Cells[];
  /** Cells on which a regular expression took too long. */
  slow: Cells[];
  /** Required cells that are empty. The examples are their pages. */
  lacking: Cells[];
  /** Cells with the mark that stands for an unreadable letter. */
  garbled?: number;
  paging: PagingNotes;
  /** For each column that is a label's, the field that it comes from. */
  labels: [column: string, field: string][];
  /** Rows that the recipe's filters left out, and duplicates. */
  filtered: number;
  duplicates: number;
  /** Rows that lack a page, and where rows may be missing. */
  unread?: number;
  holes?: Holes;
  /** For each page type with a list, how many pages and items were read. */
  census?: { type: string; pages: number; items: number }[];
  /** Columns that are meant to be empty. */
  blanks?: string[];
  /** Files that the rows name and the run has not asked for. */
  unsaved?: number;
  /** The other sites to which a column's cleaning steps lead its addresses. */
  strayed?: [column: string, site: string][];
  /** How many addresses were found and not followed, by the reason. */
  shunned?: Partial<Record<Shunned, number>>;
  /** Opened pages whose list has a Next that the recipe does not know. */
  cutShort?: { pages: number; example: string };
  /** It is an audit, in which an empty column is a result. */
  inspects: boolean;
}

export function newSummary(recipe: Recipe, labels = new Labels(recipe)): TableSummary {
  const columns = [...labels.columns, ...META_COLUMNS];
  return {
    columns,
    types: columns.map((name) => (name === '_scraped_at' ? 'date' : (columnNamed(recipe, name).rules.type ?? 'text'))),
    rows: 0,
    filled: columns.map(() => 0),
    longest: columns.map(() => 0),
    bytes: 0,
    kept: [],
    slow: [],
    lacking: [],
    strayed: [],
    paging: new Paging().notes,
    labels: labels.origins,
    blanks: recipe.derived?.filter(({ from }) => from === '_blank').map(({ name }) => name),
    filtered: 0,
    duplicates: 0,
    inspects: planOf(recipe).start.inspects,
  };
}

export function countRow(summary: TableSummary, row: Row): void {
  const { filled, longest } = summary;
  summary.rows++;
  for (const [i, cell] of row.entries()) {
    if (cell === null) continue;
    const text = cellText(cell);
    const { length } = text;
    if (text.includes('\uFFFD')) summary.garbled = (summary.garbled ?? 0) + 1;
    filled[i] = (filled[i] ?? 0) + 1;
    longest[i] = Math.max(longest[i] ?? 0, length);
    summary.bytes += length + BYTES_A_CELL;
  }
}

export function countCell(all: Cells[], column: string, example: string): void {
  if (!all.some((each) => each.column === column)) all.push({ column, count: 0, examples: [] });
  const cells = all.find((each) => each.column === column) as Cells;
  cells.count++;
  const short = cells.examples.length < EXAMPLES_KEPT && shorten(example, 300);
  if (short && !cells.examples.includes(short)) cells.examples.push(short);
}
