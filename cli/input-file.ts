import { readFile, stat } from 'node:fs/promises';
import { fileFault } from './file-fault';

/** A file's bytes for the extension. `refuseLarge` throws for a size that is not worth reading. */
export async function inputFile(path: string, refuseLarge: (size: number) => void): Promise<string> {
  const unreadable = (error: unknown) => {
    throw new Error(`Cannot read ${path}: ${fileFault(error)}.`);
  };
  refuseLarge((await stat(path).catch(unreadable)).size);
  return (await readFile(path).catch(unreadable)).toString('base64');
}
