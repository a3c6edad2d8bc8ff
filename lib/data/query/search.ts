import MiniSearch from 'minisearch';
import { hash } from '../../core/base/hash';
import type { Run } from '../../core/model/records';
import { cellText, ownColumns, type Row } from '../../core/model/row';
import { readTable } from '../store/table';
import { isPrefixTerm, normaliseTerm, tokenize } from './terms';

/** The index is kept in memory. */
const MOST = { rows: 200_000, megabytes: 150 };
const TITLE = /^(title|headline|name|h1)$/i;

interface Index {
  of: string;
  builtAt?: number;
  words: MiniSearch;
  /** For each row, a hash of what was indexed. */
  marks: number[];
}

let kept: Index | undefined;

/** The rows that have all the words, the best first. A run that goes on adds only its new rows to the index. */
export function searchRun(run: Run, query: string, progress?: (share: number) => void): Promise<number[]> {
  const { rows, bytes } = run.table;
  if (rows > MOST.rows || bytes > MOST.megabytes * 2 ** 20)
    throw new Error(
      `Search covers up to ${MOST.rows.toLocaleString('en')} rows and ${MOST.megabytes} MB of text. Filter a column instead.`,
    );
  return navigator.locks.request(`index ${run.id}`, async () => {
    const of = JSON.stringify([run.id, run.table.columns]);
    if (kept?.of !== of)
      kept = {
        of,
        marks: [],
        words: new MiniSearch({ fields: ['title', 'text'], tokenize: tokenize, processTerm: normaliseTerm }),
      };
    const index = kept;
    if (index.builtAt !== run.table.builtAt) await update(index, run, progress);
    return index.words
      .search(query, { combineWith: 'AND', prefix: isPrefixTerm, boost: { title: 3 } })
      .map(({ id }) => id);
  });
}

async function update(index: Index, { id, table }: Run, progress?: (share: number) => void): Promise<void> {
  const { words, marks } = index;
  const titleAt = table.columns.findIndex((name) => TITLE.test(name));
  // Every row's address has the site's name in it.
  const textOf = (row: Row) =>
    ownColumns(row)
      .map(cellText)
      .filter((text, i) => i !== titleAt && !/^https?:\/\/\S*$/.test(text));
  let n = 0;
  for await (const rows of readTable(id)) {
    for (const row of rows) {
      const entry = { id: n, title: cellText(row[titleAt]), text: textOf(row).join('\n') };
      const mark = hash(`${entry.title}\0${entry.text}`);
      if (n >= marks.length) words.add(entry);
      else if (marks[n] !== mark) words.replace(entry);
      marks[n++] = mark;
      if (n % 250 === 0) progress?.(n / table.rows);
    }
  }
  words.discardAll(marks.splice(n).map((_, i) => n + i));
  index.builtAt = table.builtAt;
}
