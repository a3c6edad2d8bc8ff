import { textOf, tidy } from '../extract/text';
import { placesIn } from '../select/grid';
import { kindOf } from '../select/kinds';
import { remembered } from '../select/memory';
import { nameWords } from '../select/name-words';
import { childrenOf, shareOf } from '../select/tree';

const ROWS_SEARCHED = 4;
const HEADER_NAMES = /head|label|\bcols?\b/;

/** The row that names the columns of a table's row. Old sites make it of plain cells. */
export function headerRowOf(row: Element): Element | undefined {
  const table = row.localName === 'tr' && row.closest('table');
  if (!table || row.childElementCount < 2) return;
  return headersOf(table).findLast((each) => each !== row && widthOf(each) === widthOf(row));
}

export const widthOf = (row: Element) => placesIn(row).length;

const headersOf = remembered((table: HTMLTableElement): Element[] => {
  const rows = Array.from({ length: ROWS_SEARCHED }, (_, i) => table.rows[i] ?? []).flat();
  const last = table.rows[table.rows.length - 1] as Element;
  const isSetApart = (row: Element) =>
    [row, ...childrenOf(row)].some((each) => HEADER_NAMES.test(nameWords(each))) ||
    shareOf(
      childrenOf(row).filter(textOf),
      (cell) => cell.querySelector('b, strong')?.textContent?.trim() === textOf(cell),
    ) === 1;
  const namesColumns = (row: Element) => {
    const texts = childrenOf(row).map(textOf).filter(Boolean);
    return texts.length > 1 && texts.every((text) => text.length < 40 && kindOf(text) === 'words');
  };
  return rows.filter(
    (row) =>
      row.childElementCount > 1 &&
      (row.parentElement?.localName === 'thead' ||
        !row.querySelector(':scope > td:not(:empty)') ||
        (namesColumns(row) && isSetApart(row) && !isSetApart(last))),
  );
});

/** The heading of the table column that an element lies in. */
export function headerOf(element: Element): string | undefined {
  const cell = element.closest('td, th');
  const row = cell?.parentElement;
  const head = row && headerRowOf(row);
  if (!cell || !head) return;
  // Under two rows of headers, "Votes" and "Men" make one name.
  const above = headersOf(row.closest('table') as HTMLTableElement).filter((each) => widthOf(each) === widthOf(head));
  const cells = new Set(above.flatMap((each) => placesIn(each)[placesIn(row).indexOf(cell)] ?? []));
  return tidy([...new Set(Array.from(cells, textOf))].join(' ').replace(/\[\w{1,3}\]|[▲▼↑↓⇅]/g, '')) || undefined;
}
