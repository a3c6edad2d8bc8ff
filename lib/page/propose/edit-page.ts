import type { Field, Link, PageType, Scope } from '../../core/recipe/schema';
import { linksIn, scopesIn } from '../../core/recipe/scopes';
import type { ScopePath } from './resolved-scopes';
import { changeScope } from './resolved-scopes';

/** A copy without the field of that name, but for one in the scope at `except`. Lists left with nothing go too. */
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

/** With a link in the scope at `path`, in place of any other to its page type. */
export function withLink(page: PageType, path: ScopePath, link: Link): PageType {
  const pending = { ...link, to: '' };
  const added = changeScope(page, path, (scope) => Object.assign(scope, { links: [...(scope.links ?? []), pending] }));
  // The old link goes after the new one is in, or a list that held nothing else would go with it.
  const replaced = withoutLinksTo(added, link.to);
  for (const each of linksIn(replaced)) each.to ||= link.to;
  return replaced;
}

/** "book" for /book/12. */
export function pageNameFor(url: string): string {
  const folders = new URL(url).pathname.split('/').filter(Boolean).slice(0, -1);
  return folders.findLast((folder) => /^[a-z]{3,16}$/.test(folder)) ?? 'item';
}

/** An item's own page says again what its card did. Only its text is longer there. */
export function withoutDuplicateColumns(page: PageType, taken: string[]): PageType {
  const free = (fields: Field[] = [], isSameThing: boolean) =>
    fields.flatMap((field) => {
      if (!taken.includes(field.name)) return field;
      const isText = /^(description|text)$/.test(field.name);
      const name = `${isSameThing ? 'full' : 'item'} ${field.name}`;
      return (isSameThing && !isText) || taken.includes(name) ? [] : { ...field, name };
    });
  const fields = free(page.fields, true);
  const lists = page.lists?.map((list) => ({ ...list, fields: free(list.fields, false) }));
  return JSON.parse(JSON.stringify({ ...page, fields: fields.length ? fields : undefined, lists }));
}
