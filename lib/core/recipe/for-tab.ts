import { withoutRanges } from './ranges';
import type { Recipe } from './schema';
import { columnsOf, pageTypeOf } from './scopes';
import { sitesOf, withSites } from './sites-of';

/** The recipe for a tab that the person has brought to its rows themselves, so that the start page's steps are done. */
export function forTab(recipe: Recipe, url: string): Recipe {
  const { steps, ...page } = pageTypeOf(recipe, recipe.start.page);
  const next = page.next?.by === 'auto' ? { ...page.next, by: 'click' as const } : page.next;
  const pages = { ...recipe.pages, [recipe.start.page]: { ...page, next, live: true } };
  const moved = { ...recipe, pages, start: { page: recipe.start.page, urls: [withoutRanges(url)] } };
  return withSites({ ...moved, columns: columnsOf(moved) }, sitesOf(recipe));
}
