import type { ReadEnd } from '../../core/model/reader';

const FIRST_EXTRA_MS = 250;
const MAX_EXTRA_MS = 30_000;
const EASING = 0.85;
const NEGLIGIBLE_MS = 20;

/** True if the server says that it is struggling, so that all its pages must wait. */
export const isOverloaded = ({ status }: ReadEnd) => status === 429 || status === 503;

export const increasedDelayMs = (extraMs: number) => Math.min(Math.max(2 * extraMs, FIRST_EXTRA_MS), MAX_EXTRA_MS);

/** Applies only after a page that was read. An error page comes quickly, and must never speed a crawl up. */
export const decreasedDelayMs = (extraMs: number) => (extraMs < NEGLIGIBLE_MS ? 0 : extraMs * EASING);
