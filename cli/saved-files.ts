import { existsSync } from 'node:fs';
import { mkdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import type { FileChunk } from '../lib/runtime/cli-page/cli-page';
import { hashFile, isIncomplete } from './earlier-table';
import { describeFileError } from './file-errors';
import { partialPathOf, removeLeftovers } from './temporary-files';

/** "rows files" beside rows.csv. With standard output, it is named after the recipe's file and lies here. */
export async function openFilesFolder(out: string | undefined, recipePath: string) {
  const { dir, name } = parse(out ?? basename(recipePath));
  const [folder, earlierFolder] = [join(dir, `${name} files`), join(dir, `${name}.previous files`)];
  const keepsOlder = out !== undefined && isIncomplete(out);
  const setAside: string[] = [];
  await removeLeftovers(folder);

  /** Files are numbered by their rows, so after a gap another picture may get the name that the earlier table gives. */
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
    /** A file takes its name with its last piece, so that an earlier run's is never left half overwritten. */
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
    /** The files that this run has replaced go only if its table is whole. Gives the notes on them. */
    async close(isWhole: boolean): Promise<string[]> {
      if (!setAside.length) return [];
      if (!isWhole) return [`The earlier files that it replaced are kept in “${earlierFolder}”.`];
      for (const path of setAside) await rm(path, { force: true });
      await rmdir(earlierFolder).catch(() => {});
      return [];
    },
  };
}
