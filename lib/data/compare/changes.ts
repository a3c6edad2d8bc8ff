import type { ChangeCounts, ChangeLabel } from '../../core/model/records';
import { cellText } from '../../core/model/row';
import type { RowStream } from '../../engine/export/writers';
import { db } from '../store/database';
import { loadRun } from '../store/runs';
import { type Baseline, baselineRuns } from './baseline';
import { classifyChange } from './change-labels';
import { type Comparison, changesIn, createComparison, type RowChange } from './compare';

/** The limit applies to each label. An export has all the changes. */
export const MAX_CHANGES_SHOWN = 300;

/** Compares a run with an earlier one, by the recipe's current key. */
export async function loadComparison(id: number, baseline?: Baseline): Promise<Comparison> {
  const { run, recipe } = await loadRun(id);
  const { key, compare } = (await db.recipes.get(run.recipeId))?.recipe ?? recipe;
  return createComparison(run, await baselineRuns(run, baseline), { ...recipe, key, compare });
}

export async function summariseChanges(comparison: Comparison, signal?: AbortSignal) {
  const counts: ChangeCounts = {};
  const shown: (RowChange & { sort: ChangeLabel })[] = [];
  for await (const some of changesIn(comparison)) {
    signal?.throwIfAborted();
    for (const change of some) {
      const label = classifyChange(change, comparison.run.table.columns);
      counts[label] = (counts[label] ?? 0) + 1;
      if (counts[label] <= MAX_CHANGES_SHOWN) shown.push({ ...change, sort: label });
    }
  }
  return { tally: counts, shown, key: comparison.key, watched: comparison.watched };
}

/** Returns the added, removed and changed rows as a table. `_was` has a line for each value that changed. */
export function changesAsRows(comparison: Comparison): RowStream {
  const { columns, types, longest } = comparison.run.table;
  async function* pieces() {
    for await (const some of changesIn(comparison))
      yield some.flatMap(({ kind, row, was, changedColumns }) => {
        const old = changedColumns?.map((at) => `${columns[at]}: ${cellText(was?.[at])}`).join('\n') ?? null;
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
