import type { PageValues, ScopeValues, Value } from '../../core/model/values';
import { UNPICKED_SELECTOR } from '../../core/recipe/field';
import { parseRead, visitFact } from '../../core/recipe/read';
import type { PageType, Scope } from '../../core/recipe/schema';

export interface ValueColumn {
  name: string;
  /** `links` is a set of addresses, and `next` leads to further pages. The others are the kinds of `read`. */
  kind: ReturnType<typeof parseRead>['kind'] | 'links' | 'next';
  /** One for each row of its table. Several values are joined by line breaks. */
  cells: string[];
}

/** The values of one scope. A page's own table has one row, and a nested list's has the items of all its parents. */
export interface ValueTable {
  columns: ValueColumn[];
  size: number;
}

const cellOf = (value: Value | undefined) => (Array.isArray(value) ? value.join('\n') : String(value ?? ''));

function tablesIn({ fields = [], links = [], lists = [] }: Scope, items: ScopeValues[]): ValueTable[] {
  const columns = [
    ...fields.flatMap(({ name, read, selector }, i): ValueColumn[] =>
      visitFact({ read }) || selector?.endsWith(UNPICKED_SELECTOR)
        ? []
        : [{ name, kind: parseRead(read).kind, cells: items.map((item) => cellOf(item.fields[i])) }],
    ),
    ...links.flatMap(({ to, read, all }, i): ValueColumn[] => {
      const cells = items.map((item) => cellOf(item.links[i]?.map(({ url }) => url)));
      return visitFact({ read }) ? [] : [{ name: `link to ${to}`, kind: all ? 'links' : 'link', cells }];
    }),
  ];
  const itemsOf = (i: number) => items.flatMap((item) => item.lists[i] ?? []);
  return [{ columns, size: items.length }, ...lists.flatMap((list, i) => tablesIn(list, itemsOf(i)))];
}

/** Returns the page's own table, with its Next as a column, and then one for each list. */
export function valueTablesOf(page: PageType, values: PageValues): ValueTable[] {
  const tables = tablesIn(page, [values]);
  const next = cellOf(values.pager ?? values.next) || (values.hasButtons ? 'a button' : '');
  if (page.next) tables[0]?.columns.push({ name: 'Next', kind: 'next', cells: [next] });
  return tables;
}

/** Returns, for each field and link, whether it has a value in any item. */
export const filledColumns = (scope: Scope, items: ScopeValues[]) =>
  tablesIn(scope, items).flatMap(({ columns }) => columns.map(({ cells }) => cells.some(Boolean)));

/** Matches a template's variable, a waiting notice, bare punctuation, or a zero with at most a unit. */
const PLACEHOLDER = /\{\{|\$\{|^(loading|please wait)\W*$|^[\s.…?_–—-]+$|^\D{0,4}0[0.,:]*\D{0,4}$/i;

/** True if the text may stand where a script puts the value. */
export const mayBePlaceholder = (text: string) => PLACEHOLDER.test(text);
