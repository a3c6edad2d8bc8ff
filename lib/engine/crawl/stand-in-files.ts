import type { Problem } from '../../core/model/reader';
import type { Visit } from '../../core/model/records';

/** Two addresses may be one file's, such as its version and "latest". */
const MIN_REDIRECTED = 3;

export const STAND_IN_FILE: Problem = {
  reason: 'stand-in',
  message: 'The site sent one and the same file in place of several',
};

/** Returns the saved files that were all redirected to one address, as to a picture that says "no hotlinking". */
export function standInFiles(files: Visit[]): Visit[] {
  const targetOf = ({ finalUrl, reached, problem }: Visit) => (problem?.reason === 'stand-in' ? reached : finalUrl);
  const nameOf = ({ url }: Visit) => new URL(url).pathname.split('/').at(-1);
  const redirected = files.filter((file) => (targetOf(file) ?? file.url) !== file.url);
  return [...Map.groupBy(redirected, targetOf)]
    .filter(([target = '', group]) => {
      // A file's own name with other parameters is the same file.
      const others = group.filter((file) => !target.endsWith(`/${nameOf(file)}`));
      return others.length >= Math.max(2, Math.min(MIN_REDIRECTED, files.length));
    })
    .flatMap(([, group]) => group.filter(({ state }) => state === 'read'));
}
