import { loadRun } from '../store/runs';
import { holdingTable, readTable } from '../store/table';
import { fileName } from './file-name';
import { BYTE_ORDER_MARK, type Format, writerFor } from './writers';

export interface Download {
  url: string;
  name: string;
  rows: number;
  guarded: number;
}

/** Hands a run's stored rows to `write`, piece by piece. */
export function writeRun(id: number, format: Format, write: (text: string) => unknown) {
  return holdingTable(id, async () => {
    const { run } = await loadRun(id);
    const writer = writerFor(format, run.table.columns);
    await write(writer.head());
    for await (const rows of readTable(id)) await write(writer.rows(rows));
    await write(writer.tail());
    return { run, guarded: writer.guarded };
  });
}

export function csvBlob(parts: BlobPart[]): Blob {
  // Chrome saves a blob without a type as .txt.
  return new Blob([BYTE_ORDER_MARK, ...parts], { type: 'text/csv;charset=utf-8' });
}

export async function buildCsv(id: number): Promise<Download> {
  const parts: Blob[] = [];
  const { run, guarded } = await writeRun(id, 'csv', (text) => parts.push(new Blob([text])));
  const note = run.trial ? ' trial' : run.state === 'finished' ? '' : ' unfinished';
  const name = fileName(run.name, `${note}.csv`, run.startedAt);
  return { url: URL.createObjectURL(csvBlob(parts)), name, rows: run.table.rows, guarded };
}
