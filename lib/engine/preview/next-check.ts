// The panel and `gleaner detect` both fetch a page's Next once, to see whether it works.
import type { PageValues } from '../../core/model/values';
import { isWebAddress, normaliseAddress } from '../../core/url/address';
import { hasNewCursor, hasPagingNumber, pageStepBetween } from '../../core/url/page-step';

/** Returns the page's Next if fetching it can change nothing. */
export function safeNextAddress(url: string, { next, actions }: PageValues): string | undefined {
  if (!next || !isWebAddress(next) || normaliseAddress(next) === normaliseAddress(url) || actions?.[next]) return;
  // An address that names no place may move a position in the session, and a run would then miss the first page.
  return hasPagingNumber(next) || hasNewCursor(url, next) || pageStepBetween(url, next).forward ? next : undefined;
}

/** Returns how many of the second page's items the first one lacks. */
export function countNewItems({ marks: first }: PageValues, { marks: second }: PageValues): number {
  if (second?.whole !== undefined && second.whole === first?.whole) return 0;
  const known = new Set(first?.items);
  return second?.items.filter((hash) => !known.has(hash)).length ?? 0;
}
