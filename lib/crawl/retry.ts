import type { ReadEnd } from '../read/reader';

const RETRIES = 3;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 15 * 60_000;
const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504, 522, 524]);

/** How long to wait before trying again, or undefined when the answer stands. */
export function retryWaitMs(
  { problem, status = 0, retryAfter }: ReadEnd,
  tries: number,
  now: number,
): number | undefined {
  const passing = problem?.reason === 'network' || problem?.reason === 'timeout' || PASSING_STATUSES.has(status);
  if (!passing || tries > RETRIES) return;
  const askedMs = /^\d+$/.test(retryAfter ?? '') ? Number(retryAfter) * 1000 : Date.parse(retryAfter ?? '') - now;
  // The jitter keeps pages that failed together from returning together.
  const backoffMs = FIRST_WAIT_MS * 2 ** (tries - 1) * (1 + Math.random() / 2);
  return Math.min(Math.max(backoffMs, askedMs || 0), LONGEST_WAIT_MS);
}

/** The server says that it is the one struggling, so the wait is for all its pages. */
export const isOverloaded = ({ status }: ReadEnd) => status === 429 || status === 503;
