import { fileName } from '../../core/base/file-name';
import { BYTE_ORDER_MARK, FORMATS, type Format, WEB_SCRAPER } from '../../core/base/formats';
import type { Run } from '../../core/model/records';
import { asWebScraper } from '../../engine/export/web-scraper-rows';
import type { Rows } from '../../engine/export/writers';
import { type Piece, writerFor } from '../../engine/export/writers';
import type { Since } from '../compare/baseline';
import { changeRows, comparisonFor } from '../compare/changes';
import type { View } from '../query/view';
import { viewRows } from '../query/view-rows';
import { loadRun } from '../store/runs';
import { holdingTable, readTable } from '../store/table';

export interface Written {
  rows: number;
  notes: string[];
  needsWorkbook?: boolean;
}

export interface Download extends Written {
  blob: Blob;
  name: string;
}

export async function writeRows(
  { pieces, ...shape }: Rows,
  format: Format,
  write: (piece: Piece) => unknown,
): Promise<Written> {
  const writer = writerFor(format, shape);
  let rows = 0;
  await write(writer.head());
  for await (const some of pieces) {
    rows += some.length;
    await write(writer.rows(some));
  }
  await write(writer.tail());
  return { rows, notes: writer.notes(), needsWorkbook: writer.needsWorkbook?.() };
}

/** What a file of that format holds of a run: all of it, or a view. */
export function rowsFor(run: Run, format: Format, view?: View): Rows {
  const joint = WEB_SCRAPER[format];
  const rows = view ? viewRows(run, view, !!joint) : { ...run.table, pieces: readTable(run.id, !!joint) };
  return joint ? asWebScraper(rows, joint, run.startedAt) : rows;
}

/** Gives `use` a run whose rows stay as they are meanwhile. */
export const withTable = <T>(id: number, use: (run: Run) => Promise<T>) =>
  holdingTable(id, async () => use((await loadRun(id)).run));

/** `note` goes at the end of its name. */
export async function fileOf(rows: Rows, format: Format, title: string, note: string, time: number): Promise<Download> {
  const { ending, mime, forExcel } = FORMATS[format];
  const parts: BlobPart[] = forExcel ? [BYTE_ORDER_MARK] : [];
  const written = await writeRows(rows, format, (piece) => parts.push(new Blob([piece])));
  // Chrome saves a blob without a type as .txt.
  return { ...written, blob: new Blob(parts, { type: mime }), name: fileName(title, note + ending, time) };
}

export function fileOfRun(run: Run, format: Format, view?: View): Promise<Download> {
  const note = (run.trial ? ' trial' : run.state === 'finished' ? '' : ' unfinished') + (view ? ' view' : '');
  return fileOf(rowsFor(run, format, view), format, run.name, note, run.startedAt);
}

export async function fileOfChanges(run: Run, format: Format, since?: Since): Promise<Download> {
  return fileOf(changeRows(await comparisonFor(run.id, since)), format, run.name, ' changes', run.startedAt);
}
