import { unusedName } from '../../core/base/words';
import { META_COLUMNS } from '../../core/recipe/field';
import { EVERY_LINK } from '../../core/recipe/jobs';
import type { Recipe } from '../../core/recipe/schema';
import { columnsOf, pageTypeOf } from '../../core/recipe/scopes';
import { tidied, withPage } from './changes';

export type Starts = Omit<Recipe['start'], 'page'>;

/** A carried column gives way to a picked one of its name. Under one name, a file's old price would pass for the page's. */
export function withStarts(recipe: Recipe, { carry, ...starts }: Starts): Recipe {
  const bare = { ...recipe, start: { ...starts, page: recipe.start.page } };
  const taken = new Set([...columnsOf(bare), ...META_COLUMNS]);
  const columns = carry?.columns.map((name) => {
    const free = taken.has(name) ? unusedName(`${name} (given)`, [...taken, ...carry.columns]) : name;
    taken.add(free);
    return free;
  });
  return tidied(carry && columns ? { ...bare, start: { ...bare.start, carry: { ...carry, columns } } } : bare);
}

const isEveryLink = (type: string) => (link: { to: string; all?: boolean }) => link.to === type && !!link.all;

export function followsEveryLink(recipe: Recipe): boolean {
  return !!pageTypeOf(recipe, recipe.start.page).links?.some(isEveryLink(recipe.start.page));
}

export function withEveryLink(recipe: Recipe, on: boolean): Recipe {
  if (on === followsEveryLink(recipe)) return recipe;
  const type = recipe.start.page;
  const page = pageTypeOf(recipe, type);
  const others = (page.links ?? []).filter((link) => !isEveryLink(type)(link));
  const links = on ? [...others, { selector: EVERY_LINK, to: type, all: true }] : others;
  return withPage(recipe, type, { ...page, links: links.length ? links : undefined });
}
