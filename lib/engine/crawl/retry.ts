import type { ReadEnd } from '../../core/model/reader';

export const MAX_RETRIES = 3;
const FIRST_WAIT_MS = 500;
const RETRYABLE_REASONS = new Set(['network', 'unreachable', 'timeout', 'cut-short', 'empty']);
const RETRYABLE_STATUSES = new Set([408, 429, 500, 502, 503, 504, 522, 524]);

/** Whether asking again could give another answer. */
export function isRetryable({ problem, status = 0 }: ReadEnd): boolean {
  return problem?.reason === 'http' ? RETRYABLE_STATUSES.has(status) : RETRYABLE_REASONS.has(problem?.reason ?? '');
}

/** The jitter keeps pages that failed together from returning together. */
export function retryDelayMs(tries: number, random = Math.random): number {
  return FIRST_WAIT_MS * 2 ** (tries - 1) * (1 + random() / 2);
}

/** What Retry-After asks for. A date is set against the server's own clock, since ours may be wrong. */
export function retryAfterMs({ retryAfter = '', date = '' }: ReadEnd, now: number): number {
  const ms = /^\d+(\.\d+)?$/.test(retryAfter)
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter) - (Date.parse(date) || now);
  return Math.max(ms || 0, 0);
}
