import { selectorOf } from '../recipe/field';
import type { Field, Link, List, Scope } from '../recipe/schema';
import { type Root, select, selectElements } from '../select/select';
import { hasOtherValue, passedOver } from './doubts';
import { anchorOf, linkOf } from './link';
import { readable, readValue, readValues } from './read-value';
import type { FoundLink, ScopeValues, Value } from './values';

/** Reads scopes of one page, and counts the signs that it has left something behind. */
export class ScopeReader {
  readonly surplus: string[] = [];
  skipped = 0;
  unlisted = 0;

  constructor(
    private readonly base: string,
    readonly opened?: (control: Node) => string | undefined,
  ) {}

  read(root: Root, scope: Scope, nextItem?: Element): ScopeValues {
    const find = (selector: string, read?: string) => readable(select(root, selector, nextItem), read);
    return {
      fields: (scope.fields ?? []).map((field) => {
        const matches = find(selectorOf(field), field.read);
        const value = readField(matches, field, this.base);
        if (hasOtherValue(matches, field, value, this.base)) this.surplus.push(field.name);
        return value;
      }),
      lists: (scope.lists ?? []).map((list) => this.items(root, list, nextItem).map(([, values]) => values)),
      links: (scope.links ?? []).map((link) => this.links(find(link.selector), link)),
    };
  }

  /** The items that hold anything, with their values. */
  items(root: Root, list: List, nextItem?: Element): [Element, ScopeValues][] {
    const items = itemsOf(root, list, nextItem);
    this.unlisted += passedOver(items, list);
    const kept = items
      .map((item, i): [Element, ScopeValues] => [item, this.read(item, list, items[i + 1] ?? nextItem)])
      .filter(([, values]) => holdsAnything(values));
    this.skipped += items.length - kept.length;
    return kept;
  }

  private links(matches: Node[], { all, by }: Link): FoundLink[] {
    const links: FoundLink[] = [];
    for (const node of matches) {
      const url = by ? this.opened?.(node) : linkOf(node, this.base);
      if (!url) continue;
      const nofollow = /\bnofollow\b/i.test(anchorOf(node)?.getAttribute('rel') ?? '');
      links.push(nofollow ? { url, nofollow } : { url });
      if (!all) break;
    }
    return links;
  }
}

export const itemsOf = (root: Root, list: List, nextItem?: Element) =>
  readable(selectElements(root, list.selector, nextItem));

export function readField(matches: Node[], field: Pick<Field, 'all' | 'read'>, base: string): Value {
  if (!field.all) return matches[0] ? readValue(matches[0], field.read, base) : null;
  const values = matches.flatMap((node) => readValues(node, field.read, base));
  return values.length ? values : null;
}

export function holdsAnything({ fields, lists, links }: ScopeValues): boolean {
  return fields.some((value) => value !== null) || [...lists, ...links].some((found) => found.length > 0);
}
