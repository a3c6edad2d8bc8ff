import type { FetchResult } from '../../../core/model/reader';
import { siteScopeOf } from '../../../core/model/site-scope';
import { siteOf } from '../../../core/url/sites';
import type { FetchJob } from '../../rpc/offscreen-protocol';

/**
 * Lets Chrome follow a request's redirects, under a policy that keeps them on the request's own site. Without a host
 * permission, `webRequest` does not reveal a redirect's target, so the reader cannot follow it by hand.
 */
export function followingWithinSite(send: (job: FetchJob) => Promise<FetchResult>) {
  return (job: FetchJob): Promise<FetchResult> => {
    const { connectSrc } = siteScopeOf([siteOf(job.url)]);
    return send(connectSrc ? { ...job, sources: connectSrc, redirect: 'follow' } : job);
  };
}
