import { readFile, stat } from 'node:fs/promises';
import { describeFileError } from './file-errors';

/** A file's bytes for the extension. `refuseLarge` throws for a size that is not worth reading. */
export async function readInputFile(path: string, refuseLarge: (size: number) => void): Promise<string> {
  const unreadable = (error: unknown) => {
    throw new Error(`Cannot read ${path}: ${describeFileError(error)}.`);
  };
  refuseLarge((await stat(path).catch(unreadable)).size);
  return (await readFile(path).catch(unreadable)).toString('base64');
}
