import type { Sort, Tally } from '../../core/model/change-counts';
import { cellText } from '../../core/model/row';
import type { Rows } from '../../engine/export/writers';
import { db } from '../store/database';
import { loadRun } from '../store/runs';
import { earlierRuns, type Since } from './baseline';
import { type Change, type Comparison, changesIn, comparisonOf } from './compare';
import { sortOf } from './tally';

/** Of each sort. An export has them all. */
export const MOST_SHOWN = 300;

/** Sets a run against an earlier one, by the recipe's present key. */
export async function comparisonFor(id: number, since?: Since): Promise<Comparison> {
  const { run, recipe } = await loadRun(id);
  const { key, compare } = (await db.recipes.get(run.recipeId))?.recipe ?? recipe;
  return comparisonOf(run, await earlierRuns(run, since), { ...recipe, key, compare });
}

export async function summarise(comparison: Comparison, signal?: AbortSignal) {
  const tally: Tally = {};
  const shown: (Change & { sort: Sort })[] = [];
  for await (const some of changesIn(comparison)) {
    signal?.throwIfAborted();
    for (const change of some) {
      const sort = sortOf(change, comparison.run.table.columns);
      tally[sort] = (tally[sort] ?? 0) + 1;
      if (tally[sort] <= MOST_SHOWN) shown.push({ ...change, sort });
    }
  }
  return { tally, shown, key: comparison.key, watched: comparison.watched };
}

/** The added, removed and changed rows as a table. `_was` has a line for each value that changed. */
export function changeRows(comparison: Comparison): Rows {
  const { columns, types, longest } = comparison.run.table;
  async function* pieces() {
    for await (const some of changesIn(comparison))
      yield some.flatMap(({ kind, row, was, differ }) => {
        const old = differ?.map((at) => `${columns[at]}: ${cellText(was?.[at])}`).join('\n') ?? null;
        return kind === 'unread' ? [] : [[...row, kind, old]];
      });
  }
  return {
    columns: [...columns, '_change', '_was'],
    types: [...types, 'text', 'text'],
    longest: [...longest, 7, longest.reduce((a, b) => a + b, 0)],
    pieces: pieces(),
  };
}
