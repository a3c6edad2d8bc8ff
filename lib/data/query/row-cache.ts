import type { Row } from '../../core/model/row';
import { db } from '../store/database';
import { ROWS_PER_CHUNK } from '../store/table';

const CHUNKS_KEPT = 100;

/** Gives a run's rows by their numbers. It holds for as long as the table is not derived again. */
export function createRowCache(run: number): (numbers: number[]) => Promise<(Row | undefined)[]> {
  const chunks = new Map<number, Promise<Row[] | undefined>>();
  const chunkAt = (n: number) => {
    const chunk = chunks.get(n) ?? db.rows.get([run, n]).then((stored) => stored?.rows);
    chunks.delete(n);
    chunks.set(n, chunk);
    if (chunks.size > CHUNKS_KEPT) chunks.delete(chunks.keys().next().value as number);
    return chunk;
  };
  return (numbers) =>
    Promise.all(numbers.map(async (n) => (await chunkAt(Math.floor(n / ROWS_PER_CHUNK)))?.[n % ROWS_PER_CHUNK]));
}
