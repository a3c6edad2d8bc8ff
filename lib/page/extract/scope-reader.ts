import type { FoundLink, ScopeValues, Value } from '../../core/model/values';
import { selectorOf, visitFact } from '../../core/recipe/field';
import { splitPath } from '../../core/recipe/format';
import type { Field, Link, List, Scope } from '../../core/recipe/schema';
import { encoded } from '../../core/url/parameter';
import { Datum } from '../dom/json-path';
import { absolute, anchorOf, baseOf, forbidsFollowing } from '../dom/link';
import type { Root } from '../dom/tree';
import type { Source } from '../formats/source';
import { selectElements } from '../select/select';
import { actionOf } from '../values/action';
import { groupOf } from '../values/all-text';
import { type Match, matchesOf } from '../values/match';
import { unpair } from '../values/pairs';
import { readable, readValue, readValues } from '../values/read-value';
import { hasOtherValue, passedOver } from './doubts';
import { storyPart } from './story';

export type Item = Element | Datum;

/** Reads scopes of one page, and counts the signs that it has left something behind. */
export class ScopeReader {
  readonly base: string;
  readonly surplus: string[] = [];
  readonly actions: Record<string, string> = {};
  /** How many items each list last had, with the empty ones. */
  readonly matched = new Map<List | undefined, number>();
  skipped = 0;
  unlisted = 0;
  private nofollow?: boolean;

  constructor(
    private readonly source: Source,
    readonly url: string,
    readonly opened?: (control: Node) => string | undefined,
  ) {
    this.base = source instanceof Document ? baseOf(source, url) : url;
  }

  read(root: Root | Datum, scope: Scope, nextItem?: Element): ScopeValues {
    const find = (selector: string, read?: string) => readable(matchesOf(root, selector, nextItem), read);
    return {
      fields: (scope.fields ?? []).map((field) => {
        if (visitFact(field)) return null;
        if (field.read?.startsWith('article:'))
          return this.source instanceof Document ? storyPart(this.source, field.read.slice(8), this.url) : null;
        const matches = find(selectorOf(field), field.read);
        const value = readField(matches, field, this.base);
        if (field.read?.startsWith('link')) this.noteActions(field.all ? matches : matches.slice(0, 1), field.read);
        if (hasOtherValue(matches, field, value, this.base)) this.surplus.push(field.name);
        return value;
      }),
      lists: (scope.lists ?? []).map((list) => this.items(root, list, nextItem).map(([, values]) => values)),
      links: (scope.links ?? []).map((link) => this.links(find(link.selector), link)),
    };
  }

  /** The items that hold anything, with their values. */
  items(root: Root | Datum, list: List, nextItem?: Element): [Item, ScopeValues][] {
    const isData = root instanceof Datum || !!splitPath(list.selector);
    const elements = isData ? [] : itemsOf(root, list, nextItem);
    const items: Item[] = isData ? (matchesOf(root, list.selector, nextItem) as Datum[]) : elements;
    this.unlisted += passedOver(elements, list);
    this.matched.set(list, items.length);
    const kept = items
      .map((item, i): [Item, ScopeValues] => [item, this.read(item, list, elements[i + 1] ?? nextItem)])
      .filter(([, values]) => holdsAnything(values));
    this.skipped += items.length - kept.length;
    return kept;
  }

  /** For addresses that a run may request, although they are no `links`. */
  noteActions(matches: Match[], read: string): void {
    for (const match of matches) {
      const url = match instanceof Element && readValue(match, read, this.base);
      const action = url && actionOf(match, url);
      if (action) this.actions[url] = action;
    }
  }

  private links(matches: Match[], link: Link): FoundLink[] {
    const links: FoundLink[] = [];
    for (const match of matches) {
      const url = this.addressOf(match, link);
      if (!url) continue;
      this.nofollow ??= this.source instanceof Document && forbidsFollowing(this.source);
      const nofollow =
        this.nofollow || (match instanceof Node && /\bnofollow\b/i.test(anchorOf(match)?.getAttribute('rel') ?? ''));
      // The run judges an address by itself too. Only here are the link's words and markup known.
      const isItsOwn = match instanceof Element && link.read !== 'visit:address' && !link.address;
      const action = isItsOwn ? actionOf(match, url) : undefined;
      links.push({ url, ...(nofollow && { nofollow }), ...(action !== undefined && { action }) });
      if (!link.all) break;
    }
    return links;
  }

  private addressOf(match: Match, { by, address, read = 'link' }: Link): string | null | undefined {
    if (read === 'visit:address') return this.url;
    if (by) return match instanceof Node ? this.opened?.(match) : null;
    const value = readValue(match, address ? 'text' : read, this.base);
    if (!address || value === null) return value as string | null;
    // Dots alone would climb the path, however they are spelt.
    return /^\.+$/.test(String(value))
      ? null
      : absolute(
          address.replaceAll('{}', () => encoded(value)),
          this.url,
        );
  }
}

export const itemsOf = (root: Root, list: List, nextItem?: Element) =>
  readable(selectElements(root, list.selector, nextItem));

export function readField(matches: Match[], field: Partial<Field>, base: string): Value {
  if (field.read?.startsWith('group'))
    return groupOf(
      matches.filter((each) => each instanceof Element),
      field.name ?? '',
      field.read.split('@')[1],
    );
  if (!field.all && field.read !== 'pairs') return matches[0] ? readValue(matches[0], field.read, base) : null;
  const unwanted = new Set(field.except?.map((label) => label.toLowerCase()));
  const values = matches
    .flatMap((match) => readValues(match, field.read, base))
    .filter((value) => !unwanted.size || !unwanted.has(unpair(String(value))[0].toLowerCase()));
  return values.length ? values : null;
}

export function holdsAnything({ fields, lists, links }: ScopeValues): boolean {
  return fields.some((value) => value !== null) || [...lists, ...links].some((found) => found.length > 0);
}
