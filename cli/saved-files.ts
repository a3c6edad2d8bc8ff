import { existsSync } from 'node:fs';
import { mkdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import type { FileChunk } from '../lib/runtime/cli-page/cli-bindings';
import { hashFile, isIncomplete } from './earlier-table';
import { describeFileError } from './file-errors';
import { partialPathOf, removeLeftovers } from './temporary-files';

/**
 * The folder for rows.csv is "rows files", beside it. With standard output, it is named after the recipe's file and
 * lies in the working directory.
 */
export async function openFilesFolder(out: string | undefined, recipePath: string) {
  const { dir, name } = parse(out ?? basename(recipePath));
  const [folder, earlierFolder] = [join(dir, `${name} files`), join(dir, `${name}.previous files`)];
  const keepsOlder = out !== undefined && isIncomplete(out);
  const setAside: string[] = [];
  await removeLeftovers(folder);

  /**
   * Sets aside an earlier file of the same name. Files are numbered by row, so after a gap another picture may get a
   * name that the earlier table refers to.
   */
  async function replace(path: string, part: string) {
    const aside = join(earlierFolder, basename(path));
    const earlier = await hashFile(path);
    if (earlier && earlier !== (await hashFile(part)) && !(keepsOlder && existsSync(aside))) {
      await mkdir(earlierFolder, { recursive: true });
      await rename(path, aside);
      setAside.push(aside);
    }
    await rename(part, path);
  }

  return {
    folder,
    /** A file gets its final name with its last piece, so that an earlier run's is never left half overwritten. */
    async write({ name, base64, at, isLast }: FileChunk): Promise<void> {
      const path = join(folder, basename(name));
      const part = partialPathOf(path);
      try {
        await mkdir(folder, { recursive: true });
        await writeFile(part, base64, { encoding: 'base64', flag: at ? 'a' : 'w' });
        if (isLast) await replace(path, part);
      } catch (error) {
        await rm(part, { force: true }).catch(() => {});
        throw new Error(`Cannot write ${path}: ${describeFileError(error)}.`);
      }
    },
    /** Deletes the files that this run has replaced, but only if its table is complete. Returns notes for the user. */
    async close(isComplete: boolean): Promise<string[]> {
      if (!setAside.length) return [];
      if (!isComplete) return [`The earlier files that it replaced are kept in “${earlierFolder}”.`];
      for (const path of setAside) await rm(path, { force: true });
      await rmdir(earlierFolder).catch(() => {});
      return [];
    },
  };
}
