import { crawlSettings } from '../../core/recipe/crawl-settings';
import { sitesOf } from '../../core/recipe/recipe-sites';
import type { Recipe } from '../../core/recipe/schema';

/**
 * The parts of a recipe that govern a builder's requests. The recipe itself is not sent, because it may be unsaved
 * and may hold a million start addresses.
 */
export interface DraftPolicy {
  /** The stored recipe, which says whether requests go through the gateway. */
  recipeId?: number;
  sites: string[];
  login: boolean;
  concurrency: number;
  delayMs: number;
}

export function draftPolicyOf(recipe: Recipe, recipeId?: number): DraftPolicy {
  const { login, concurrency, delayMs } = crawlSettings(recipe);
  return { recipeId, sites: sitesOf(recipe), login, concurrency, delayMs };
}

/** Returns a recipe without pages that has the policy's settings. */
export function recipeWithPolicy({ recipeId, ...crawl }: DraftPolicy): Recipe {
  // A builder reads only what the person points it at, and it is what tells them about robots.txt.
  return { version: 1, name: '', start: { urls: [], page: '' }, pages: {}, crawl: { ...crawl, robots: false } };
}
