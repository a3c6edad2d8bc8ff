import type { Run } from '../../core/model/records';
import { cellText, type Row } from '../../core/model/row';
import type { Recipe } from '../../core/recipe/schema';
import { proposeKey, valueColumns } from './key';
import { behindUnreadPageTest, hashCells, type KeyedRow, keyedRows, knownRows } from './known-rows';

export interface RowChange {
  kind: 'added' | 'removed' | 'changed' | 'unread';
  /** For a row that has gone or could not be read, its last values. */
  row: Row;
  start?: string;
  /** For a changed row, what it was, and the places of the columns that differ. */
  was?: Row;
  changedColumns?: number[];
}

export interface Comparison {
  run: Run;
  /** The run that it is set against, then those before that. None for a first run. */
  earlier: Run[];
  key: string[];
  watched: string[];
}

/** `recipe` says which columns count. One that has another type in the two runs would differ in every row. */
export async function createComparison(run: Run, earlier: Run[], recipe: Recipe): Promise<Comparison> {
  const [base = run] = earlier;
  const typeIn = ({ table }: Run, name: string) => table.types[table.columns.indexOf(name)];
  const isShared = (name: string) =>
    name === '_start' || (typeIn(run, name) && typeIn(run, name) === typeIn(base, name));
  const key = recipe.key?.length && recipe.key.every(isShared) ? recipe.key : await proposeKey(run, recipe, earlier[0]);
  const watched = (recipe.compare ?? valueColumns(run, recipe)).filter((name) => isShared(name) && !key.includes(name));
  return {
    run,
    key,
    watched,
    earlier: earlier.filter((each) =>
      [...key, ...watched].every((name) => name === '_start' || typeIn(each, name) === typeIn(run, name)),
    ),
  };
}

/** The run's new and changed rows in its order, then those that it lacks. Only hashes and changed rows are held. */
export async function* changesIn({ run, earlier, key, watched }: Comparison): AsyncGenerator<RowChange[]> {
  const { columns } = run.table;
  const places = watched.map((name) => columns.indexOf(name));
  const [before, now] = [() => knownRows(earlier, columns, key), () => keyedRows(run, columns, key)];
  const marksOf = async (pieces: AsyncIterable<KeyedRow[]>) => {
    const marks: Mark[] = [];
    for await (const rows of pieces)
      for (const { key, row, unread } of rows)
        marks.push({
          key,
          unread,
          page: hashCells([row.at(-3) ?? null]),
          values: hashCells(places.map((at) => row[at] ?? null)),
        });
    return marks;
  };
  const [olds, news] = [await marksOf(before()), await marksOf(now())];
  pair(olds, news);

  const isChanged = ({ twin, unread, values }: Mark) => !!twin && !unread && !twin.unread && twin.values !== values;
  const last = new Map<Mark, KeyedRow>();
  const isHidden = behindUnreadPageTest(run);
  const hiding = new Set<number>();
  let n = 0;
  for await (const rows of before())
    for (const each of rows) {
      const mark = olds[n++] as Mark;
      if (isChanged(mark) || mark.twin?.unread) last.set(mark, each);
      if (!mark.twin && isHidden(each)) for (const way of each.via) hiding.add(way);
    }
  n = 0;
  for await (const rows of now())
    yield rows.flatMap(({ row, start, via }): RowChange[] => {
      const mark = news[n++] as Mark;
      const was = mark.twin && last.get(mark.twin)?.row;
      if (mark.unread && was) return [{ kind: 'unread', start, row: [...was.slice(0, -3), ...row.slice(-3)] }];
      // The row of a failed page stands for the known rows behind it, which come last.
      if (!mark.twin && mark.unread && !hasOwnValue(mark, row) && via.some((way) => hiding.has(way))) return [];
      if (!mark.twin) return [{ kind: mark.unread && !hasOwnValue(mark, row) ? 'unread' : 'added', row, start }];
      if (!was) return [];
      return [
        {
          kind: 'changed',
          row,
          start,
          was,
          changedColumns: places.filter((at) => cellText(row[at]) !== cellText(was[at])),
        },
      ];
    });
  n = 0;
  for await (const rows of before())
    yield rows.flatMap((each): RowChange[] => {
      const mark = olds[n++] as Mark;
      if (mark.twin || (mark.unread && !hasOwnValue(mark, each.row))) return [];
      return [{ kind: isHidden(each) ? 'unread' : 'removed', row: each.row, start: each.start }];
    });

  function hasOwnValue(mark: Mark, row: Row): boolean {
    return mark.key !== undefined && key.every((name) => !name.startsWith('_') && row[columns.indexOf(name)] !== null);
  }
}

interface Mark {
  key?: number;
  values: number;
  page: number;
  unread: boolean;
  /** The same row in the other run. */
  twin?: Mark;
}

/** Rows that share a key are paired with their equals first, and then in order. One that lacks a page may lack its key with it, and goes by that page. */
function pair(olds: Mark[], news: Mark[]): void {
  const exact = ({ key = 0, values, unread }: Mark) => (unread ? undefined : (key % 2 ** 52) + (values % 2 ** 52));
  const pagesOf = (marks: Mark[]) => new Set(marks.flatMap(({ unread, page }) => (unread ? page : [])));
  const failed = pagesOf(olds).union(pagesOf(news));
  const [before, now] = [olds, news].map((marks) =>
    Map.groupBy(
      marks.filter(({ page }) => failed.has(page)),
      ({ page }) => page,
    ),
  );
  // The one row of a failed list page is none of that page's items.
  const isLost = (page: number) => {
    const [was = [], is = []] = [before?.get(page), now?.get(page)];
    return was.length === is.length && [was, is].some((marks) => marks.every(({ unread }) => unread));
  };
  const lost = new Set(failed.values().filter(isLost));
  const byPage = ({ page }: Mark) => (lost.has(page) ? page : undefined);
  for (const idOf of [exact, ({ key }: Mark) => key, byPage]) {
    const waiting = Map.groupBy(olds.filter(({ twin }) => !twin).reverse(), idOf);
    waiting.delete(undefined);
    for (const mark of news) {
      const twin = mark.twin ? undefined : waiting.get(idOf(mark))?.pop();
      if (twin) [mark.twin, twin.twin] = [twin, mark];
    }
  }
}
