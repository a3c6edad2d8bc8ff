import { fileColumnName } from './field';
import type { RecipePath } from './recipe-error';
import type { Field, Link, PageType, Recipe, Scope } from './schema';

/** Only own properties count, because a page type may be called "constructor". */
export function findPageType(recipe: Recipe, type: string): PageType | undefined {
  return Object.hasOwn(recipe.pages, type) ? recipe.pages[type] : undefined;
}

export function pageTypeOf(recipe: Recipe, type: string): PageType {
  const found = findPageType(recipe, type);
  if (!found) throw new Error(`The recipe has no page type named “${type}”.`);
  return found;
}

/** Yields a scope and all the lists nested in it, outermost first. */
export function* scopesIn(scope: Scope, path: RecipePath = []): Generator<{ scope: Scope; path: RecipePath }> {
  yield { scope, path };
  for (const [i, list] of (scope.lists ?? []).entries()) yield* scopesIn(list, [...path, 'lists', i]);
}

export function fieldsIn(scope: Scope): Field[] {
  return [...scopesIn(scope)].flatMap((each) => each.scope.fields ?? []);
}

export function linksIn(scope: Scope): Link[] {
  return [...scopesIn(scope)].flatMap((each) => each.scope.links ?? []);
}

/** Returns the names of the columns that are read from pages, as opposed to carried or derived ones. */
export function pickedColumnNames({ pages }: Recipe): Set<string> {
  const of = (page: PageType) => [
    ...(page.steps ?? []).flatMap(({ each }) => each ?? []),
    ...fieldsIn(page).map(({ name }) => name),
  ];
  return new Set(Object.values(pages).flatMap(of));
}

/** True if the recipe reads label-value pairs, whose column names only a run can find. */
export const hasLabelColumns = ({ pages }: Recipe) =>
  Object.values(pages)
    .flatMap(fieldsIn)
    .some(({ read }) => read === 'pairs');

/** Returns the recipe's column names: first in the order of `columns`, then in the order in which a run meets them. */
export function columnsOf(recipe: Recipe): string[] {
  const { derived = [] } = recipe;
  const names = new Set<string>();
  // A derived column or a file column stands right after its source.
  const add = ({ name, save }: { name: string; save?: boolean }) => {
    const isNew = names.size < names.add(name).size;
    if (save) names.add(fileColumnName(name));
    if (isNew) for (const each of derived) if (each.from === name) add(each);
  };
  for (const name of recipe.start.carry?.columns ?? []) add({ name });
  const entered = new Set<string>();
  const enter = (type: string) => {
    if (entered.has(type)) return;
    entered.add(type);
    for (const { each } of recipe.pages[type]?.steps ?? []) if (each !== undefined) add({ name: each });
    gather(recipe.pages[type] ?? {});
  };
  const gather = (scope: Scope) => {
    for (const field of scope.fields ?? []) add(field);
    scope.lists?.forEach(gather);
    for (const link of scope.links ?? []) enter(link.to);
  };
  enter(recipe.start.page);
  // A derived column that is its own source only gives rules to a label's column, which only a run can name.
  for (const each of derived) {
    if (each.from !== each.name) add(each);
    else if (each.save) names.add(fileColumnName(each.name));
  }
  return [...new Set([...(recipe.columns ?? []).filter((name) => names.has(name)), ...names])];
}
