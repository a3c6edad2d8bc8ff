import type { Scope } from '../crawl/scope';
import { NO_VALUES } from '../extract/values';
import { askOffscreen } from '../offscreen/document';
import type { Fetched } from './answer';
import type { FetchJob } from './fetch-page';
import { networkFailure } from './network-failure';
import type { Reader, ReadRequest, TextReader } from './reader';
import { listenToRequests, watchRequest } from './request-watch';
import { wallAt } from './walls';

const MAX_REDIRECTS = 20;

/** The worker's end of the fetched reader. The offscreen document does the fetching and parsing. */
export function openFetchedReader(
  run: number,
  scope: Scope,
  login: boolean,
  save?: (url: string, name: string) => Promise<void>,
  /** Puts a gateway between the reader and the network. */
  via?: (send: (job: FetchJob) => Promise<Fetched>) => (job: FetchJob) => Promise<Fetched>,
) {
  const sendVia = via?.((job) => askOffscreen('fetchPage', job));
  const stopListening = listenToRequests();
  const sources = scope.sources ?? 'http: https:';
  // Where no policy can hold the run to its sites, each redirect comes back here to be judged.
  const redirect = scope.sources ? 'follow' : 'manual';

  async function request(asked: Partial<ReadRequest> & { url: string }): Promise<Fetched> {
    const { url: address, page, detect, isSitemap, fileNo, wandered, validators, remember, copy, onReceived } = asked;
    const wanted = { page, detect, isSitemap, fileNo, wandered, validators, remember, copy };
    let url = address;
    let own = true;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      // Another site must not be able to send the run back with the person's cookies.
      own &&= scope.isOwn(url);
      const job = { ...wanted, run, sources, url, redirect, login: login && own } as const;
      if (sendVia) return sendVia(job);
      const { fetched, failure } = await watchRequest(url, async (explain) => {
        const fetched = await askOffscreen('fetchPage', job, onReceived);
        return { fetched, failure: fetched.problem?.reason === 'network' ? await explain() : undefined };
      });
      if (!failure) return fetched;
      const target = failure.redirectedTo;
      const refusal = target && scope.refusal(target);
      const wall = refusal && page && wallAt(target);
      if (target && refusal)
        return {
          finalUrl: target,
          status: failure.status,
          problem: wall || { ...refusal, message: `Redirected. ${refusal.message}` },
        };
      if (!target || redirect === 'follow') return networkFailure(url, failure.error);
      url = target;
    }
    return networkFailure(address, 'TOO_MANY_REDIRECTS');
  }

  const read: Reader = async (wanted, emit) => {
    const { values, file, ...end } = await request(wanted);
    if (file) await save?.(file.url, file.name).finally(() => askOffscreen('releaseFile', file.url));
    if (values || file) emit({ n: 0, values: values ?? { ...NO_VALUES, saved: file?.name } });
    return end;
  };
  const readText: TextReader = (url) => request({ url });

  async function close() {
    stopListening();
    await askOffscreen('closeFrame', run);
  }

  return { read, readText, close };
}
