import { readFile, stat } from 'node:fs/promises';
import { describeFileError } from './file-errors';

/** Returns a file's bytes as base64, for the extension. `assertSize` throws if the file is too large. */
export async function readInputFile(path: string, assertSize: (size: number) => void): Promise<string> {
  const unreadable = (error: unknown) => {
    throw new Error(`Cannot read ${path}: ${describeFileError(error)}.`);
  };
  assertSize((await stat(path).catch(unreadable)).size);
  return (await readFile(path).catch(unreadable)).toString('base64');
}
