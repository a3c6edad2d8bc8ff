import { hash } from '../extract/marks';
import { columnsOf } from '../recipe/scopes';
import { type Derivation, deriveRows } from './derive';
import { Labels } from './labels';
import type { Row } from './row';
import { countRow, newSummary, type TableSummary } from './summary';

/** The table that a person gets: the derived rows that pass the filters, with a column for each label. */
export async function deriveTable(
  derivation: Derivation,
  emit: (row: Row) => Promise<void> | void,
): Promise<TableSummary> {
  const { recipe } = derivation;
  const own = columnsOf(recipe);
  const needed = (recipe.filters ?? []).map(({ column }) => own.indexOf(column));
  // A row with an error might have passed.
  const passes = (row: Row) => row.at(-1) !== null || needed.every((at) => row[at] !== null);
  const seen = new Set<number>();
  const isRepeat = (row: Row) => {
    const cells = recipe.unique?.map((name) => row[own.indexOf(name)]);
    return !!cells?.some((cell) => cell !== null) && seen.size === seen.add(hash(JSON.stringify(cells))).size;
  };
  const labels = new Labels(recipe);
  // Rows are written as they come, so the columns must be known before the first.
  if (labels.exist) await deriveRows(derivation, (row) => void (passes(row) && labels.meet(row)));
  const summary = newSummary(recipe, labels);
  const notes = await deriveRows(derivation, (derived, unconverted) => {
    if (!passes(derived)) {
      summary.filtered = (summary.filtered ?? 0) + 1;
      return;
    }
    if (isRepeat(derived)) {
      summary.duplicates = (summary.duplicates ?? 0) + 1;
      return;
    }
    const row = labels.spread(derived);
    countRow(summary, row, unconverted);
    return emit(row);
  });
  return { ...summary, ...notes };
}
