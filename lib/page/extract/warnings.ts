import { selectorOf } from '../../core/recipe/field';
import { readsAs } from '../../core/recipe/read';
import type { Field, List } from '../../core/recipe/schema';
import { findNextLink } from '../detect/paging/next-page';
import { selfAndAncestors } from '../dom/traversal';
import { select } from '../select/select';
import type { SelectorMatch } from '../values/match';
import { readValue } from '../values/read-value';

// A recipe is picked on one page, and others differ. These are the signs that it has left something behind.

/** A field takes its first match, and a later one holds another value. */
export function hasOtherValue(matches: SelectorMatch[], field: Field, value: unknown, base: string): boolean {
  if (field.all || readsAs(field.read, 'pairs', 'group') || matches.length < 2) return false;
  return matches.slice(1, 4).some((node) => (readValue(node, field.read, base) ?? value) !== value);
}

/** How many of the items' siblings have every column and are not items. A selector that leaves some out means to. */
export function countUnlistedSiblings(items: Element[], { selector, fields = [] }: List): number {
  const isTelling = fields.length > 1 && fields.some((field) => selectorOf(field) !== ':scope');
  if (!isTelling || /:(not|lt|gt|eq|nth|first|last|even|odd)(?![\w-])/.test(selector)) return 0;
  const known = new Set(items);
  const parents = new Set(items.map((item) => item.parentElement));
  const others = [...parents].flatMap((parent) => [...(parent?.children ?? [])].filter((each) => !known.has(each)));
  const holds = (other: Element, field: Field) => select(other, selectorOf(field)).some((node) => other.contains(node));
  const groups = new Set([...parents].flatMap((parent) => (parent ? selfAndAncestors(parent) : [])));
  return others.filter((other) => !groups.has(other) && fields.every((field) => holds(other, field))).length;
}

/** Looking for a Next is dear, and most pages have none of these. */
const PAGER_SIGNS = '[rel~=next i], a[href*="page" i], a[class*=next i], [class*=pagin i] a, [class*=pager i] a';

/** The next page of a list that was picked on a page without one. */
export function findUnfollowedNext(document: Document, url: string): string | undefined {
  const next = document.querySelector(PAGER_SIGNS) && findNextLink(document, url);
  return (next?.isPagination && next.url) || undefined;
}
