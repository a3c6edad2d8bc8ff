import { sample, shareOf } from '../../core/base/collections';
import { resolveColumn } from '../../core/clean/column-notations';
import { interpretNumber } from '../../core/clean/number';
import { compileRowFilter } from '../../core/clean/row-filter';
import type { Run } from '../../core/model/records';
import { type Cell, cellText } from '../../core/model/row';
import { kindOf } from '../../page/dom/value-kind';
import { readTable } from '../store/rows';
import { searchRun } from './search';
import type { TableView } from './table-view';

const MAX_SORT_KEY_LENGTH = 100;

/** Returns the indexes of the rows that a view shows, in its order. `progress` gets the share that has been indexed. */
export async function rowOrderOf(
  run: Run,
  { search, filters, sort }: TableView,
  signal?: AbortSignal,
  progress?: (share: number) => void,
): Promise<Uint32Array> {
  const { columns } = run.table;
  const found = search.trim() ? await searchRun(run, search, progress) : undefined;
  if (found && !filters.length && !sort) return Uint32Array.from(found);
  const hits = found && new Set(found);
  const tests = filters.map((filter) => ({ at: columns.indexOf(filter.column), passes: compileRowFilter(filter) }));
  const sortAt = columns.indexOf(sort?.column ?? '');
  const shown: number[] = [];
  const keys: SortKey[] = [];
  let n = 0;
  for await (const rows of readTable(run.id)) {
    signal?.throwIfAborted();
    for (const row of rows) {
      if ((hits?.has(n) ?? true) && tests.every(({ at, passes }) => passes(row[at] ?? null))) {
        shown.push(n);
        if (sort) keys.push(sortKeyOf(row[sortAt] ?? null));
      }
      n++;
    }
  }
  if (sort) return sortedIndexes(keys, sort.down).map((i) => shown[i] as number);
  const passed = found && new Set(shown);
  return Uint32Array.from(found?.filter((each) => passed?.has(each)) ?? shown);
}

type SortKey = string | number | null;

function sortKeyOf(cell: Cell): SortKey {
  const first = Array.isArray(cell) ? (cell[0] ?? null) : cell;
  // The slice is copied, because V8 would keep the whole string alive for it.
  return typeof first === 'string' && first.length > MAX_SORT_KEY_LENGTH
    ? [...cellText(first).slice(0, MAX_SORT_KEY_LENGTH)].join('')
    : first;
}

/** Returns the amounts of a text column that holds mostly prices. As text, "1.299 €" would sort before "900 €". */
function pricesOf(texts: string[]): Map<string, number | undefined> | undefined {
  if (shareOf(sample(texts, 50), (text) => kindOf(text) === 'money') <= 0.5) return;
  const amounts = resolveColumn(texts.map((text) => interpretNumber(text)));
  return new Map(texts.map((text, i) => [text, amounts[i]]));
}

/** Sorts numbers before texts, and empty cells last in either direction. Equal rows keep the table's order. */
function sortedIndexes(keys: SortKey[], down: boolean): Uint32Array {
  const direction = down ? -1 : 1;
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const groups = Map.groupBy(keys.keys(), (i) => keys[i] as SortKey);
  const distinct = [...groups.keys()];
  const numbers = distinct.filter((key) => typeof key === 'number').sort((a, b) => direction * (a - b));
  const texts = distinct.filter((key) => typeof key === 'string').sort((a, b) => direction * compare(a, b));
  const amounts = pricesOf(texts);
  if (amounts)
    texts.sort(
      (a, b) =>
        direction *
        ((amounts.get(a) ?? direction * Number.MAX_VALUE) - (amounts.get(b) ?? direction * Number.MAX_VALUE)),
    );
  return Uint32Array.from([...numbers, ...texts, null].flatMap((key) => groups.get(key) ?? []));
}
