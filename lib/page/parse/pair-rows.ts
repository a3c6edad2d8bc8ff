import { maxBy } from '../../core/base/collections';
import type { ValueTable } from './value-tables';

export const rowKeysOf = ({ columns, size }: ValueTable) =>
  Array.from({ length: size }, (_, row) => JSON.stringify(columns.map(({ cells }) => cells[row])));

const placesOf = (keys: string[]) => Map.groupBy(keys.keys(), (i) => keys[i]);

/**
 * Returns, for each row of a table, its row in another reading of the page. Equal rows are paired first, then those
 * that share a value which no other row has, and then the rest in their order. A surplus copy of a row stays single.
 */
export function pairRows(table: ValueTable, other: ValueTable): (number | undefined)[] {
  const keys = rowKeysOf(table);
  const equalRows = placesOf(rowKeysOf(other));
  const pairs = keys.map((key) => equalRows.get(key)?.shift());
  const free = new Set(Array(other.size).keys()).difference(new Set(pairs));
  const openRows = () => [...keys.keys()].filter((row) => pairs[row] === undefined && !equalRows.has(keys[row]));
  const places = free.size ? other.columns.map(({ cells }) => placesOf(cells)) : [];
  for (const row of openRows()) {
    const votes = table.columns.flatMap(({ cells }, column) => {
      const found = (cells[row] && places[column]?.get(cells[row])) || [];
      return found.length === 1 ? found.filter((each) => free.has(each)) : [];
    });
    const best = maxBy(new Set(votes), (each) => votes.filter((vote) => vote === each).length);
    if (best !== undefined) free.delete(best);
    pairs[row] = best;
  }
  const rest = free.values();
  for (const row of openRows()) pairs[row] = rest.next().value;
  return pairs;
}
