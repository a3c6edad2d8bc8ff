import { maxBy, sample, shareOf } from '../../../core/base/collections';
import { memoize } from '../../dom/dom-cache';
import { cellTextOf } from '../../dom/footnotes';
import { isHiddenByMarkup } from '../../dom/hidden';
import { textOf } from '../../dom/text';
import { selfAndAncestors } from '../../dom/traversal';
import { dataRowsOfGrid, gridOfRow, gridsIn } from '../../select/aria-grid';
import { drawnColumnsOf } from '../../select/grid-columns';
import { memoryOfGrid } from '../../select/grid-memory';
import { keepRecords } from '../../select/keep-records';
import { matchesCss } from '../../select/select';
import { gridCellsOf } from '../../select/table-grid';
import { columnCountOf, columnNamesForRow, headerRowOf, headerRowsOf } from '../../select/table-header';
import { isPagerRow } from '../../values/pager';
import { multiRowRecordsOf } from './multi-row-records';

const MAX_SAMPLED_ROWS = 60;
/** A cell with more lines than this is a card, whose parts are columns of their own. */
const MAX_PLAIN_LINES = 1;

/** Returns a table's data rows, without header, footer, pager and full-width rows. A layout table has none. */
export const dataRowsOf = memoize((table: HTMLTableElement): Element[] => {
  const holdsTable = [...table.rows].some((row) => row.querySelector('table') && !isPagerRow(row));
  if (holdsTable || table.matches('[role=presentation]') || selfAndAncestors(table).some(isHiddenByMarkup)) return [];
  if (table.rows[0] && gridOfRow(table.rows[0])) return [];
  const headers = headerRowsOf(table);

  const { records } = multiRowRecordsOf(table) ?? {};
  const firsts = records?.map(([first]) => first as Element);
  const lines = (firsts ?? [...table.rows]).filter(
    (row) =>
      !headers.includes(row) &&
      !isPagerRow(row) &&
      new Set(gridCellsOf(row)).size > 1 &&
      row.querySelector(':scope > td') &&
      (textOf(row) || row.querySelector('img')),
  );
  const rows = keepRecords(lines);
  const [width = 0, sameWidth = []] = maxBy(Map.groupBy(rows, columnCountOf), ([, each]) => each.length) ?? [];
  const isHeaded = headers.some((row) => columnCountOf(row) >= width);
  // Two columns without a header are labels and values, and not a list.
  return sameWidth.length > 0.6 * rows.length && (isHeaded ? rows.length > 1 : width > 2 && rows.length > 2)
    ? rows
    : [];
});

export function dataTablesIn(document: Document): Element[][] {
  const tables = Array.from(document.querySelectorAll('table'), dataRowsOf);
  return [...tables.filter(({ length }) => length), ...dataGridsIn(document)];
}

/** Returns the data rows of each grid that is shown. A calendar is a grid too, but holds only the numbers of days. */
export function dataGridsIn(document: Document): Element[][] {
  const isShown = (grid: Element) => !selfAndAncestors(grid).some(isHiddenByMarkup) && !matchesCss(grid, ':hidden');
  const holdsData = (row: Element) => gridCellsOf(row).some((cell) => cell && !/^\d{0,2}$/.test(textOf(cell)));
  return gridsIn(document)
    .filter(isShown)
    .map(dataRowsOfGrid)
    .filter((rows) => rows.some(holdsData));
}

/** Returns all the data rows of a table, if these items make up most of them. */
export function dataRowsAround(items: Element[]): Element[] | undefined {
  const grid = items[0] && gridOfRow(items[0]);
  if (grid) return items.length * 2 > dataRowsOfGrid(grid).length ? dataRowsOfGrid(grid) : undefined;
  const table = items[0]?.localName === 'tr' && items[0].closest('table');
  const rows = table ? dataRowsOf(table) : [];
  return items.length * 2 > rows.length && new Set(items).isSubsetOf(new Set((table || undefined)?.rows)) && rows.length
    ? rows
    : undefined;
}

/**
 * True if each cell can be read as one value. A table with classes but no header is not plain, because the classes give
 * better column names.
 */
export function isPlainTable(rows: Element[]): boolean {
  const grid = gridOfRow(rows[0] as Element);
  // Such a grid may not draw all its cells, so only its headers tell which columns there are.
  if (grid && (drawnColumnsOf(grid).isNumbered || memoryOfGrid(grid))) return true;
  const table = rows[0]?.closest('table');
  if (!grid && table && multiRowRecordsOf(table)?.isStacked) return true;
  const some = sample(rows, MAX_SAMPLED_ROWS);
  if (!headerRowOf(rows[0] as Element) && some.some((row) => row.querySelector('[class]'))) return false;
  const isRich = (cell?: Element) =>
    !!cell && textOf(cell).split('\n').length > MAX_PLAIN_LINES && !!cell.querySelector('[class]:not(sup, sup *)');
  return gridCellsOf(rows[0] as Element).every((_, i) => shareOf(some, (row) => isRich(gridCellsOf(row)[i])) < 0.5);
}

/** Returns a name for a table: its caption, the heading above it, or its column names. */
export function tableCaption([row]: Element[]): string {
  const table = (row && (gridOfRow(row) ?? row.closest('table'))) as Element;
  const before = selfAndAncestors(table)
    .slice(0, 3)
    .flatMap((box) => [box.previousElementSibling, box.previousElementSibling?.previousElementSibling]);
  const caption =
    table.querySelector(':scope > caption') ??
    before.find((each) => each?.matches('h2, h3, h4, :has(> h2:first-child, > h3:first-child)'));
  return (
    (caption && cellTextOf(caption.querySelector('h2, h3') ?? caption)) ||
    columnNamesForRow(row as Element)
      .filter(Boolean)
      .join(', ') ||
    'table'
  );
}
