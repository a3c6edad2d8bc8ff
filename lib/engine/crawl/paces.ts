import { CRAWL_DEFAULTS, crawlSettings } from '../../core/recipe/crawl-settings';
import type { Recipe } from '../../core/recipe/schema';
import type { PaceSettings } from './throttle';

export const PACES = {
  Gentle: { concurrency: 1, delayMs: 2000 },
  Normal: { concurrency: CRAWL_DEFAULTS.concurrency, delayMs: CRAWL_DEFAULTS.delayMs },
  Fast: { concurrency: 6, delayMs: 0 },
} satisfies Record<string, PaceSettings>;

export type PaceName = keyof typeof PACES;

/** What a site is assumed to take over a page, before a run has measured it. */
const USUAL_ANSWER_MS = 500;

/** Returns undefined when the recipe has numbers of its own. */
export function paceOf(recipe: Recipe): PaceName | undefined {
  const { concurrency, delayMs } = crawlSettings(recipe);
  const names = Object.keys(PACES) as PaceName[];
  return names.find((name) => PACES[name].concurrency === concurrency && PACES[name].delayMs === delayMs);
}

export function estimateMs(pages: number, { concurrency, delayMs }: PaceSettings, crawlDelayMs = 0): number {
  return pages * Math.max(delayMs, crawlDelayMs, USUAL_ANSWER_MS / concurrency);
}
