import { shareOf } from '../../core/base/collections';
import type { PageValues, ScopeValues, Value } from '../../core/model/values';
import { UNPICKED_SELECTOR } from '../../core/recipe/field';
import { readsAs, visitFact } from '../../core/recipe/read';
import type { PageType, Scope } from '../../core/recipe/schema';
import { kindOf } from '../dom/value-kind';

/** Some values change between two loads of a page, so only this share must be equal. */
const MIN_SAME_SHARE = 0.5;

interface ColumnValues {
  values: string[];
  /** True if the values may differ between a tab and a fetch without either being wrong. */
  mayVary: boolean;
}

/** Returns all the values of each field and link. */
function columnValuesOf(scope: Scope, items: ScopeValues[]): ColumnValues[] {
  const part = (valueOfItem: (item: ScopeValues) => Value | undefined, mayVary: boolean) => ({
    values: items.flatMap((item) => valueOfItem(item) ?? []).map(String),
    mayVary,
  });
  return [
    ...(scope.fields ?? []).flatMap((field, i) =>
      visitFact(field) || field.selector?.endsWith(UNPICKED_SELECTOR)
        ? []
        : part(({ fields }) => fields[i], readsAs(field.read, 'image', 'html') || field.read === 'article'),
    ),
    ...(scope.links ?? []).flatMap(({ read }, i) =>
      visitFact({ read }) ? [] : part(({ links }) => links[i]?.map(({ url }) => url), true),
    ),
    ...(scope.lists ?? []).flatMap((list, i) =>
      columnValuesOf(
        list,
        items.flatMap(({ lists }) => lists[i] ?? []),
      ),
    ),
  ];
}

/** Returns, for each field and link, whether it has a value in any item. */
export const filledColumns = (scope: Scope, items: ScopeValues[]) =>
  columnValuesOf(scope, items).map(({ values }) => values.length > 0);

const hasNext = ({ next, hasButtons }: PageValues) => !!next || !!hasButtons;

/** Returns `filledColumns` for a whole page, followed by whether its Next was found. */
export const filledColumnsAndNext = (page: PageType, values: PageValues) => [
  ...filledColumns(page, [values]),
  ...(page.next ? [hasNext(values)] : []),
];

/**
 * True if a fetch lacks what a tab has seen. `minShare` is the share of each column's values that the fetch must have.
 */
export function tabFindsMore(page: PageType, inTab: PageValues, fetched: PageValues, minShare = 1): boolean {
  if ((hasNext(inTab) && !hasNext(fetched)) || (inTab.pager?.length ?? 0) > (fetched.pager?.length ?? 0)) return true;
  const others = columnValuesOf(page, [fetched]);
  return columnValuesOf(page, [inTab]).some(({ values: tabValues, mayVary }, i) => {
    const fetchedValues = others[i]?.values ?? [];
    if (fetchedValues.length < minShare * tabValues.length) return true;
    const known = new Set(fetchedValues);
    // Any two dates count as equal, because a script may reformat a date for the person's locale.
    const isSame = (value: string) =>
      known.has(value) || (kindOf(value) === 'date' && kindOf(fetchedValues[0] ?? '') === 'date');
    return !mayVary && tabValues.length > 0 && shareOf(tabValues, isSame) < MIN_SAME_SHARE;
  });
}
