import type { PageType } from '../../../core/recipe/schema';
import { baseUrlOf } from '../../../page/dom/link';
import { type ResolvedColumn, resolveColumns, resolveScopes } from '../../../page/propose/resolved-scopes';
import { select } from '../../../page/select/select';
import { nextControls } from '../../../page/values/next-links';
import { readValue } from '../../../page/values/read-value';
import type { Highlight } from './outlines';
import { currentAddress } from './watch-page';

/** Returns the highlights for what a page type takes from this page. */
export function highlightsOf(
  document: Document,
  page: PageType,
  activeColumn: string | undefined,
  allColumns: boolean,
): Highlight[] {
  const scopes = resolveScopes(page, [document]);
  return [
    { style: 'item', nodes: scopes.slice(1).flatMap(({ roots }) => roots) },
    ...resolveColumns(scopes)
      .filter(({ field }) => field.selector && (allColumns || field.name === activeColumn))
      .map(({ field, matches }): Highlight => {
        return { style: field.name === activeColumn ? 'active' : 'taken', nodes: matches.flat(), tag: field.name };
      }),
    { style: 'taken', nodes: nextControls(document, page, currentAddress()).slice(0, 1), tag: 'next page' },
    { style: 'taken', nodes: page.total ? select(document, page.total.selector).slice(0, 1) : [], tag: 'total' },
  ];
}

export function findPlacedColumn(document: Document, page: PageType, name?: string): ResolvedColumn | undefined {
  return resolveColumns(resolveScopes(page, [document])).findLast(({ field }) => field.name === name);
}

/** The items in which a column is empty. */
export function itemsWithoutValue({ roots, matches, field }: ResolvedColumn): Element[] {
  const base = baseUrlOf(document, currentAddress());
  const isGap = (i: number) => !matches[i]?.some((node) => readValue(node, field.read, base));
  return roots.filter((root, i): root is Element => root instanceof Element && isGap(i));
}
