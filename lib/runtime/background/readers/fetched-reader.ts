import type { ReadRequest } from '../../../core/model/read-request';
import type { FetchResult, Politeness, Reader } from '../../../core/model/reader';
import type { SiteScope } from '../../../core/model/site-scope';
import { refusedRedirectProblem } from '../../../page/parse/blockers';
import { networkFailure } from '../../fetch/network-failure';
import type { FetchJob } from '../../rpc/offscreen-protocol';
import { callOffscreen } from './offscreen-document';
import { listenToRequests, watchRequest } from './request-watch';

const MAX_REDIRECTS = 20;

/** The worker's end of the fetched reader. The offscreen document does the fetching and parsing. */
export function openFetchedReader(
  run: number,
  scope: SiteScope,
  login: boolean,
  save?: (url: string, name: string) => Promise<void>,
  /** Puts a gateway between the reader and the network. */
  via?: (send: (job: FetchJob) => Promise<FetchResult>) => (job: FetchJob) => Promise<FetchResult>,
) {
  const sendVia = via?.((job) => callOffscreen('fetchPage', job));
  const stopListening = listenToRequests();
  const sources = scope.connectSrc ?? 'http: https:';

  async function follow(wanted: ReadRequest, politeness?: Politeness): Promise<FetchResult> {
    const address = wanted.url;
    // What a tab needs stays here, since it grows with the list.
    const request = wanted.kind === 'page' ? { ...wanted, tab: undefined } : wanted;
    const validators = wanted.kind === 'page' ? wanted.validators : undefined;
    /** The end of a visit whose redirect leads where the run may not read. */
    async function refusing(target: string, status?: number): Promise<FetchResult | undefined> {
      const refusal = scope.refusal(target) ?? (await politeness?.refusal(target));
      return refusal && { finalUrl: target, status, problem: refusedRedirectProblem(target, refusal) };
    }
    let url = address;
    let own = true;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      // Another site must not be able to send the run back with the person's cookies.
      own &&= scope.isOwn(url);
      // Each redirect comes back here, to be judged before its target is requested.
      const job = { request, validators, run, sources, url, redirect: 'manual', login: login && own } as const;
      if (sendVia) {
        const fetched = await sendVia(job);
        return (fetched.finalUrl !== url && (await refusing(fetched.finalUrl, fetched.status))) || fetched;
      }
      const { fetched, failure } = await watchRequest(url, async (explain) => {
        const fetched = await callOffscreen('fetchPage', job, politeness?.onReceived);
        // All that `fetch` tells of a redirect is a status of 0.
        const failure = fetched.problem?.reason === 'network' ? await explain(fetched.status === 0) : undefined;
        return { fetched, failure };
      });
      if (!failure) return fetched;
      if (!failure.redirectedTo) return networkFailure(url, failure.error);
      const refused = await refusing(failure.redirectedTo, failure.status);
      if (refused) return refused;
      url = failure.redirectedTo;
    }
    return networkFailure(address, 'TOO_MANY_REDIRECTS');
  }

  const read: Reader = async (request, emit, _, politeness) => {
    const { content, file, ...end } = await follow(request, politeness);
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
