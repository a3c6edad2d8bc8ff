import { PRACTICE_SITE } from '../base/practice-address';
import { hostPermissionFor, siteNamed, siteOf } from '../url/sites';
import { crawlSettings, withCrawl } from './crawl-settings';
import { startOrigins } from './ranges';
import type { Recipe } from './schema';
import { namedAddresses } from './start';

/** The sites are cached because a recipe may list a million addresses, and screens ask on every render. */
const startSites = new WeakMap<Recipe['start'], string[]>();

/** Returns the sites that a run of the recipe may enter. One of them may be "*". */
export function sitesOf(recipe: Recipe): string[] {
  const further = (recipe.crawl?.sites ?? []).flatMap((entry) => siteNamed(entry) ?? []);
  const own = startSites.get(recipe.start) ?? Array.from(startOrigins(namedAddresses(recipe)), siteOf);
  startSites.set(recipe.start, own);
  return [...new Set([...own, ...further])];
}

export function hostPermissionsFor(recipe: Recipe): string[] {
  return sitesOf(recipe)
    .filter((site) => site !== PRACTICE_SITE)
    .map(hostPermissionFor);
}

export function withSites(recipe: Recipe, sites: string[]): Recipe {
  const known = new Set(sitesOf(recipe));
  const added = [...new Set(sites)].filter((site) => !known.has(site) && siteNamed(site) === site);
  if (!added.length) return recipe;
  return withCrawl(recipe, { sites: [...(recipe.crawl?.sites ?? []), ...added] });
}

export function withoutSites(recipe: Recipe, dropped: Set<string>): Recipe {
  const sites = recipe.crawl?.sites?.filter((site) => !dropped.has(site));
  return withCrawl(recipe, { sites: sites?.length ? sites : undefined });
}

/** Only the sites that the recipe names get the user's cookies, and only if it uses their login. */
export const usesLoginAt = (recipe: Recipe, url: string) =>
  crawlSettings(recipe).login && sitesOf(recipe).includes(siteOf(url));
