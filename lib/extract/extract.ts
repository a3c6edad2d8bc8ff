import type { Field, Link, PageType, Scope } from '../recipe/schema';
import { type Root, select, selectElements } from '../select/select';
import { anchorOf, baseOf, linkOf } from './link';
import { marksOf } from './marks';
import { readValue } from './read-value';
import type { FoundLink, PageValues, ScopeValues, Value } from './values';

/** The one extractor: the preview and every reader call it, so they cannot differ. */
export function extract(document: Document, page: PageType, url: string): PageValues {
  const base = baseOf(document, url);
  const listed: [Element, ScopeValues][][] = [];
  let skipped = 0;

  function readScope(root: Root, scope: Scope, nextItem?: Element): ScopeValues {
    const find = (selector: string) => select(root, selector, nextItem).filter(isShown);
    return {
      fields: (scope.fields ?? []).map((field) => readField(find(field.selector), field, base)),
      lists: (scope.lists ?? []).map((list) => {
        const items = selectElements(root, list.selector, nextItem).filter(isShown);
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
  const [next] = page.next ? readLinks(select(document, page.next.selector), {}, base) : [];
  const marks = page.next && marksOf(listed.length ? listed.flat() : [[document.documentElement, values]]);
  const total = page.total && readField(select(document, page.total.selector), {}, base);
  return { ...values, next: next?.url ?? null, total, marks, skipped, lang: document.documentElement.lang };
}

/** A tab holds the inside of `<noscript>` as text and a parsed page as elements. Neither shows it. */
const isShown = (node: Node) => !node.parentElement?.closest('noscript');

function readField(matches: Node[], field: Pick<Field, 'all' | 'read'>, base: string): Value {
  const values = (field.all ? matches : matches.slice(0, 1)).flatMap((node) => readValue(node, field.read, base) ?? []);
  return values[0] === undefined ? null : field.all ? values : values[0];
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
