import { siteScopeOf } from '../../core/model/site-scope';
import { siteOf } from '../../core/url/sites';
import { closeFetchFrame } from '../fetch/fetch-frames';
import { type HttpRequest, type HttpResponse, sendRequest } from '../fetch/send-request';

let fetches = 0;

/** An address as a run's fetch would get it, for the builder's own checks. It stays on its site. */
export async function fetchText(
  url: string,
  how: Pick<HttpRequest, 'login'> & Partial<Pick<HttpRequest, 'expects' | 'encoding'>>,
): Promise<HttpResponse> {
  const run = ++fetches;
  const { connectSrc: sources } = siteScopeOf([siteOf(url)]);
  try {
    return await sendRequest({
      run,
      url,
      sources: sources ?? 'http: https:',
      redirect: sources ? 'follow' : 'manual',
      expects: 'text',
      ...how,
    });
  } finally {
    await closeFetchFrame(run);
  }
}
