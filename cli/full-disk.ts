import { statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';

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
