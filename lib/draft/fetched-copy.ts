import { siteOf } from '../address/sites';
import { scopeOf } from '../crawl/scope';
import { type Fetched, fetchPage } from '../read/fetch-page';
import { closeFrame } from '../read/run-frames';

let fetches = 0;

/** An address as a run's fetch would get it, for the builder's own checks. It stays on its site. */
export async function fetchText(url: string): Promise<Fetched> {
  const run = ++fetches;
  const { sources } = scopeOf([siteOf(url)]);
  try {
    return await fetchPage(
      { run, url, sources: sources ?? 'http: https:', redirect: sources ? 'follow' : 'manual', login: true },
      () => {},
    );
  } finally {
    await closeFrame(run);
  }
}
