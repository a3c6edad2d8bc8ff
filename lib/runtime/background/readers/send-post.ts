import type { FetchResult, Problem } from '../../../core/model/reader';
import { addressWithBody, mutationIn, postRequestFor } from '../../../core/recipe/post';
import type { Post } from '../../../core/recipe/schema';
import { withParameter } from '../../../core/url/address';
import { siteOf } from '../../../core/url/sites';
import { refusalOfAction } from '../../../engine/crawl/link-refusal';
import type { FetchJob } from '../../rpc/offscreen-protocol';

/** The answer to one request. `redirectTo` is the target of an HTTP redirect. */
export type Hop = FetchResult & { redirectTo?: string };

const BODY_KEEPING_STATUSES = new Set([307, 308]);

/** Sends one job as a POST. The result's addresses have the parameters that went into the body, so that paging can go on. */
export async function sendPost(
  job: FetchJob,
  post: Post,
  allowedActions: string[],
  send: (job: FetchJob) => Promise<Hop>,
): Promise<Hop> {
  const request = postRequestFor(job.url, post);
  const mutation = mutationIn(request);
  const refusal: Problem | undefined = mutation
    ? { reason: 'forbidden', message: `The request is ${mutation}, and Gleaner only reads` }
    : refusalOfAction({ url: addressWithBody(job.url, post) }, allowedActions);
  if (refusal) return { finalUrl: job.url, problem: refusal };

  const { redirectTo, refreshTo, ...answer } = await send({ ...job, post: request });
  const result = { ...answer, finalUrl: job.url };
  if (!redirectTo) return result;
  const problem = redirectProblemOf(job.url, redirectTo, answer.status ?? 0);
  if (problem) return { ...result, problem };
  return { ...result, redirectTo: request.moved.reduce((url, pair) => withParameter(url, ...pair), redirectTo) };
}

/** Without its body the request would ask for something else, and the answer could pass for the wanted rows. */
function redirectProblemOf(from: string, to: string, status: number): Problem | undefined {
  if (!BODY_KEEPING_STATUSES.has(status))
    return { reason: 'redirects', message: `The POST was redirected to ${to} without its body (HTTP ${status})` };
  if (siteOf(to) !== siteOf(from) || (from.startsWith('https:') && !to.startsWith('https:')))
    return { reason: 'forbidden', message: `The POST was redirected to ${to}, where its body is not sent` };
}
