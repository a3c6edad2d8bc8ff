import { selectorOf } from '../../core/recipe/field';
import type { Field, PageType, Scope } from '../../core/recipe/schema';
import type { Root } from '../dom/tree';
import { select, selectElements } from '../select/select';
import { readable } from '../values/read-value';

/** The way to a scope in a page type: the index of a list at each level. Empty for the page itself. */
export type ScopePath = number[];

/** A scope of the recipe, with the elements that it stands for on this page. */
export interface PlacedScope {
  path: ScopePath;
  scope: Scope & { selector?: string };
  roots: Root[];
}

export interface PlacedColumn extends PlacedScope {
  field: Field;
  /** For each root, what the field takes there. */
  matches: Node[][];
}

/** Outermost first. */
export function placeScopes(scope: Scope, roots: Root[], path: ScopePath = []): PlacedScope[] {
  const lists = (scope.lists ?? []).flatMap((list, i) =>
    placeScopes(
      list,
      roots.flatMap((root) => selectElements(root, list.selector)),
      [...path, i],
    ),
  );
  return [{ path, scope, roots }, ...lists];
}

export function matchesIn(roots: Root[], { selector, all, read }: Pick<Field, 'selector' | 'all' | 'read'>): Node[][] {
  return roots.map((root, i) =>
    readable(select(root, selectorOf({ selector }), roots[i + 1] as Element | undefined), read).slice(
      0,
      all || read === 'pairs' ? undefined : 1,
    ),
  );
}

export function placeColumns(scopes: PlacedScope[]): PlacedColumn[] {
  return scopes.flatMap((placed) =>
    (placed.scope.fields ?? []).map((field) => ({ ...placed, field, matches: matchesIn(placed.roots, field) })),
  );
}

/** A copy of the page type, with one of its scopes changed. */
export function changeScope(page: PageType, path: ScopePath, change: (scope: PlacedScope['scope']) => void): PageType {
  const copy = structuredClone(page);
  change(path.reduce<Scope>((scope, i) => scope.lists?.[i] ?? {}, copy));
  return copy;
}

export function changeField(page: PageType, column: PlacedColumn, change: Partial<Field>): PageType {
  return changeScope(page, column.path, (scope) => {
    scope.fields = scope.fields?.map((field) => (field.name === column.field.name ? { ...field, ...change } : field));
  });
}
