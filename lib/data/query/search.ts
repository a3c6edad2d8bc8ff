import MiniSearch from 'minisearch';
import { hash } from '../../core/base/hash';
import type { Run } from '../../core/model/records';
import { cellText, ownColumns, type Row } from '../../core/model/row';
import { readTable } from '../store/rows';
import { isPrefixTerm, normaliseTerm, tokenize } from './terms';

/** The limits exist because the index is kept in memory. */
const MAX_INDEXED = { rows: 200_000, megabytes: 150 };
const TITLE = /^(title|headline|name|h1)$/i;

interface Index {
  tableId: string;
  builtAt?: number;
  engine: MiniSearch;
  /** A hash of each row's indexed text. */
  rowHashes: number[];
}

let cachedIndex: Index | undefined;

/**
 * Returns the rows that have all the words, the best first. For a running run, only new and changed rows are indexed
 * again.
 */
export function searchRun(run: Run, query: string, progress?: (share: number) => void): Promise<number[]> {
  const { rows, bytes } = run.table;
  if (rows > MAX_INDEXED.rows || bytes > MAX_INDEXED.megabytes * 2 ** 20)
    throw new Error(
      `Search covers up to ${MAX_INDEXED.rows.toLocaleString('en')} rows and ${MAX_INDEXED.megabytes} MB of text. Filter a column instead.`,
    );
  return navigator.locks.request(`index ${run.id}`, async () => {
    const of = JSON.stringify([run.id, run.table.columns]);
    if (cachedIndex?.tableId !== of)
      cachedIndex = {
        tableId: of,
        rowHashes: [],
        engine: new MiniSearch({ fields: ['title', 'text'], tokenize: tokenize, processTerm: normaliseTerm }),
      };
    const index = cachedIndex;
    if (index.builtAt !== run.table.builtAt) await updateIndex(index, run, progress);
    return index.engine
      .search(query, { combineWith: 'AND', prefix: isPrefixTerm, boost: { title: 3 } })
      .map(({ id }) => id);
  });
}

async function updateIndex(index: Index, { id, table }: Run, progress?: (share: number) => void): Promise<void> {
  const { engine: words, rowHashes: marks } = index;
  const titleAt = table.columns.findIndex((name) => TITLE.test(name));
  // Addresses are not indexed, because every row's has the site's name in it.
  const textOf = (row: Row) =>
    ownColumns(row)
      .map(cellText)
      .filter((text, i) => i !== titleAt && !/^https?:\/\/\S*$/.test(text));
  let n = 0;
  for await (const rows of readTable(id)) {
    for (const row of rows) {
      const entry = { id: n, title: cellText(row[titleAt]), text: textOf(row).join('\n') };
      const rowHash = hash(`${entry.title}\0${entry.text}`);
      if (n >= marks.length) words.add(entry);
      else if (marks[n] !== rowHash) words.replace(entry);
      marks[n++] = rowHash;
      if (n % 250 === 0) progress?.(n / table.rows);
    }
  }
  words.discardAll(marks.splice(n).map((_, i) => n + i));
  index.builtAt = table.builtAt;
}
