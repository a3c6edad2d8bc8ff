import { CRAWL_DEFAULTS, type Recipe } from './schema';

/** A copy with other crawl settings. Those at their default are left unsaid. */
export function withCrawl({ crawl: old, ...recipe }: Recipe, change: Recipe['crawl']): Recipe {
  const said = Object.entries({ ...old, ...change }).filter(
    ([key, value]) => value !== undefined && value !== Reflect.get(CRAWL_DEFAULTS, key),
  );
  return said.length ? { ...recipe, crawl: Object.fromEntries(said) } : recipe;
}
