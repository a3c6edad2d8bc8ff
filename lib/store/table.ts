import { visitKey } from '../address/visit-key';
import { collectGarbage } from '../collect-garbage';
import { startsOf } from '../crawl/starts';
import { SITEMAP } from '../recipe/start';
import type { Row } from '../rows/row';
import { deriveTable } from '../rows/table';
import { db } from './database';
import type { RowChunk } from './records';
import { loadRun } from './runs';
import { storedPages } from './visits';

export const ROWS_PER_CHUNK = 100;
const CHUNKS_AT_ONCE = 50;
const ROWS_PER_COLLECTION = 10_000;

/** Rebuilding and exporting take turns, across the extension's pages, so that no file mixes two tables. */
export function holdingTable<T>(run: number, work: () => Promise<T>): Promise<T> {
  return navigator.locks.request(`table ${run}`, work);
}

/** Derives the run's rows from its visits again, if any visit has changed since the last time. */
export function refreshTable(id: number): Promise<void> {
  return holdingTable(id, async () => {
    const { run, recipe } = await loadRun(id);
    const { revision, started } = run.progress;
    if (run.table.revision === revision) return;
    const source = storedPages(id);
    let unwanted = 0;
    const { each, admitted } = await startsOf(recipe, run, async (url) => {
      const listing = (await source([visitKey(SITEMAP, url)]))[0]?.batches[0]?.listing;
      unwanted += listing?.unwanted ?? 0;
      return listing;
    });
    // A sitemap's pages are all looked for: after a retry, those already read lie among the new ones.
    const starts = () => (recipe.start.urls ? each().take(Math.min(started, admitted)) : each());
    const chunks: RowChunk[] = [];
    let rows = 0;
    const summary = await deriveTable({ recipe, starts, source }, async (row) => {
      if (rows % ROWS_PER_CHUNK === 0) {
        if (chunks.length === CHUNKS_AT_ONCE) await db.rows.bulkPut(chunks.splice(0));
        chunks.push({ run: id, n: rows / ROWS_PER_CHUNK, rows: [] });
      }
      if (++rows % ROWS_PER_COLLECTION === 0) collectGarbage();
      chunks.at(-1)?.rows.push(row);
    });
    if (unwanted) summary.shunned = { ...summary.shunned, pattern: unwanted + (summary.shunned?.pattern ?? 0) };
    await db.transaction('rw', db.rows, db.runs, async () => {
      await db.rows.bulkPut(chunks);
      await db.rows
        .where(':id')
        .between([id, Math.ceil(summary.rows / ROWS_PER_CHUNK)], [id + 1])
        .delete();
      await db.runs.update(id, { table: { ...summary, revision } });
    });
  });
}

export async function readChunks(run: number, from: number, count: number): Promise<Row[]> {
  const chunks = await db.rows
    .where(':id')
    .between([run, from], [run, from + count])
    .toArray();
  return chunks.flatMap((chunk) => chunk.rows);
}

export async function* readTable(run: number): AsyncGenerator<Row[]> {
  for (let from = 0; ; from += CHUNKS_AT_ONCE) {
    const rows = await readChunks(run, from, CHUNKS_AT_ONCE);
    if (!rows.length) return;
    yield rows;
  }
}
