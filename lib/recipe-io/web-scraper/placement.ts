import { unusedName } from '../../core/base/text';
import type { Field, Link, List, PageType, Scope, Step } from '../../core/recipe/schema';
import { joinSelector, type SelectorParts, scopedTo } from './jquery';
import type { SitemapSelector } from './selectors';

/** Where a selector's results go, and what it searches. */
export interface Placement {
  scope: Scope;
  /** Selects, within the scope, the single Elements around the selector. They make no scope of their own. */
  within?: string;
  /** Selects the scope's items from the page's root. */
  items?: string;
  above: SitemapSelector[];
}

/** Returns the selector for what a placement searches, from the page's root. */
export const outerSelectorOf = ({ items, within }: Placement) => (within ? scopedTo(items, [within])[0] : items);

export function addSteps(page: PageType, steps: Step[]): void {
  if (steps.length) page.steps = [...(page.steps ?? []), ...steps];
}

export function addList({ scope, within }: Placement, parts: SelectorParts, content: Scope): List {
  const list = { selector: joinSelector(scopedTo(within, parts)), ...content };
  scope.lists = [...(scope.lists ?? []), list];
  return list;
}

export function pushLink(
  scope: Scope,
  at: SelectorParts,
  to: string,
  read: Link['read'] | 'click',
  more: Partial<Link> = {},
): void {
  const how = read === 'click' ? { by: read } : read === 'link' ? {} : { read };
  scope.links = [...(scope.links ?? []), { selector: joinSelector(at), to, ...how, ...more }];
}

/** A selector under two single Elements is one column, which the later Element fills if it can. */
export function addFields(scope: Scope, fields: Field[]): void {
  for (const field of fields) {
    scope.fields ??= [];
    const existing = scope.fields.find(({ name, read }) => name === field.name && read === field.read);
    if (existing) existing.selector = joinSelector([...new Set([field.selector ?? '', existing.selector ?? ''])]);
    else
      scope.fields.push({
        ...field,
        name: unusedName(
          field.name,
          scope.fields.map(({ name }) => name),
        ),
      });
  }
}
