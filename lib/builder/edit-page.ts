import type { PageType, Scope } from '../recipe/schema';
import { scopesIn } from '../recipe/scopes';
import type { ScopePath } from './places';

/** A copy without the field of that name, but for one in the scope at `except`. Lists left with nothing go too. */
export function withoutField(page: PageType, name: string, except?: ScopePath): PageType {
  const copy = structuredClone(page);
  for (const { scope, place } of scopesIn(copy)) {
    if (place.filter((key) => key !== 'lists').join() === except?.join()) continue;
    scope.fields &&= scope.fields.filter((field) => field.name !== name);
  }
  return pruned(copy);
}

export function withoutLinksTo(page: PageType, type: string): PageType {
  const copy = structuredClone(page);
  for (const { scope } of scopesIn(copy)) scope.links &&= scope.links.filter((link) => link.to !== type);
  return pruned(copy);
}

function pruned<T extends Scope>(scope: T): T {
  scope.lists &&= scope.lists.map(pruned).filter((list) => list.fields || list.lists || list.links);
  for (const key of ['fields', 'lists', 'links'] as const) if (!scope[key]?.length) delete scope[key];
  return scope;
}
