import { best, sample, shareOf } from '../../../core/base/collections';
import { cellOf } from '../../dom/footnotes';
import { remembered } from '../../dom/memory';
import { isUnread, textOf } from '../../dom/text';
import { lineage } from '../../dom/tree';
import { placesIn } from '../../select/grid';
import { columnNames, headerRowOf, headersOf, widthOf } from '../../select/table-header';

const ROWS_READ = 60;
/** A cell with more lines than this is a card, whose parts are columns of their own. */
const PLAIN_LINES = 1;

/** The rows of a table of data: without headers, sums and lines across it. None for a table that lays out a page. */
export const dataRowsOf = remembered((table: HTMLTableElement): Element[] => {
  if (table.matches('[role=presentation], :has(table)') || lineage(table).some(isUnread)) return [];
  const headers = headersOf(table);
  const said = new Set(headers.map(textOf));
  const rows = [...table.rows].filter(
    (row) =>
      !/^t(head|foot)$/.test(row.parentElement?.localName ?? '') &&
      !headers.includes(row) &&
      new Set(placesIn(row)).size > 1 &&
      (row.querySelector(':scope > td') ? !said.has(textOf(row)) : false) &&
      (textOf(row) || row.querySelector('img')),
  );
  const [width = 0, alike = []] = best(Map.groupBy(rows, widthOf), ([, each]) => each.length) ?? [];
  const isHeaded = headers.some((row) => widthOf(row) >= width);
  // Two columns without a header are labels and their values.
  return alike.length > 0.6 * rows.length && (isHeaded ? rows.length > 1 : width > 2 && rows.length > 2) ? rows : [];
});

export function dataTablesIn(document: Document): Element[][] {
  return Array.from(document.querySelectorAll('table'), dataRowsOf).filter(({ length }) => length);
}

/** The rows of the table that these items are most of. */
export function tableAround(items: Element[]): Element[] | undefined {
  const table = items[0]?.localName === 'tr' && items[0].closest('table');
  const rows = table ? dataRowsOf(table) : [];
  return items.length * 2 > rows.length && new Set(items).isSubsetOf(new Set((table || undefined)?.rows)) && rows.length
    ? rows
    : undefined;
}

/** Each cell is one value. Without a header, the classes in its cells would name the columns better. */
export function isPlainTable(rows: Element[]): boolean {
  const some = sample(rows, ROWS_READ);
  if (!headerRowOf(rows[0] as Element) && some.some((row) => row.querySelector('[class]'))) return false;
  const isRich = (cell?: Element) =>
    !!cell && textOf(cell).split('\n').length > PLAIN_LINES && !!cell.querySelector('[class]:not(sup, sup *)');
  return placesIn(rows[0] as Element).every((_, i) => shareOf(some, (row) => isRich(placesIn(row)[i])) < 0.5);
}

/** What a table is called: its caption, or the heading above it. */
export function captionOfTable([row]: Element[]): string {
  const table = row?.closest('table') as HTMLTableElement;
  const before = lineage(table)
    .slice(0, 3)
    .flatMap((box) => [box.previousElementSibling, box.previousElementSibling?.previousElementSibling]);
  const caption =
    table.caption ?? before.find((each) => each?.matches('h2, h3, h4, :has(> h2:first-child, > h3:first-child)'));
  return (
    (caption && cellOf(caption.querySelector('h2, h3') ?? caption)) ||
    columnNames(table).filter(Boolean).join(', ') ||
    'table'
  );
}
