import type { Exchange } from '../../core/model/exchange';
import type { PageType, Post } from '../../core/recipe/schema';
import { isRepeatableRequest } from '../../page/site-data/repeatable';
import { mayHoldToken, responsesMatching } from '../../page/site-data/response-pattern';
import { parseTypedPost } from '../../recipe-io/validate/check-post';

/** Returns the request behind a page type's response, if a recipe may hold it: it has no token, and only reads. */
export function apiRequestOf(
  { response }: PageType,
  exchanges: Exchange[],
  pageUrl: string,
): { url: string; post?: Post } | undefined {
  const request = response && responsesMatching(response, exchanges, pageUrl)[0]?.request;
  if (!request || mayHoldToken(request) || !isRepeatableRequest(request)) return;
  const { method, url, body = '' } = request;
  if (method === 'GET') return { url };
  try {
    return method === 'POST' ? { url, post: parseTypedPost(body) } : undefined;
  } catch {
    return undefined;
  }
}
