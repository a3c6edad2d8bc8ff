import type { ReadEnd } from '../../core/model/reader';

export const RETRIES = 3;
const FIRST_WAIT_MS = 500;
const PASSING_REASONS = new Set(['network', 'unreachable', 'timeout']);
const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504, 522, 524]);

/** Whether asking again could give another answer. */
export function mayPass({ problem, status = 0 }: ReadEnd): boolean {
  return problem?.reason === 'http' ? PASSING_STATUSES.has(status) : PASSING_REASONS.has(problem?.reason ?? '');
}

/** The jitter keeps pages that failed together from returning together. */
export function backoffMs(tries: number, random = Math.random): number {
  return FIRST_WAIT_MS * 2 ** (tries - 1) * (1 + random() / 2);
}

/** What Retry-After asks for. A date is set against the server's own clock, since ours may be wrong. */
export function askedWaitMs({ retryAfter = '', date = '' }: ReadEnd, now: number): number {
  const ms = /^\d+(\.\d+)?$/.test(retryAfter)
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter) - (Date.parse(date) || now);
  return Math.max(ms || 0, 0);
}
