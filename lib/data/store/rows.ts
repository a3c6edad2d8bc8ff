import { collectGarbage } from '../../core/base/collect-garbage';
import type { RowChunk } from '../../core/model/records';
import type { Row, RowTrace } from '../../core/model/row';
import { db } from './database';

export const ROWS_PER_CHUNK = 100;
export const CHUNKS_AT_ONCE = 50;
/** A pass over a large table forces a garbage collection after this many rows, or a multiple of it. */
export const ROWS_PER_GC = 20_000;

async function* chunksOf(run: number): AsyncGenerator<RowChunk[]> {
  for (let from = 0; ; from += CHUNKS_AT_ONCE) {
    const chunks = await db.rows
      .where(':id')
      .between([run, from], [run, from + CHUNKS_AT_ONCE])
      .toArray();
    if (!chunks.length) return;
    if ((from * ROWS_PER_CHUNK) % (5 * ROWS_PER_GC) === 0 && from) collectGarbage();
    yield chunks;
  }
}

export type TracedRow = RowTrace & { row: Row };

const tracedIn = ({ rows, starts, vias, unread }: RowChunk): TracedRow[] =>
  rows.map((row, i) => ({
    row,
    start: starts?.findLast(([at]) => at <= i)?.[1],
    via: vias?.[i] ?? [],
    unread: !!unread?.includes(i),
  }));

export async function loadTracedRow(run: number, n: number): Promise<TracedRow | undefined> {
  const chunk = await db.rows.get([run, Math.floor(n / ROWS_PER_CHUNK)]);
  return chunk && tracedIn(chunk)[n % ROWS_PER_CHUNK];
}

export async function* readTracedRows(run: number): AsyncGenerator<TracedRow[]> {
  for await (const chunks of chunksOf(run)) yield chunks.flatMap(tracedIn);
}

/** `withStarts` adds each row's start address, as a last cell. */
export async function* readTable(run: number, withStarts = false): AsyncGenerator<Row[]> {
  for await (const chunks of chunksOf(run))
    yield withStarts
      ? chunks.flatMap(tracedIn).map(({ row, start }) => [...row, start ?? null])
      : chunks.flatMap(({ rows }) => rows);
}
