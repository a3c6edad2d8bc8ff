import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../lib/core/base/words';

/** "no such file or directory", without the code and the call that Node puts around it. */
export function fileFault(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}
