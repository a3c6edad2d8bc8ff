import { permissionFor, siteNamed, siteOf } from '../address/sites';
import { startOrigins } from './ranges';
import type { Recipe } from './schema';

/** The sites that a run of the recipe may enter. One of them may be "*". */
export function sitesOf(recipe: Recipe): string[] {
  const further = (recipe.crawl?.sites ?? []).flatMap((entry) => siteNamed(entry) ?? []);
  return [...new Set([...Array.from(startOrigins(recipe.start.urls), siteOf), ...further])];
}

export function permissionsFor(recipe: Recipe): string[] {
  return sitesOf(recipe).map(permissionFor);
}

export function withSites(recipe: Recipe, sites: string[]): Recipe {
  const known = new Set(sitesOf(recipe));
  const added = [...new Set(sites)].filter((site) => !known.has(site) && siteNamed(site) === site);
  if (!added.length) return recipe;
  return { ...recipe, crawl: { ...recipe.crawl, sites: [...(recipe.crawl?.sites ?? []), ...added] } };
}

export function withoutSites(recipe: Recipe, dropped: Set<string>): Recipe {
  const { crawl: { sites = [], ...settings } = {}, ...rest } = recipe;
  const kept = sites.filter((site) => !dropped.has(site));
  if (kept.length === sites.length) return recipe;
  const crawl = kept.length ? { ...settings, sites: kept } : settings;
  return Object.keys(crawl).length ? { ...rest, crawl } : rest;
}
