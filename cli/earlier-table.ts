import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { partialPathOf } from './temporary-files';

// Nothing in a table's file says that it is incomplete. A hidden file beside it records that by content hash, so that a
// second bad run does not mistake the first one's table for the good one.

/** The row count of each incomplete table, by content hash. Any other file counts as complete. */
type RowCounts = Record<string, number>;

function countsPath(path: string): string {
  const { dir, base } = parse(path);
  return join(dir, `.${base}.gleaner`);
}

/** Yields "rows.previous.csv", then "rows.previous-2.csv" and so on, skipping the names that are taken. */
export function* siblingNames(
  path: string,
  word: string,
  isTaken: (path: string) => boolean,
): Generator<string, never> {
  const { dir, name, ext } = parse(path);
  for (let n = 1; ; n++) {
    const sibling = join(dir, `${name}.${word}${n > 1 ? `-${n}` : ''}${ext}`);
    if (!isTaken(sibling)) yield sibling;
  }
}

/** True if the last run that wrote this table was incomplete, so that NAME.previous.EXT holds an older run's. */
export const isIncomplete = (path: string) => existsSync(countsPath(path));

export async function hashFile(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return;
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

export const replaceWithComplete = async (path: string, part: string): Promise<void> => {
  await rename(part, path);
  await rm(countsPath(path), { force: true }).catch(() => {});
};

/**
 * Moves the incomplete table `part` to `path`. The earlier file becomes NAME.previous.EXT unless that holds a better
 * table, and then NAME.previous-2.EXT if it is the best of the rest. Returns the paths of the earlier tables.
 */
export async function replaceWithIncomplete(
  path: string,
  part: string,
  rows: number,
  isTaken: (path: string) => boolean,
): Promise<string[]> {
  const [first = '', second = ''] = siblingNames(path, 'previous', isTaken);
  const [fresh = '', earlier, best, next] = await Promise.all([part, path, first, second].map(hashFile));
  const counts: RowCounts = await readFile(countsPath(path), 'utf8')
    .then((text) => ({ ...JSON.parse(text) }))
    .catch(() => ({}));
  const rowsIn = (hash: string | undefined, ifUnknown = Infinity) => (hash ? (counts[hash] ?? ifUnknown) : -1);
  const isSecond = rowsIn(earlier) > rows && rowsIn(earlier) >= rowsIn(next, 0);
  const aside = earlier && (rowsIn(earlier) >= rowsIn(best) ? first : isSecond ? second : undefined);
  if (earlier || best) {
    const known = Object.entries(counts).filter(([hash]) => [earlier, best, next].includes(hash));
    const counted = partialPathOf(countsPath(path));
    await writeFile(counted, JSON.stringify(Object.fromEntries([...known, [fresh, rows]])));
    await rename(counted, countsPath(path));
  }
  if (aside) await rename(path, aside);
  await rename(part, path).catch(async (error) => {
    if (aside) await rename(aside, path);
    throw error;
  });
  return [...(earlier || best ? [first] : []), ...(aside === second ? [second] : [])];
}
