import { type CleanedCell, Cleaner } from '../../core/clean/cleaner';
import { matchInWorker } from '../../core/clean/match-in-worker';
import { cellText } from '../../core/model/row';
import type { ColumnRules } from '../../core/recipe/schema';
import type { PartialRow } from '../../engine/rows/partial-row';
import { originalOf } from '../../engine/rows/table-column';
import { cleaningStepError } from '../../recipe-io/validate/check-columns';

const MAX_EXAMPLES = 6;

export interface CleaningExample {
  before: string;
  /** The cleaned value under each set of rules. */
  after: CleanedCell[];
}

/** Returns examples of what each set of rules makes of a column's values, including empty and unconverted ones. */
export async function cleaningExamples(
  rows: PartialRow[],
  from: string,
  ruleSets: ColumnRules[],
  odd: string[] = [],
): Promise<CleaningExample[]> {
  const originals = rows.map((row) => originalOf({ name: from, from, rules: {}, isDerived: true }, row));
  const origin = originals.find((each) => each.origin)?.origin;
  const all = [...originals, ...odd.map((value) => ({ value, rules: {}, origin }))].filter(
    (each) => !('isUnknown' in each && each.isUnknown),
  );
  const distinct = new Map(all.map((each) => [cellText(each.value), each]));
  const columns: CleanedCell[][] = [];
  for (const { clean, ...rest } of ruleSets) {
    // A step that is still being typed does nothing yet.
    const rules = { ...rest, clean: clean?.filter((step) => !cleaningStepError(step)) };
    const cleaner = new Cleaner(matchInWorker);
    const cleanAll = () =>
      cleaner.cleanColumn(
        from,
        Array.from(distinct.values(), (each) => ({ ...each, rules })),
      );
    const first = await cleanAll();
    columns.push(cleaner.notations.needsAnotherPass() ? await cleanAll() : first);
  }
  const examples = Array.from(distinct.keys(), (before, i) => ({
    before,
    after: columns.map((cells) => cells[i] as CleanedCell),
  }));
  const isOdd = ({ before, after }: CleaningExample) =>
    !before || after.some(({ kept, slow }) => kept !== undefined || slow);
  // One example of each shape says more than the first six values.
  const shapes = Map.groupBy(examples, ({ before }) =>
    before
      .slice(0, 40)
      .replace(/\p{L}+/gu, 'a')
      .replace(/\d+/g, '0'),
  );
  const varied = Array.from(shapes.values(), ([first]) => first as CleaningExample);
  const shown = new Set(
    [...new Set([...varied.filter(isOdd).slice(0, MAX_EXAMPLES / 2), ...varied, ...examples])].slice(0, MAX_EXAMPLES),
  );
  return examples.filter((each) => shown.has(each));
}
