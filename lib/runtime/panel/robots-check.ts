import { browser } from 'wxt/browser';
import { count } from '../../core/base/text';
import { expandAddresses } from '../../core/recipe/ranges';
import { usesLoginAt } from '../../core/recipe/recipe-sites';
import type { Recipe } from '../../core/recipe/schema';
import { robotsCache } from '../../engine/crawl/robots';
import { type Samples, sampleLinks } from '../../engine/preview/samples';
import { fetchText } from './fetched-copy';

const MAX_STARTS_CHECKED = 100;
const MAX_ORIGINS_CHECKED = 10;

type Rules = ReturnType<typeof robotsCache>;

export interface RobotsCheck {
  /** What a run would be refused: "the start page", "12 “book” pages". */
  refused: string[];
  delayMs: number;
}

const [signedIn, anonymous] = [true, false].map((login) =>
  robotsCache((url) => fetchText(url, { login }), Date.now),
) as [Rules, Rules];

/** Sets the start, Next and item addresses of the preview against robots.txt, on the sites that Gleaner may ask. */
export async function checkRobots(recipe: Recipe, samples: Samples): Promise<RobotsCheck> {
  const starts = Array.from(expandAddresses(recipe.start.urls ?? []).take(MAX_STARTS_CHECKED), (url) => ({
    url,
    what: 'start',
  }));
  const leads = sampleLinks(recipe, samples).map(({ url, type, isNext }) => ({
    url,
    what: isNext ? 'next' : `“${type}”`,
  }));
  const refused = new Map<string, Set<string>>();
  let delayMs = 0;
  const origins = Map.groupBy([...starts, ...leads], ({ url }) => new URL(url).origin);
  const visited = new Set(Array.from(samples.values(), ({ url }) => new URL(url).origin));
  for (const [origin, addresses] of origins.entries().take(MAX_ORIGINS_CHECKED)) {
    if (!visited.has(origin) && !(await browser.permissions.contains({ origins: [`${origin}/*`] }))) continue;
    const rules = await (usesLoginAt(recipe, origin) ? signedIn : anonymous)(origin);
    delayMs = Math.max(delayMs, rules.delayMs);
    for (const { url, what } of addresses) {
      if (rules.problemWith(url)?.reason === 'robots') refused.set(what, (refused.get(what) ?? new Set()).add(url));
    }
  }
  return {
    delayMs,
    refused: Array.from(refused, ([what, { size }]) => (size > 1 ? count(size, `${what} page`) : `the ${what} page`)),
  };
}
