import type { Recipe } from './schema';

export const CRAWL_DEFAULTS = { concurrency: 2, delayMs: 500, robots: true, login: true };

export function crawlSettings(recipe: Recipe) {
  return { ...CRAWL_DEFAULTS, ...recipe.crawl };
}

/** Returns a copy with changed crawl settings, omitting those that are at their default. */
export function withCrawl({ crawl: old, ...recipe }: Recipe, change: Recipe['crawl']): Recipe {
  const changed = Object.entries({ ...old, ...change }).filter(
    ([key, value]) => value !== undefined && value !== Reflect.get(CRAWL_DEFAULTS, key),
  );
  return changed.length ? { ...recipe, crawl: Object.fromEntries(changed) } : recipe;
}
