import { extract } from '../extract/extract';
import type { PageValues } from '../extract/values';
import type { PageType } from '../recipe/schema';
import { bodyOf } from './body';
import { decodeText } from './decode';
import { detectedIn } from './detected';
import { isNestedTooDeep, TOO_DEEP } from './nesting';
import { parsePage } from './parse-page';
import type { Problem, ReadEnd } from './reader';
import { fetchOfRun } from './run-frames';
import { CHALLENGE, isChallenge, wallOf } from './walls';

const TIMEOUT_MS = 30_000;
const WALL_STATUSES = new Set([401, 403, 429, 503]);

const NO_ANSWER: Problem = { reason: 'network', message: 'No answer' };
const TIMED_OUT: Problem = { reason: 'timeout', message: `No answer within ${TIMEOUT_MS / 1000} s` };

export interface FetchJob {
  run: number;
  /** The run's `connect-src`. */
  sources: string;
  url: string;
  login: boolean;
  redirect: 'follow' | 'manual';
  /** Without one, the answer comes back as text. */
  page?: PageType;
  detect?: boolean;
}

export interface Fetched extends ReadEnd {
  values?: PageValues;
  text?: string;
}

/** One request, in the offscreen document. */
export async function fetchPage(job: FetchJob, onReceived: () => void): Promise<Fetched> {
  const { text, ...end } = await download(job);
  if (text === undefined || !job.page) return end.problem ? end : { ...end, text };
  if (!end.problem) {
    onReceived();
    // Parsing waits behind sending and receiving, so that the connections are never idle meanwhile.
    await scheduler.postTask(() => {}, { priority: 'background' });
  }
  if (isNestedTooDeep(text)) return { ...end, problem: end.problem ?? TOO_DEEP };
  const document = parsePage(text);
  const detected = job.detect && !end.problem ? detectedIn(document, end.finalUrl) : undefined;
  const values = end.problem ? undefined : extract(document, job.page, end.finalUrl);
  const problem =
    wallOf(document, detected?.page.lists ? detected.values : values, job.url, end.finalUrl) ?? end.problem;
  return problem ? { ...end, problem } : { ...end, values, detected };
}

/** It has text beside a problem when an error page may turn out to be a wall. */
async function download(job: FetchJob): Promise<Fetched> {
  const send = await fetchOfRun(job.run, job.sources);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  try {
    const response = await send(job.url, {
      signal: patience.signal,
      cache: 'no-store',
      redirect: job.redirect,
      credentials: job.login ? 'include' : 'omit',
      headers: { accept: 'text/html,application/xhtml+xml,*/*;q=0.8' },
    });
    return await received(response, job);
  } catch {
    return { finalUrl: job.url, problem: patience.signal.aborted ? TIMED_OUT : NO_ANSWER };
  } finally {
    clearTimeout(timer);
  }
}

async function received(response: Response, { url, page }: FetchJob): Promise<Fetched> {
  const { status, ok, headers } = response;
  if (response.type === 'opaqueredirect') return { finalUrl: url, problem: NO_ANSWER };
  const header = (name: string) => headers.get(name) ?? undefined;
  const end: ReadEnd = {
    status,
    // `response.url` has lost the fragment, which may be a route.
    finalUrl: response.redirected ? response.url : url,
    validators: { etag: header('etag'), lastModified: header('last-modified') },
    ...(!ok && {
      problem: { reason: 'http', message: `HTTP ${status}` },
      retryAfter: header('retry-after'),
      date: header('date'),
    }),
  };
  const challenged = !!page && isChallenge(headers);
  if (challenged || !(ok || (page && WALL_STATUSES.has(status)))) {
    await response.body?.cancel();
    return challenged ? { ...end, problem: CHALLENGE } : end;
  }
  const body = await bodyOf(response, !!page);
  if ('reason' in body) return { problem: body, ...end };
  return {
    ...end,
    text: decodeText(body, { charset: /charset="?([^\s";]+)/i.exec(header('content-type') ?? '')?.[1] }),
  };
}
