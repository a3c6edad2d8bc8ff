import { maxBy } from '../../core/base/collections';
import type { Exchange } from '../../core/model/exchange';
import { jsonOf } from './exchange';
import { leavesOf, type RecordList, recordListsIn } from './records';

/** So many rows are enough to tell which list of records a page shows. */
const MAX_COMPARED_ROWS = 30;
const MAX_COMPARED_RECORDS = 5000;
const MIN_MATCHED_SHARE = 0.8;

export interface RecordMatch extends RecordList {
  exchange: Exchange;
  /** For each of the first rows, the index of its record, or -1. */
  indexes: number[];
}

const normalise = (value: unknown) => String(value).replace(/\s+/g, ' ').trim().toLowerCase();

/**
 * Returns the lists of records that most of the rows come from, the best first. A row is given as its texts and
 * addresses, and belongs to the record that has the most of them.
 */
export function matchRecords(rows: string[][], exchanges: Exchange[]): RecordMatch[] {
  const texts = rows.slice(0, MAX_COMPARED_ROWS).map((row) => row.map(normalise));
  const matchedIn = ({ indexes }: RecordMatch) => new Set(indexes.filter((index) => index >= 0)).size;
  return exchanges
    .flatMap((exchange) =>
      recordListsIn(jsonOf(exchange.text)).map((list) => ({ ...list, exchange, indexes: indexesIn(list, texts) })),
    )
    .filter((match) => matchedIn(match) >= Math.max(1, MIN_MATCHED_SHARE * texts.length))
    .sort((a, b) => matchedIn(b) - matchedIn(a));
}

function indexesIn({ records }: RecordList, rows: string[][]): number[] {
  const holders = new Map<string, number[]>();
  for (const [index, record] of records.slice(0, MAX_COMPARED_RECORDS).entries())
    for (const value of new Set([...leavesOf(record).values()].flat().map(normalise)))
      if (!holders.get(value)?.push(index)) holders.set(value, [index]);
  return rows.map((row) => {
    const scores = new Map<number, number>();
    // A cell may join several values, so its words count too. A long value that few records have counts most.
    for (const text of new Set(row.flatMap((cell) => [cell, ...cell.split(/[\s/,#=]+/)]))) {
      const indexes = holders.get(text) ?? [];
      for (const index of indexes) scores.set(index, (scores.get(index) ?? 0) + text.length / indexes.length);
    }
    return maxBy([...scores], ([, score]) => score)?.[0] ?? -1;
  });
}
