import type { PageValues } from '../../core/model/values';

/**
 * Returns where the rows that are `shown` begin among those that were `read`, or -1. Rows are told apart by their most
 * varied columns. Numbers may change with time, so one of those columns must agree whole and the others in their words.
 */
export function indexOfRows(shown: PageValues, read: PageValues[]): number {
  const wanted = shown.lists[0] ?? [];
  const found = read.flatMap(({ lists }) => lists[0] ?? []);
  const columnOf = (items: typeof wanted, i: number) => items.map(({ fields }) => JSON.stringify(fields[i] ?? null));
  const all = (wanted[0]?.fields ?? []).map((_, i) => ({ i, cells: columnOf(wanted, i) }));
  const unnumbered = all.filter(({ cells }) => !isNumbering(cells));
  const columns = unnumbered.length ? unnumbered : all;
  const variety = Math.max(...columns.map(({ cells }) => new Set(cells).size));
  const telling = columns.filter(({ cells }) => new Set(cells).size === variety);
  return found.findIndex((_, at) => {
    const items = found.slice(at, at + wanted.length);
    // The person may have loaded more rows than a fresh page has.
    if (at > 0 && items.length < wanted.length) return false;
    const agrees = ({ i, cells }: (typeof all)[number], view: (cell: string) => string) =>
      columnOf(items, i).every((cell, row) => view(cell) === view(cells[row] ?? ''));
    return telling.some((column) => agrees(column, String)) && telling.every((column) => agrees(column, wordsOf));
  });
}

const wordsOf = (cell: string) => cell.replace(/\P{L}+/gu, '');

/** True for a column that counts the rows, which is the same in any list. */
const isNumbering = (cells: string[]) => cells.every((cell, row) => cell.replace(/[".#]/g, '') === String(row + 1));
