import type { PageType } from '../../../core/recipe/schema';
import { baseOf } from '../../../page/dom/link';
import { type PlacedColumn, placeColumns, placeScopes } from '../../../page/propose/places';
import { select } from '../../../page/select/select';
import { nextControls } from '../../../page/values/next';
import { readValue } from '../../../page/values/read-value';
import { here } from './here';
import type { Mark } from './outlines';

/** The outlines of what a page type takes from this page. */
export function marksOf(document: Document, page: PageType, active: string | undefined, allColumns: boolean): Mark[] {
  const scopes = placeScopes(page, [document]);
  return [
    { look: 'item', nodes: scopes.slice(1).flatMap(({ roots }) => roots) },
    ...placeColumns(scopes)
      .filter(({ field }) => field.selector && (allColumns || field.name === active))
      .map(({ field, matches }): Mark => {
        return { look: field.name === active ? 'active' : 'taken', nodes: matches.flat(), tag: field.name };
      }),
    { look: 'taken', nodes: nextControls(document, page, here()).slice(0, 1), tag: 'next page' },
    { look: 'taken', nodes: page.total ? select(document, page.total.selector).slice(0, 1) : [], tag: 'total' },
  ];
}

export function columnNamed(document: Document, page: PageType, name?: string): PlacedColumn | undefined {
  return placeColumns(placeScopes(page, [document])).findLast(({ field }) => field.name === name);
}

/** The items in which a column is empty. */
export function gapsOf({ roots, matches, field }: PlacedColumn): Element[] {
  const base = baseOf(document, here());
  const isGap = (i: number) => !matches[i]?.some((node) => readValue(node, field.read, base));
  return roots.filter((root, i): root is Element => root instanceof Element && isGap(i));
}
