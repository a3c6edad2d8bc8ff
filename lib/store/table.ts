import { collectGarbage } from '../collect-garbage';
import { startsOf } from '../crawl/starts';
import { deriveRows } from '../rows/derive';
import type { Row } from '../rows/row';
import { countRow, newSummary } from '../rows/summary';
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
    const summary = newSummary(recipe);
    const chunks: RowChunk[] = [];
    const starts = startsOf(recipe, run).take(started);
    summary.paging = await deriveRows({ recipe, starts, source: storedPages(id) }, async (row, unconverted) => {
      if (summary.rows % ROWS_PER_CHUNK === 0) {
        if (chunks.length === CHUNKS_AT_ONCE) await db.rows.bulkPut(chunks.splice(0));
        chunks.push({ run: id, n: summary.rows / ROWS_PER_CHUNK, rows: [] });
      }
      if ((summary.rows + 1) % ROWS_PER_COLLECTION === 0) collectGarbage();
      chunks.at(-1)?.rows.push(row);
      countRow(summary, row, unconverted);
    });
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
