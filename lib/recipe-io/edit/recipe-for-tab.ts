import { escapeRanges } from '../../core/recipe/ranges';
import { sitesOf, withSites } from '../../core/recipe/recipe-sites';
import type { Recipe } from '../../core/recipe/schema';
import { pageTypeOf } from '../../core/recipe/scopes';
import { pruneRecipe } from './changes';

/**
 * Returns the recipe for a tab that the user has already brought to its rows, so that page's steps are dropped. If the
 * tab shows a page of another `type` than the start's, the page types above it are dropped too.
 */
export function recipeForTab(
  recipe: Recipe,
  { url, type = recipe.start.page }: { url: string; type?: string },
): Recipe {
  const { steps, ...page } = pageTypeOf(recipe, type);
  const next = page.next?.by === 'auto' ? { ...page.next, by: 'click' as const } : page.next;
  const pages = { ...recipe.pages, [type]: { ...page, next, live: true } };
  return withSites(
    pruneRecipe({ ...recipe, pages, start: { page: type, urls: [escapeRanges(url)] } }),
    sitesOf(recipe),
  );
}
