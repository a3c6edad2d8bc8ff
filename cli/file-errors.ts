import { statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../lib/core/base/errors';

/** "no such file or directory", without the code and the call that Node puts around it. */
export function describeFileError(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

/** Chrome gives some space back as it fails, and cannot work in less than this. */
const LEAST_FREE_BYTES = 16 * 2 ** 20;

/** Chrome's errors for a full disk are many, and most do not name it. So the disks are asked. */
export async function fullDiskMessage(profile: string | undefined): Promise<string | undefined> {
  const places = [
    [profile, `the profile “${profile}” is full. Make room there.`],
    [tmpdir(), `the temporary folder “${tmpdir()}” is full. Make room there, or name another folder in TMPDIR.`],
  ];
  for (const [path, words] of places) {
    const disk = path && (await statfs(path).catch(() => undefined));
    if (disk && disk.blocks > 0 && disk.bavail * disk.bsize < LEAST_FREE_BYTES) return `The disk that holds ${words}`;
  }
}
