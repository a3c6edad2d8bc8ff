import { type Field, type Link, type PageType, type Scope, selectorOf } from '../recipe/schema';
import { whileUnchanged } from '../select/memory';
import { type Root, select, selectElements } from '../select/select';
import { hasOtherValue, passedOver } from './doubts';
import { anchorOf, baseOf, linkOf } from './link';
import { marksOf } from './marks';
import { nextLink } from './next';
import { readable, readValue, readValues } from './read-value';
import type { FoundLink, PageValues, ScopeValues, Value } from './values';

/** The one extractor: the preview and every reader call it, so they cannot differ. */
export function extract(document: Document, page: PageType, url: string): PageValues {
  return whileUnchanged(() => readPage(document, page, url));
}

function readPage(document: Document, page: PageType, url: string): PageValues {
  const base = baseOf(document, url);
  const listed: [Element, ScopeValues][][] = [];
  const surplus: string[] = [];
  let [skipped, unlisted] = [0, 0];

  function readScope(root: Root, scope: Scope, nextItem?: Element): ScopeValues {
    const find = (selector: string, read?: string) => readable(select(root, selector, nextItem), read);
    return {
      fields: (scope.fields ?? []).map((field) => {
        const matches = find(selectorOf(field), field.read);
        const value = readField(matches, field, base);
        if (hasOtherValue(matches, field, value, base)) surplus.push(field.name);
        return value;
      }),
      lists: (scope.lists ?? []).map((list) => {
        const items = readable(selectElements(root, list.selector, nextItem));
        unlisted += passedOver(items, list);
        const kept = items
          .map((item, i): [Element, ScopeValues] => [item, readScope(item, list, items[i + 1] ?? nextItem)])
          .filter(([, values]) => holdsAnything(values));
        if (root === document) listed.push(kept);
        skipped += items.length - kept.length;
        return kept.map(([, values]) => values);
      }),
      links: (scope.links ?? []).map((link) => readLinks(find(link.selector), link, base)),
    };
  }

  const values = readScope(document, page);
  const next = nextLink(document, page, url);
  const marks = listed.length ? marksOf(listed.flat()) : page.next && marksOf([[document.documentElement, values]]);
  const total = page.total && readField(select(document, page.total.selector), {}, base);
  const doubts = { ...(surplus.length > 0 && { surplus }), ...(unlisted > 0 && { unlisted }) };
  return {
    ...values,
    next: next ? linkOf(next, base) : null,
    total,
    marks,
    skipped,
    ...doubts,
    lang: document.documentElement.lang,
  };
}

function readField(matches: Node[], field: Pick<Field, 'all' | 'read'>, base: string): Value {
  if (!field.all) return matches[0] ? readValue(matches[0], field.read, base) : null;
  const values = matches.flatMap((node) => readValues(node, field.read, base));
  return values.length ? values : null;
}

function readLinks(matches: Node[], { all }: Pick<Link, 'all'>, base: string): FoundLink[] {
  const links: FoundLink[] = [];
  for (const node of matches) {
    const url = linkOf(node, base);
    if (!url) continue;
    const nofollow = /\bnofollow\b/i.test(anchorOf(node)?.getAttribute('rel') ?? '');
    links.push(nofollow ? { url, nofollow } : { url });
    if (!all) break;
  }
  return links;
}

function holdsAnything({ fields, lists, links }: ScopeValues): boolean {
  return fields.some((value) => value !== null) || [...lists, ...links].some((found) => found.length > 0);
}
