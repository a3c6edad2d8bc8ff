import { type FileHandle, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { BYTE_ORDER_MARK, FORMATS, type Format } from '../lib/export/formats';
import { fileFault } from './file-fault';

export interface FileOutput {
  write(text: string, encoding?: 'base64'): Promise<void>;
  /** Puts the file in its place. Until then an earlier file of that name is untouched. */
  keep(): Promise<void>;
  discard(): Promise<void>;
}

/** The files that the command reads, by what they are. None may be written over. */
type Inputs = Record<string, string | undefined>;

export type Output = FileOutput & { format: Format };

/** Opened before the run, so that a place that cannot be written is known before the work is done. */
export async function openOutput(
  path: string | undefined,
  named: string | undefined,
  inputs: Inputs = {},
): Promise<Output> {
  const wanted = named ?? (extname(path ?? '').slice(1) || 'csv');
  const format = (Object.keys(FORMATS) as Format[]).find((each) => each === wanted.toLowerCase());
  if (!format)
    throw new Error(`“${wanted}” is not a format that Gleaner writes. Use ${Object.keys(FORMATS).join(', ')}.`);
  if (path === undefined && format === 'xlsx' && process.stdout.isTTY)
    throw new Error('A workbook cannot be shown here. Give --out FILE.xlsx.');
  if (path === undefined) return { ...toStandardOutput(), format };
  const file = await openFile(path, inputs);
  // A file is for Excel; a pipe is for a script, which would take the mark for part of the first column's name.
  let mark = FORMATS[format].forExcel ? BYTE_ORDER_MARK : '';
  const write: Output['write'] = (text, encoding) => {
    const marked = mark + text;
    mark = '';
    return file.write(marked, encoding);
  };
  return { ...file, write, format };
}

export async function openFile(path: string, inputs: Inputs): Promise<FileOutput> {
  const unwritable = (error: unknown) => {
    throw new Error(`Cannot write ${path}: ${fileFault(error)}.`);
  };
  const existing = await stat(path).catch(() => undefined);
  if (!path || (existing && !existing.isFile())) unwritable('it is not a file');
  const target = existing ? await realpath(path) : path;
  for (const [what, input] of Object.entries(inputs))
    if (input && target === (await realpath(input).catch(() => undefined))) unwritable(`it is ${what}`);
  const part = `${target}.${process.pid}.part`;
  const create = () => open(part, 'wx', existing?.mode).catch(unwritable);
  // Made again at the first write, so that a command that is killed meanwhile leaves nothing behind.
  await create().then((trial) => trial.close().then(() => rm(part)));
  let file: Promise<FileHandle> | undefined;
  const opened = () => {
    file ??= create();
    return file;
  };
  return {
    write: async (text, encoding) => (await opened()).appendFile(text, encoding).catch(unwritable),
    keep: async () =>
      (await opened())
        .close()
        .then(() => rename(part, target))
        .catch(unwritable),
    async discard() {
      await file?.then(
        (handle) => handle.close(),
        () => {},
      );
      await rm(part, { force: true });
    },
  };
}

export function toStandardOutput(): FileOutput {
  let unread = false;
  // Each write's own callback gets the error.
  process.stdout.on('error', () => {});
  const write: Output['write'] = (text, encoding) =>
    new Promise<void>((resolve, reject) => {
      if (unread) return resolve();
      process.stdout.write(Buffer.from(text, encoding), (error?: NodeJS.ErrnoException | null) => {
        // A reader such as `head` may have had enough.
        unread = error?.code === 'EPIPE';
        if (error && !unread) reject(new Error(`Cannot write the rows: ${fileFault(error)}.`));
        else resolve();
      });
    });
  return { write, keep: async () => {}, discard: async () => {} };
}
