import { unusedName } from '../../core/base/text';
import { META_COLUMNS } from '../../core/recipe/field';
import type { Recipe } from '../../core/recipe/schema';
import { columnsOf, pageTypeOf } from '../../core/recipe/scopes';
import { ALL_LINKS_SELECTOR } from '../../core/recipe/site-recipes';
import { pruneRecipe, withPage } from './changes';

export type StartSettings = Omit<Recipe['start'], 'page'>;

/** A carried column is renamed if a picked one has its name. Otherwise a file's old price would pass for the page's. */
export function withStartSettings(recipe: Recipe, { carry, ...starts }: StartSettings): Recipe {
  const bare = { ...recipe, start: { ...starts, page: recipe.start.page } };
  const taken = new Set([...columnsOf(bare), ...META_COLUMNS]);
  const columns = carry?.columns.map((name) => {
    const free = taken.has(name) ? unusedName(`${name} (given)`, [...taken, ...carry.columns]) : name;
    taken.add(free);
    return free;
  });
  return pruneRecipe(carry && columns ? { ...bare, start: { ...bare.start, carry: { ...carry, columns } } } : bare);
}

const isEveryLink = (type: string) => (link: { to: string; all?: boolean }) => link.to === type && !!link.all;

export function followsEveryLink(recipe: Recipe): boolean {
  return !!pageTypeOf(recipe, recipe.start.page).links?.some(isEveryLink(recipe.start.page));
}

export function withFollowEveryLink(recipe: Recipe, on: boolean): Recipe {
  if (on === followsEveryLink(recipe)) return recipe;
  const type = recipe.start.page;
  const page = pageTypeOf(recipe, type);
  const others = (page.links ?? []).filter((link) => !isEveryLink(type)(link));
  const links = on ? [...others, { selector: ALL_LINKS_SELECTOR, to: type, all: true }] : others;
  return withPage(recipe, type, { ...page, links: links.length ? links : undefined });
}
