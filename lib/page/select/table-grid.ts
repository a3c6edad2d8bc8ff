import { memoize } from '../dom/dom-cache';
import { gridOfRow } from './aria-grid';
import { type CellsByColumn, drawnCellsOf } from './grid-columns';
import { memoryOfGrid } from './grid-memory';
import { tableCellsOf } from './table-cells';

/** Returns the cells by column of a table's or a grid's row. A grid's include those that it has drawn earlier. */
export const gridCellsOf = memoize((row: Element): CellsByColumn => {
  const grid = gridOfRow(row);
  if (!grid) return tableCellsOf(row);
  return memoryOfGrid(grid)?.cellsOf(row, grid) ?? Array.from(drawnCellsOf(row, grid));
});
