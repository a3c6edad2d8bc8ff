import { isOneOf } from '../../core/base/collections';
import type { Field, Link, PageType, Scope } from '../../core/recipe/schema';
import { linksIn, scopesIn } from '../../core/recipe/scopes';
import type { ResolvedColumn, ResolvedScope, ScopePath } from './resolved-scopes';

/** Returns a copy without the named field, except in the scope at `except`. Lists that become empty are removed. */
export function withoutField(page: PageType, name: string, except?: ScopePath): PageType {
  const copy = structuredClone(page);
  for (const { scope, path } of scopesIn(copy)) {
    if (path.filter((key) => key !== 'lists').join() === except?.join()) continue;
    scope.fields &&= scope.fields.filter((field) => field.name !== name);
  }
  return pruneEmpty(copy);
}

export function withoutLinksTo(page: PageType, type: string): PageType {
  const copy = structuredClone(page);
  for (const { scope } of scopesIn(copy)) scope.links &&= scope.links.filter((link) => link.to !== type);
  return pruneEmpty(copy);
}

function pruneEmpty<T extends Scope>(scope: T): T {
  scope.lists &&= scope.lists.map(pruneEmpty).filter((list) => list.fields || list.lists || list.links);
  for (const key of ['fields', 'lists', 'links'] as const) if (!scope[key]?.length) delete scope[key];
  return scope;
}

/** Returns a copy with the link in the scope at `path`, replacing any other link to the same page type. */
export function withLink(page: PageType, path: ScopePath, link: Link): PageType {
  const pending = { ...link, to: '' };
  const added = changeScope(page, path, (scope) => Object.assign(scope, { links: [...(scope.links ?? []), pending] }));
  // The old link is removed last, because a list that held nothing else would be pruned with it.
  const replaced = withoutLinksTo(added, link.to);
  for (const each of linksIn(replaced)) each.to ||= link.to;
  return replaced;
}

/** Suggests a page type's name from an address, such as "book" for /book/12. */
export function pageNameFor(url: string): string {
  const folders = new URL(url).pathname.split('/').filter(Boolean).slice(0, -1);
  return folders.findLast((folder) => /^[a-z]{3,16}$/.test(folder)) ?? 'item';
}

/**
 * Drops the fields of a detail page that its list already has. Texts are kept and renamed, because they are longer
 * there.
 */
export function withoutDuplicateColumns(page: PageType, taken: string[]): PageType {
  const free = (fields: Field[] = [], isSameThing: boolean) =>
    fields.flatMap((field) => {
      if (!taken.includes(field.name)) return field;
      const isText = isOneOf(field.name, 'description', 'text');
      const name = `${isSameThing ? 'full' : 'item'} ${field.name}`;
      return (isSameThing && !isText) || taken.includes(name) ? [] : { ...field, name };
    });
  const fields = free(page.fields, true);
  const lists = page.lists?.map((list) => ({ ...list, fields: free(list.fields, false) }));
  return JSON.parse(JSON.stringify({ ...page, fields: fields.length ? fields : undefined, lists }));
}

/** Returns a copy of the page type with one of its scopes changed. */
export function changeScope(
  page: PageType,
  path: ScopePath,
  change: (scope: ResolvedScope['scope']) => void,
): PageType {
  const copy = structuredClone(page);
  change(path.reduce<Scope>((scope, i) => scope.lists?.[i] ?? {}, copy));
  return copy;
}

export function changeField(page: PageType, column: ResolvedColumn, change: Partial<Field>): PageType {
  return changeScope(page, column.path, (scope) => {
    scope.fields = scope.fields?.map((field) => (field.name === column.field.name ? { ...field, ...change } : field));
  });
}
