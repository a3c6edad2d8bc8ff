import { escapeRanges } from './ranges';
import { sitesOf, withSites } from './recipe-sites';
import type { Recipe } from './schema';
import { columnsOf, pageTypeOf } from './scopes';

/**
 * Returns the recipe for a tab that the user has already brought to its rows, so the start page's steps are dropped.
 */
export function recipeForTab(recipe: Recipe, url: string): Recipe {
  const { steps, ...page } = pageTypeOf(recipe, recipe.start.page);
  const next = page.next?.by === 'auto' ? { ...page.next, by: 'click' as const } : page.next;
  const pages = { ...recipe.pages, [recipe.start.page]: { ...page, next, live: true } };
  const moved = { ...recipe, pages, start: { page: recipe.start.page, urls: [escapeRanges(url)] } };
  return withSites({ ...moved, columns: columnsOf(moved) }, sitesOf(recipe));
}
