import { hash } from '../../core/base/hash';
import type { Run } from '../../core/model/records';
import { type Cell, cellText } from '../../core/model/row';
import { readTraced, type Traced } from '../store/table';

export interface Keyed extends Traced {
  /** Absent when the row has none of the key's values. */
  key?: number;
}

export const START = '_start';

export const hashOf = (cells: Cell[]) => hash(JSON.stringify(cells.map(cellText)));

export const cellsOf = ({ row, start }: Traced, columns: string[], names: string[]): Cell[] =>
  names.map((name) => (name === START ? start : row[columns.indexOf(name)]) ?? null);

/** A run's rows, laid out in `columns`, each with its key. */
export async function* keyedRows({ id, table }: Run, columns: string[], key: string[]): AsyncGenerator<Keyed[]> {
  const places = columns.map((name) => table.columns.indexOf(name));
  const isAsIs = columns.length === table.columns.length && places.every((at, i) => at === i);
  for await (const some of readTraced(id))
    yield some.map((each) => {
      const cells = cellsOf(each, table.columns, key);
      const row = isAsIs ? each.row : places.map((at) => each.row[at] ?? null);
      return { ...each, row, key: cells.some((cell) => cell !== null) ? hashOf(cells) : undefined };
    });
}

const isOpen = ({ state, progress: { listed }, table }: Run) =>
  state !== 'finished' || table.holes === true || (!!listed && listed.all > listed.admitted);

export const hasHoles = (run: Run) =>
  isOpen(run) || !!(run.table.holes as number[] | undefined)?.length || !!run.table.unread;

/** Whether a row that the run lacks would lie behind a page that it did not read. */
export function hiddenIn(run: Run): (row: Traced) => boolean {
  const holes = new Set(Array.isArray(run.table.holes) ? run.table.holes : []);
  return isOpen(run) ? () => true : ({ via }) => via.some((mark) => holes.has(mark));
}

/**
 * What was last known as of the first of these runs. Where it could not read a row, an earlier run's stands in, so
 * that a change across a failed day is still seen, and a row that comes back is not new.
 */
export async function* knownRows([run, ...earlier]: Run[], columns: string[], key: string[]): AsyncGenerator<Keyed[]> {
  if (!run) return;
  if (!earlier.length || !hasHoles(run)) return yield* keyedRows(run, columns, key);
  const read = new Map<number | undefined, number>();
  const isRead = ({ key }: Keyed) => !!read.get(key) && !!read.set(key, (read.get(key) ?? 0) - 1);
  const unread = new Map<number | undefined, Keyed>();
  for await (const rows of keyedRows(run, columns, key)) {
    for (const each of rows)
      if (each.unread) unread.set(each.key, each);
      else read.set(each.key, (read.get(each.key) ?? 0) + 1);
    yield rows.filter((each) => !each.unread);
  }
  const isHidden = hiddenIn(run);
  for await (const rows of knownRows(earlier, columns, key))
    yield rows.filter(
      (each) => !isRead(each) && ((each.key !== undefined && unread.delete(each.key)) || isHidden(each)),
    );
  yield [...unread.values()];
}
