import type { ReadRequest } from '../../../core/model/read-request';
import type { FetchResult, Politeness, Reader } from '../../../core/model/reader';
import type { SiteScope } from '../../../core/model/site-scope';
import { refusedRedirectProblem } from '../../../page/parse/blockers';
import { networkFailure } from '../../fetch/network-failure';
import type { FetchJob } from '../../rpc/offscreen-protocol';
import { callOffscreen } from './offscreen-document';
import { listenToRequests, watchRequest } from './request-watch';

const MAX_REDIRECTS = 20;

/** Returns a reader that has the offscreen document fetch and parse, and that follows redirects itself. */
export function openFetchedReader(
  run: number,
  scope: SiteScope,
  login: boolean,
  save?: (url: string, name: string) => Promise<void>,
  /** Wraps the function that sends a request, as a gateway does. The wrapped function follows redirects itself. */
  wrapSend?: (send: (job: FetchJob) => Promise<FetchResult>) => (job: FetchJob) => Promise<FetchResult>,
) {
  const sendWrapped = wrapSend?.((job) => callOffscreen('fetchPage', job));
  const stopListening = listenToRequests();
  const sources = scope.connectSrc ?? 'http: https:';

  async function fetchFollowingRedirects(original: ReadRequest, politeness?: Politeness): Promise<FetchResult> {
    const address = original.url;
    // The tab options are not sent, since they grow with the list.
    const request = original.kind === 'page' ? { ...original, tab: undefined } : original;
    const validators = original.kind === 'page' ? original.validators : undefined;
    /** Returns the end of the visit if a redirect leads where the run may not read. */
    async function refusalOf(target: string, status?: number): Promise<FetchResult | undefined> {
      const refusal = scope.refusal(target) ?? (await politeness?.refusal(target));
      return refusal && { finalUrl: target, status, problem: refusedRedirectProblem(target, refusal) };
    }
    let url = address;
    let isOnOwnSites = true;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      // Another site must not be able to send the run back with the person's cookies.
      isOnOwnSites &&= scope.isOwn(url);
      // Redirects are manual, so that each target is checked before it is requested.
      const job = { request, validators, run, sources, url, redirect: 'manual', login: login && isOnOwnSites } as const;
      if (sendWrapped) {
        const fetched = await sendWrapped(job);
        return (fetched.finalUrl !== url && (await refusalOf(fetched.finalUrl, fetched.status))) || fetched;
      }
      const { fetched, failure } = await watchRequest(url, async (waitForFailure) => {
        const fetched = await callOffscreen('fetchPage', job, politeness?.onReceived);
        // `fetch` reports a manual redirect only as a status of 0.
        const failure = fetched.problem?.reason === 'network' ? await waitForFailure(fetched.status === 0) : undefined;
        return { fetched, failure };
      });
      if (!failure) return fetched;
      if (!failure.redirectedTo) return networkFailure(url, failure.error);
      const refused = await refusalOf(failure.redirectedTo, failure.status);
      if (refused) return refused;
      url = failure.redirectedTo;
    }
    return networkFailure(address, 'TOO_MANY_REDIRECTS');
  }

  const read: Reader = async (request, emit, _, politeness) => {
    const { content, file, ...end } = await fetchFollowingRedirects(request, politeness);
    if (file) await save?.(file.url, file.name).finally(() => callOffscreen('releaseFile', file.url));
    if (file) emit({ n: 0, content: { kind: 'file', name: file.name } });
    else if (content) emit({ n: 0, content });
    return end;
  };

  async function close() {
    stopListening();
    await callOffscreen('closeFetchFrame', run);
  }

  return { read, close };
}
