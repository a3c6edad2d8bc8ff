import { extract } from '../extract/extract';
import type { PageValues } from '../extract/values';
import type { PageType } from '../recipe/schema';
import { decodeText } from './decode';
import type { ReadEnd, Reason } from './reader';
import { fetchOfRun } from './run-frames';

const TIMEOUT_MS = 30_000;
const MAX_PAGE_MB = 15;

export interface FetchJob {
  run: number;
  /** The run's `connect-src`. */
  sources: string;
  url: string;
  login: boolean;
  redirect: 'follow' | 'manual';
  /** Without one, the answer comes back as text. */
  page?: PageType;
}

export interface Fetched extends ReadEnd {
  values?: PageValues;
  text?: string;
}

/** One request, in the offscreen document. */
export async function fetchPage(job: FetchJob): Promise<Fetched> {
  const send = await fetchOfRun(job.run, job.sources);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const end: ReadEnd = { finalUrl: job.url };
  const fail = (reason: Reason, message: string): Fetched => ({ ...end, problem: { reason, message } });
  let text: string;
  try {
    const response = await send(job.url, {
      signal,
      cache: 'no-store',
      redirect: job.redirect,
      credentials: job.login ? 'include' : 'omit',
      headers: { accept: 'text/html,application/xhtml+xml,*/*;q=0.8' },
    });
    if (response.type === 'opaqueredirect') return fail('network', 'The page moved');
    const header = (name: string) => response.headers.get(name) ?? undefined;
    const [mime = '', charset] = (header('content-type') ?? '').split(/;.*?charset="?([^\s";]+)|;/i);
    end.status = response.status;
    // `response.url` has lost the fragment, which may be a route.
    end.finalUrl = response.redirected ? response.url : job.url;
    end.validators = { etag: header('etag'), lastModified: header('last-modified') };
    end.retryAfter = header('retry-after');
    if (!response.ok || (job.page && mime && !/html|\/xml/i.test(mime))) {
      await response.body?.cancel();
      return response.ok ? fail('not-a-page', `Not a web page but ${mime}`) : fail('http', `HTTP ${response.status}`);
    }
    const bytes = await bodyOf(response);
    if (!bytes) return fail('too-large', `The page is larger than the limit of ${MAX_PAGE_MB} MB`);
    text = decodeText(bytes, { charset });
  } catch {
    return signal.aborted ? fail('timeout', `No answer within ${TIMEOUT_MS / 1000} s`) : fail('network', 'No answer');
  }
  if (!job.page) return { ...end, text };
  return { ...end, values: extract(new DOMParser().parseFromString(text, 'text/html'), job.page, end.finalUrl) };
}

async function bodyOf(response: Response): Promise<Uint8Array | null> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_PAGE_MB * 2 ** 20) return null;
    chunks.push(chunk);
  }
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}
