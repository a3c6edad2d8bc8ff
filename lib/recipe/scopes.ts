import type { Place } from './recipe-error';
import type { Field, Link, PageType, Recipe, Scope } from './schema';

/** A page type may be called "constructor". */
export function typeNamed(recipe: Recipe, type: string): PageType | undefined {
  return Object.hasOwn(recipe.pages, type) ? recipe.pages[type] : undefined;
}

export function pageTypeOf(recipe: Recipe, type: string): PageType {
  const found = typeNamed(recipe, type);
  if (!found) throw new Error(`The recipe has no page type named “${type}”.`);
  return found;
}

/** A scope and all the lists nested in it, outermost first. */
export function* scopesIn(scope: Scope, place: Place = []): Generator<{ scope: Scope; place: Place }> {
  yield { scope, place };
  for (const [i, list] of (scope.lists ?? []).entries()) yield* scopesIn(list, [...place, 'lists', i]);
}

export function fieldsIn(scope: Scope): Field[] {
  return [...scopesIn(scope)].flatMap((each) => each.scope.fields ?? []);
}

export function linksIn(scope: Scope): Link[] {
  return [...scopesIn(scope)].flatMap((each) => each.scope.links ?? []);
}

/** The recipe's column names: in the order of `columns`, then as a run meets them. */
export function columnsOf(recipe: Recipe): string[] {
  const names = new Set<string>(recipe.start.carry?.columns);
  const entered = new Set<string>();
  const enter = (type: string) => {
    if (entered.has(type)) return;
    entered.add(type);
    for (const { each } of recipe.pages[type]?.steps ?? []) if (each !== undefined) names.add(each);
    gather(recipe.pages[type] ?? {});
  };
  const gather = (scope: Scope) => {
    for (const field of scope.fields ?? []) names.add(field.name);
    scope.lists?.forEach(gather);
    for (const link of scope.links ?? []) enter(link.to);
  };
  enter(recipe.start.page);
  return [...new Set([...(recipe.columns ?? []).filter((name) => names.has(name)), ...names])];
}
