import { browser } from 'wxt/browser';
import { messageOf } from '../../core/base/errors';
import type { Content } from '../../core/model/content';
import type { ReadRequest } from '../../core/model/read-request';
import type { FetchResult } from '../../core/model/reader';
import { siteScopeOf } from '../../core/model/site-scope';
import type { Recipe } from '../../core/recipe/schema';
import { loadRun } from '../../data/store/runs';
import { type DraftPolicy, recipeWithPolicy } from '../rpc/draft-policy';
import { openReaders } from './open-readers';
import { withOffscreen } from './readers/offscreen-document';
import { allowedActionsOf, resolveTransport } from './transport';

/** A host may be on hold for hours. The limit is above the 90 s that a request through a gateway may take. */
const DRAFT_TIMEOUT_MS = 120_000;
const NEXT_TRIAL_TIMEOUT_MS = 20_000;
/** A builder's reads come in bursts, so the offscreen document stays open for the next one. */
const KEEP_OFFSCREEN_MS = 5000;

type ReaderOptions = Partial<Parameters<typeof openReaders>[2]>;

/** Readers outside a run get negative ids, since runs count up from 1. */
let lastId = 0;
let nextTrial: AbortController | undefined;
let dataTrial: AbortController | undefined;

/** Ends the panel's trial of a Next button, which must not go on beside a run or a later trial. */
export function cancelNextTrial(): void {
  nextTrial?.abort();
}

/** Ends the panel's look at a page's responses, for the same reason. */
export function cancelDataTrial(): void {
  dataTrial?.abort();
}

/** Reads one page outside any run, under a run's policies or else the default ones. */
export async function readOnce({ runId, request }: { request: ReadRequest; runId?: number }): Promise<FetchResult> {
  if (!runId) {
    const start = { urls: [new URL(request.url).origin], page: '' };
    return readUnder({ version: 1, name: '', start, pages: {} }, request);
  }
  const { run, recipe } = await loadRun(runId);
  const tab = { allowedActions: await allowedActionsOf(run.recipeId) };
  const transport = await resolveTransport(run.recipeId, recipe);
  return readUnder(recipe, request.kind === 'page' ? { ...request, tab } : request, transport);
}

/** Reads one address for the panel or the dashboard. A person is waiting, so a failed request is not tried again. */
export async function readForDraft({
  request,
  policy,
}: {
  request: ReadRequest;
  policy: DraftPolicy;
}): Promise<FetchResult> {
  const { url } = request;
  const refusal = siteScopeOf(policy.sites).refusal(url);
  if (refusal) return { finalUrl: url, problem: refusal };
  const recipe = recipeWithPolicy(policy);
  const timeout = AbortSignal.timeout(DRAFT_TIMEOUT_MS);
  const signals = [timeout];
  const isNextTrial = request.kind === 'page' && request.tab?.isNextTrial;
  if (isNextTrial) {
    cancelNextTrial();
    nextTrial = new AbortController();
    signals.push(nextTrial.signal, AbortSignal.timeout(NEXT_TRIAL_TIMEOUT_MS));
  }
  if (request.kind === 'page' && request.include?.exchanges) {
    cancelDataTrial();
    dataTrial = new AbortController();
    signals.push(dataTrial.signal);
  }
  try {
    const transport = policy.recipeId === undefined ? {} : await resolveTransport(policy.recipeId, recipe);
    if (isNextTrial && transport.gateway) throw new Error('A gateway cannot click Next');
    const lacksHostPermission = !(await browser.permissions.contains({ origins: [`${new URL(url).origin}/*`] }));
    void withOffscreen(() => new Promise((resolve) => setTimeout(resolve, KEEP_OFFSCREEN_MS))).catch(() => {});
    return await readUnder(recipe, request, {
      ...transport,
      lacksHostPermission,
      maxRetries: 0,
      signal: AbortSignal.any(signals),
    });
  } catch (error) {
    const message = timeout.aborted ? `${new URL(url).host} is being given a break` : messageOf(error);
    return { finalUrl: url, problem: { reason: 'unreachable', message: message.replace(/\.$/, '') } };
  }
}

/** Throws where a run would pause. */
function readUnder(recipe: Recipe, request: ReadRequest, options: ReaderOptions = {}): Promise<FetchResult> {
  return withOffscreen(async () => {
    const halt = new AbortController();
    const signal = options.signal ? AbortSignal.any([halt.signal, options.signal]) : halt.signal;
    const readers = openReaders(--lastId, recipe, {
      ...options,
      signal,
      skipWalls: true,
      pause: ({ message }) => halt.abort(new Error(message)),
      onHiddenTab: (tab) =>
        tab !== undefined && halt.abort(new Error('The page shows its content only in a window that is seen.')),
      log: () => {},
      onHold: () => {},
    });
    const contents: Content[] = [];
    const end = await readers.read(request, ({ content }) => contents.push(content), signal).finally(readers.close);
    return { ...end, content: contents[0], ...(contents.length > 1 && { laterContents: contents.slice(1) }) };
  });
}
