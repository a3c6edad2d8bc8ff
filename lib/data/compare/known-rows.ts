import { isOneOf } from '../../core/base/collections';
import { hash } from '../../core/base/hash';
import { listGapsOf } from '../../core/model/gaps';
import type { Run } from '../../core/model/records';
import { type Cell, cellText } from '../../core/model/row';
import { readTracedRows, type TracedRow } from '../store/rows';

export interface KeyedRow extends TracedRow {
  /** It is absent when the row has none of the key's values. */
  key?: number;
}

export const START_COLUMN = '_start';

export const hashCells = (cells: Cell[]) => hash(JSON.stringify(cells.map(cellText)));

export const cellsNamed = ({ row, start }: TracedRow, columns: string[], names: string[]): Cell[] =>
  names.map((name) => (name === START_COLUMN ? start : row[columns.indexOf(name)]) ?? null);

/** Yields a run's rows, rearranged to `columns`, each with its key. */
export async function* keyedRows({ id, table }: Run, columns: string[], key: string[]): AsyncGenerator<KeyedRow[]> {
  const places = columns.map((name) => table.columns.indexOf(name));
  const isAsIs = columns.length === table.columns.length && places.every((at, i) => at === i);
  for await (const some of readTracedRows(id))
    yield some.map((each) => {
      const cells = cellsNamed(each, table.columns, key);
      const row = isAsIs ? each.row : places.map((at) => each.row[at] ?? null);
      return { ...each, row, key: cells.some((cell) => cell !== null) ? hashCells(cells) : undefined };
    });
}

/** Some sites always state a few more items than they show, and removed rows must still be noticed there. */
const MIN_SHARE_OF_TOTAL = 0.9;

/** True if the recipe pages through a list and did not get all of it. One that reads a single page is compared as that. */
function hasShortList(run: Run): boolean {
  const isPaged = Object.keys(run.table.paging.endings).some((ending) => !isOneOf(ending, 'only-page', 'late-start'));
  return (
    isPaged && listGapsOf(run).gaps.some((gap) => gap.kind !== 'count' || gap.found < gap.stated * MIN_SHARE_OF_TOTAL)
  );
}

function mayLackAnyRow(run: Run): boolean {
  const { listed } = run.progress;
  const lacksStarts = run.table.holes === true || (!!listed && listed.all > listed.admitted);
  return run.state !== 'finished' || lacksStarts || hasShortList(run);
}

export const mayLackRows = (run: Run) =>
  mayLackAnyRow(run) || !!(run.table.holes as number[] | undefined)?.length || !!run.table.unread;

/** Returns a test of whether a row that the run lacks would lie behind a page that it did not read. */
export function behindUnreadPageTest(run: Run): (row: TracedRow) => boolean {
  const holes = new Set(Array.isArray(run.table.holes) ? run.table.holes : []);
  return mayLackAnyRow(run) ? () => true : ({ via }) => via.some((hashes) => holes.has(hashes));
}

/**
 * Yields the rows as last known at the first of these runs. A row that it could not read comes from an earlier run, so
 * that a change across a failed day is still seen, and a row that comes back is not new.
 */
export async function* knownRows(
  [run, ...earlier]: Run[],
  columns: string[],
  key: string[],
): AsyncGenerator<KeyedRow[]> {
  if (!run) return;
  if (!earlier.length || !mayLackRows(run)) return yield* keyedRows(run, columns, key);
  const read = new Map<number | undefined, number>();
  const isRead = ({ key }: KeyedRow) => !!read.get(key) && !!read.set(key, (read.get(key) ?? 0) - 1);
  const unread = new Map<number | undefined, KeyedRow>();
  for await (const rows of keyedRows(run, columns, key)) {
    for (const each of rows)
      if (each.unread) unread.set(each.key, each);
      else read.set(each.key, (read.get(each.key) ?? 0) + 1);
    yield rows.filter((each) => !each.unread);
  }
  const isHidden = behindUnreadPageTest(run);
  for await (const rows of knownRows(earlier, columns, key))
    yield rows.filter(
      (each) => !isRead(each) && ((each.key !== undefined && unread.delete(each.key)) || isHidden(each)),
    );
  yield [...unread.values()];
}
