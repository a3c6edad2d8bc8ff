import type { Problem } from '../read/reader';
import type { Recipe } from '../recipe/schema';
import { count } from '../words';
import { TRIAL_MAX_PAGES } from './trial';

export function limitsOf(recipe: Recipe, trial: boolean) {
  const maxDepth = recipe.crawl?.maxDepth ?? Infinity;
  const maxPages = Math.min(recipe.crawl?.maxPages ?? Infinity, trial ? TRIAL_MAX_PAGES : Infinity);
  const past = (what: string): Problem => ({ reason: 'limit', message: `Not read, past the limit of ${what}` });
  return {
    maxPages,
    maxDepth,
    exceeded(depth: number, admitted: number): Problem | undefined {
      if (depth > maxDepth) return past(`${count(maxDepth, 'link')} from the start`);
      if (admitted >= maxPages) return past(count(maxPages, 'page'));
    },
  };
}
