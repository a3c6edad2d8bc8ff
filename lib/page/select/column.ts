import { remembered } from '../dom/memory';
import { childrenOf, lineage } from '../dom/tree';
import { placesIn } from './grid';
import type { Query } from './select';
import { namesAbove } from './table-header';

const words = (text: string | null) => (text ?? '').replace(/\s+/g, ' ').trim();

/** From the argument of `:column()`, the way from a table's row to one of its cells. */
export function cellFinder(argument: string, compile: (css: string) => Query): (row: Element) => Element | undefined {
  const [, header, headerRow] = /^"(.*?)" in "(.+)"$/s.exec(argument) ?? [];
  if (headerRow) return underHeaderRow(words(header ?? ''), compile(headerRow));
  if (/^[1-9]\d*$/.test(argument)) return (row) => placesIn(row)[Number(argument) - 1];
  if (!/^(".+"|'.+')$/s.test(argument)) throw new RangeError(':column takes a number from 1 or a header in quotes');
  const name = argument.slice(1, -1).replace(/\\(.)/g, '$1');
  return (row) => placesIn(row)[namesAbove(row).indexOf(name)];
}

/** Cells are counted as they are written, whatever they span. Of two equal headers the last counts. */
function underHeaderRow(header: string, headerRowsIn: Query) {
  const placeIn = remembered((table: Element): number | undefined => {
    const rows = headerRowsIn(table) as Element[];
    const cells = rows.flatMap((row) => (row.matches('th, td') ? row : childrenOf(row)));
    return rows.length ? cells.findLastIndex((cell) => words(cell.textContent) === header) : undefined;
  });
  return (row: Element) => {
    for (const holder of lineage(row).slice(1)) {
      const place = placeIn(holder);
      if (place !== undefined) return row.children[place];
      // A table without a header must not borrow its neighbour's.
      if (holder.localName === 'table' && holder.parentElement?.querySelectorAll('table').length !== 1) return;
    }
  };
}
