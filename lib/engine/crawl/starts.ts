import type { Run } from '../../core/model/records';
import { countAddresses, expandAddresses } from '../../core/recipe/ranges';
import type { Recipe } from '../../core/recipe/schema';
import { MAX_START_ADDRESSES } from '../../core/recipe/start';
import type { StartAddress } from '../rows/derive';
import { limitsOf } from './limits';
import { sitemapStarts } from './sitemap-starts';
import { trialStarts } from './trial';

export interface RunStarts {
  each(): IteratorObject<StartAddress>;
  /** How many pages there are, and how many of them the run's limits let in. */
  all: number;
  admitted: number;
}

/** `open` gives a file of the recipe's sitemap. */
export async function runStartsOf(
  recipe: Recipe,
  { trial, byHand }: Pick<Run, 'trial' | 'byHand'>,
  open: Parameters<typeof sitemapStarts>[2],
): Promise<RunStarts> {
  const wanted = trial ? trialStarts(recipe) : Infinity;
  const max = Math.min(wanted, limitsOf(recipe, trial).maxPages, MAX_START_ADDRESSES);
  const counted = (each: RunStarts['each'], n: number) => ({
    each,
    all: Math.min(n, wanted),
    admitted: Math.min(n, max),
  });
  // Pages added by hand may all have one address, so each has its number as an input.
  if (byHand) return counted(() => byHand.values().map((url, i) => ({ url, inputs: [String(i)] })), byHand.length);
  const { urls, carry } = recipe.start;
  if (urls) {
    const expanded = (pattern: string, i: number) =>
      expandAddresses([pattern]).map((url) => ({
        url,
        carried: carry?.rows[i],
        range: url === pattern ? undefined : pattern,
      }));
    return counted(() => urls.values().flatMap(expanded), countAddresses(urls));
  }
  const listed = await sitemapStarts(recipe, max, open);
  return counted(() => listed.values(), listed.filter(({ isSitemap }) => !isSitemap).length);
}
