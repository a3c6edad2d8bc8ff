import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import { fileFault } from './file-fault';

/** "rows files" beside rows.csv. With standard output, it is named after the recipe's file and lies here. */
export function filesFolder(out: string | undefined, recipePath: string): string {
  const { dir, name } = parse(out ?? basename(recipePath));
  return join(dir, `${name} files`);
}

export async function writePiece(folder: string, name: string, base64: string, at: number): Promise<void> {
  const path = join(folder, basename(name));
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(path, base64, { encoding: 'base64', flag: at ? 'a' : 'w' });
  } catch (error) {
    throw new Error(`Cannot write ${path}: ${fileFault(error)}.`);
  }
}
