import type { Recipe } from './schema';

export const CRAWL_DEFAULTS = { concurrency: 2, delayMs: 500, robots: true, login: true };

export function crawlSettings(recipe: Recipe) {
  return { ...CRAWL_DEFAULTS, ...recipe.crawl };
}

/** A copy with other crawl settings. Those at their default are left unsaid. */
export function withCrawl({ crawl: old, ...recipe }: Recipe, change: Recipe['crawl']): Recipe {
  const said = Object.entries({ ...old, ...change }).filter(
    ([key, value]) => value !== undefined && value !== Reflect.get(CRAWL_DEFAULTS, key),
  );
  return said.length ? { ...recipe, crawl: Object.fromEntries(said) } : recipe;
}
