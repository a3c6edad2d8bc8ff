import { isWebAddress } from '../../core/url/address';
import { isLocalAddress, siteOf } from '../../core/url/sites';
import { mimeTypeOf, readResponseBody } from '../../page/parse/response-body';
import type { SheetLoader } from '../../page/parse/style-sheets';
import type { FetchJob } from '../rpc/offscreen-protocol';

const TIMEOUT_MS = 10_000;
const MAX_SHEET_BYTES = 5 * 2 ** 20;
/** A browser goes without a sheet that has one of these statuses too. */
const MISSING_STATUSES = new Set([404, 410]);

type Send = (url: string, init: RequestInit) => Promise<Response>;

/** Returns the loader for a page's style sheets. `send` is the function that fetched the page. */
export function styleSheetLoader(job: Pick<FetchJob, 'url' | 'login' | 'sources'>, send: Send): SheetLoader {
  return async (url) => {
    const isData = url.startsWith('data:');
    if (!isData && (!isWebAddress(url) || (isLocalAddress(url) && !isLocalAddress(job.url)))) return;
    const isOwn = !isData && siteOf(url) === siteOf(job.url);
    // Only a policy that names the run's sites keeps a redirect out of a private network.
    const isConfined = isOwn && job.sources.includes('//');
    try {
      const response = await (isOwn ? send : fetch)(url, {
        signal: AbortSignal.timeout(TIMEOUT_MS),
        cache: 'no-cache',
        credentials: isOwn && job.login ? 'include' : 'omit',
        redirect: isConfined ? 'follow' : 'error',
        headers: { accept: 'text/css,*/*;q=0.1' },
      });
      if (!response.ok || /html/.test(mimeTypeOf(response))) {
        await response.body?.cancel();
        return response.ok || MISSING_STATUSES.has(response.status) ? { text: '', url } : undefined;
      }
      const body = await readResponseBody(response, 'data');
      if ('reason' in body || body.length > MAX_SHEET_BYTES) return;
      return { text: new TextDecoder().decode(body), url: response.url || url };
    } catch {
      return;
    }
  };
}
