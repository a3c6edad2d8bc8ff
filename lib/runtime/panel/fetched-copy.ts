import { scopeOf } from '../../core/model/scope';
import { siteOf } from '../../core/url/sites';
import { type Download, download, type Request } from '../fetch/download';
import { closeFrame } from '../fetch/run-frames';

let fetches = 0;

/** An address as a run's fetch would get it, for the builder's own checks. It stays on its site. */
export async function fetchText(
  url: string,
  how: Pick<Request, 'login'> & Partial<Pick<Request, 'expects' | 'encoding'>>,
): Promise<Download> {
  const run = ++fetches;
  const { sources } = scopeOf([siteOf(url)]);
  try {
    return await download({
      run,
      url,
      sources: sources ?? 'http: https:',
      redirect: sources ? 'follow' : 'manual',
      expects: 'text',
      ...how,
    });
  } finally {
    await closeFrame(run);
  }
}
