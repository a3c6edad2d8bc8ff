// The panel and `gleaner detect` both fetch a page's Next once, to see whether it works.
import type { PageValues } from '../../core/model/values';
import { isWebAddress, normaliseAddress } from '../../core/url/address';
import { namesPlace } from '../../core/url/page-step';

/** Matches a session's id in an address, which reaches the session without a cookie. */
const SESSION_IN_ADDRESS = /[?&;][\w-]*(sess\w*|sid|cftoken)=/i;

/**
 * Returns how the page's Next can be fetched so that nothing changes, if it can. An address that names no place may move
 * a position in the session, and a run would then miss the first page, so it is only safe without the login.
 */
export function safeNextFetch(url: string, { next, actions }: PageValues): { url: string; login: boolean } | undefined {
  if (!next || !isWebAddress(next) || normaliseAddress(next) === normaliseAddress(url) || actions?.[next]) return;
  const login = namesPlace(url, next);
  return login || !SESSION_IN_ADDRESS.test(next) ? { url: next, login } : undefined;
}

/** Returns how many of the second page's items the first one lacks. */
export function countNewItems({ marks: first }: PageValues, { marks: second }: PageValues): number {
  if (second?.whole !== undefined && second.whole === first?.whole) return 0;
  const known = new Set(first?.items);
  return second?.items.filter((hash) => !known.has(hash)).length ?? 0;
}
