import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import type { FilePiece } from '../lib/command-page';
import { fileFault } from './file-fault';
import { partOf } from './temporary-files';

/** "rows files" beside rows.csv. With standard output, it is named after the recipe's file and lies here. */
export function filesFolder(out: string | undefined, recipePath: string): string {
  const { dir, name } = parse(out ?? basename(recipePath));
  return join(dir, `${name} files`);
}

/** A file takes its name with its last piece, so that an earlier run's is never left half overwritten. */
export async function writePiece(folder: string, { name, base64, at, isLast }: FilePiece): Promise<void> {
  const path = join(folder, basename(name));
  const part = partOf(path);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(part, base64, { encoding: 'base64', flag: at ? 'a' : 'w' });
    if (isLast) await rename(part, path);
  } catch (error) {
    await rm(part, { force: true }).catch(() => {});
    throw new Error(`Cannot write ${path}: ${fileFault(error)}.`);
  }
}
