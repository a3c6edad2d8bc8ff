import { open, realpath, rename, rm, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { BYTE_ORDER_MARK, FORMATS, type Format } from '../lib/export/writers';
import { fileFault } from './file-fault';

export interface Output {
  format: Format;
  write(text: string): Promise<void>;
  /** Puts the file in its place. Until then an earlier file of that name is untouched. */
  keep(): Promise<void>;
  discard(): Promise<void>;
}

/** Opened before the run, so that a place that cannot be written is known before the work is done. */
export async function openOutput(
  path: string | undefined,
  named: string | undefined,
  recipePath: string,
): Promise<Output> {
  const wanted = named ?? (extname(path ?? '').slice(1) || 'csv');
  const format = FORMATS.find((each) => each === wanted.toLowerCase());
  if (!format) throw new Error(`“${wanted}” is not a format that Gleaner writes. Use ${FORMATS.join(', ')}.`);
  if (path === undefined) return toStandardOutput(format);

  const unwritable = (error: unknown) => {
    throw new Error(`Cannot write ${path}: ${fileFault(error)}.`);
  };
  const existing = await stat(path).catch(() => undefined);
  if (!path || (existing && !existing.isFile())) unwritable('it is not a file');
  const target = existing ? await realpath(path) : path;
  if (target === (await realpath(recipePath).catch(() => undefined))) unwritable('it is the recipe');
  const part = `${target}.${process.pid}.part`;
  const file = await open(part, 'wx', existing?.mode).catch(unwritable);
  const write = (text: string) => file.appendFile(text).catch(unwritable);
  // A file is for Excel; a pipe is for a script, which would take the mark for part of the first column's name.
  if (format === 'csv') await write(BYTE_ORDER_MARK);
  return {
    format,
    write,
    keep: () =>
      file
        .close()
        .then(() => rename(part, target))
        .catch(unwritable),
    discard: () => file.close().then(() => rm(part, { force: true })),
  };
}

function toStandardOutput(format: Format): Output {
  let unread = false;
  // Each write's own callback gets the error.
  process.stdout.on('error', () => {});
  const write = (text: string) =>
    new Promise<void>((resolve, reject) => {
      if (unread) return resolve();
      process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
        // A reader such as `head` may have had enough.
        unread = error?.code === 'EPIPE';
        if (error && !unread) reject(new Error(`Cannot write the rows: ${fileFault(error)}.`));
        else resolve();
      });
    });
  return { format, write, keep: async () => {}, discard: async () => {} };
}
