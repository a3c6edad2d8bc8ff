import { memoize, withDomCache } from '../dom/dom-cache';
import { childrenOf, selfAndAncestors } from '../dom/traversal';
import type { CompiledSelector } from './select';
import { gridCellsOf } from './table-grid';
import { columnNamesForRow } from './table-header';

const collapseSpaces = (text: string | null) => (text ?? '').replace(/\s+/g, ' ').trim();

/** Compiles the argument of `:column()` to a function that finds a row's cell. */
export function compileColumnPseudo(
  argument: string,
  compile: (css: string) => CompiledSelector,
): (row: Element) => Element | undefined {
  const [, header, headerRow] = /^"(.*?)" in "(.+)"$/s.exec(argument) ?? [];
  if (headerRow) return underHeaderRow(collapseSpaces(header ?? ''), compile(headerRow));
  if (/^[1-9]\d*$/.test(argument)) return (row) => withDomCache(() => gridCellsOf(row)[Number(argument) - 1]);
  if (!/^(".+"|'.+')$/s.test(argument)) throw new RangeError(':column takes a number from 1 or a header in quotes');
  const name = argument.slice(1, -1).replace(/\\(.)/g, '$1');
  return (row) => withDomCache(() => gridCellsOf(row)[columnNamesForRow(row).indexOf(name)]);
}

/** Finds cells under an explicit header row. Spans are ignored, and the last of two equal headers wins. */
function underHeaderRow(header: string, headerRowsIn: CompiledSelector) {
  const columnIndexIn = memoize((table: Element): number | undefined => {
    const rows = headerRowsIn(table) as Element[];
    const cells = rows.flatMap((row) => (row.matches('th, td') ? row : childrenOf(row)));
    return rows.length ? cells.findLastIndex((cell) => collapseSpaces(cell.textContent) === header) : undefined;
  });
  return (row: Element) => {
    for (const ancestor of selfAndAncestors(row).slice(1)) {
      const index = columnIndexIn(ancestor);
      if (index !== undefined) return row.children[index];
      // A table without a header must not borrow its neighbour's.
      if (ancestor.localName === 'table' && ancestor.parentElement?.querySelectorAll('table').length !== 1) return;
    }
  };
}
