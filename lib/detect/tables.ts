import { cellOf } from '../extract/footnotes';
import { hasAddress } from '../extract/image';
import { isStruckOut } from '../extract/struck';
import { isUnread, textOf } from '../extract/text';
import type { Field } from '../recipe/schema';
import { cssString } from '../select/css';
import { placesIn } from '../select/grid';
import { remembered } from '../select/memory';
import { selectElements } from '../select/select';
import { columnNames, headerRowOf, headersOf, widthOf } from '../select/table-header';
import { best, childrenOf, lineage, sample, shareOf } from '../select/tree';
import { listSelector } from '../select/write/list-selector';
import { shorten, unusedName } from '../words';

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

/** It also leaves out the headers and lines across that only a later page has. */
export function rowsSelector(rows: Element[]): string {
  const table = rows[0]?.closest('table') as HTMLTableElement;
  const plainHeaders = headersOf(table).filter((row) => row.matches('tbody > :has(> td:not(:empty))')).length;
  const after = plainHeaders ? `:nth-child(n+${(rows[0] as HTMLTableRowElement).sectionRowIndex + 1})` : '';
  const selector = `${listSelector([table])} > tbody > tr${after}:has(> td):not(:has(> [colspan]:only-child))`;
  const found = selectElements(table.ownerDocument, selector).filter((row) => textOf(row) || row.querySelector('img'));
  return found.length === rows.length && found.every((row, i) => row === rows[i]) ? selector : listSelector(rows);
}

/** A field for each of a table's columns, in its order. */
export function columnsOfTable(rows: Element[]): Field[] {
  const table = rows[0]?.closest('table') as HTMLTableElement;
  const names = columnNames(table);
  const some = sample(rows, ROWS_READ);
  const width = Math.max(...some.map(widthOf));
  const taken = new Set<string>();
  const byName = headersOf(table).every((row) => row.querySelector(':scope > th'));
  return Array.from({ length: width }, (_, i): Field[] => {
    const cells = some.flatMap((row) => placesIn(row)[i] ?? []);
    const isSpanned =
      i > 0 && names[i] === names[i - 1] && some.every((row) => placesIn(row)[i] === placesIn(row)[i - 1]);
    const read = readFor(cells, !!names[i]);
    if (isSpanned || !read) return [];
    const name = names[i] || (read === 'cell' || read === 'price' ? `column ${i + 1}` : read);
    // By its name it is found where another page has other columns. A date in the name would not last.
    const lasts = byName && names[i] && names.indexOf(name) === names.lastIndexOf(name) && !/\d\D+\d/.test(name);
    const own = unusedName(shorten(name, 80), taken);
    taken.add(own);
    return [{ name: own, selector: `:column(${lasts ? cssString(name) : i + 1})`, read }];
  }).flat();
}

function readFor(cells: Element[], isNamed: boolean): string | undefined {
  if (cells.every(isUnread)) return;
  const holds = (css: string) => cells.some((cell) => cell.querySelector(css));
  if (cells.some((cell) => childrenOf(cell).some((part) => /\p{Sc}/u.test(textOf(part)) && isStruckOut(part))))
    return 'price';
  if (cells.some(cellOf)) return 'cell';
  if (holds('img') && cells.some(hasAddress)) return 'image';
  return holds('a[href]') ? 'link' : isNamed && !holds('input, button') ? 'cell' : undefined;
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
