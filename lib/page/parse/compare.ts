import { shareOf } from '../../core/base/collections';
import type { PageValues, ScopeValues, Value } from '../../core/model/values';
import { NOWHERE, visitFact } from '../../core/recipe/field';
import type { PageType, Scope } from '../../core/recipe/schema';
import { kindOf } from '../dom/kinds';

/** Some values change between two loads of a page, and most do not. */
const ENOUGH_SAME = 0.5;

interface Part {
  values: string[];
  /** Its values may differ between a tab and a fetch without either being wrong. */
  mayVary: boolean;
}

/** Every value of each field and link. */
function partsOf(scope: Scope, items: ScopeValues[]): Part[] {
  const part = (valueOfItem: (item: ScopeValues) => Value | undefined, mayVary: boolean) => ({
    values: items.flatMap((item) => valueOfItem(item) ?? []).map(String),
    mayVary,
  });
  return [
    ...(scope.fields ?? []).flatMap((field, i) =>
      visitFact(field) || field.selector?.endsWith(NOWHERE)
        ? []
        : part(({ fields }) => fields[i], /^(image|html|article$)/.test(field.read ?? '')),
    ),
    ...(scope.links ?? []).flatMap(({ read }, i) =>
      visitFact({ read }) ? [] : part(({ links }) => links[i]?.map(({ url }) => url), true),
    ),
    ...(scope.lists ?? []).flatMap((list, i) =>
      partsOf(
        list,
        items.flatMap(({ lists }) => lists[i] ?? []),
      ),
    ),
  ];
}

/** Whether each field and link has a value somewhere. */
export const filledParts = (scope: Scope, items: ScopeValues[]) =>
  partsOf(scope, items).map(({ values }) => values.length > 0);

const hasNext = ({ next, hasButtons }: PageValues) => !!next || !!hasButtons;

/** The same for a whole page, with its Next. */
export const partsFilled = (page: PageType, values: PageValues) => [
  ...filledParts(page, [values]),
  ...(page.next ? [hasNext(values)] : []),
];

/** Whether a fetch lacks what a tab has seen. `enough` is the share of a column's values that it must have. */
export function findsMore(page: PageType, seen: PageValues, fetched: PageValues, enough = 1): boolean {
  if ((hasNext(seen) && !hasNext(fetched)) || (seen.pager?.length ?? 0) > (fetched.pager?.length ?? 0)) return true;
  const others = partsOf(page, [fetched]);
  return partsOf(page, [seen]).some(({ values: mine, mayVary }, i) => {
    const theirs = others[i]?.values ?? [];
    if (theirs.length < enough * mine.length) return true;
    const known = new Set(theirs);
    // A script may show a date in the person's own way, and the markup holds the same day.
    const isSame = (value: string) =>
      known.has(value) || (kindOf(value) === 'date' && kindOf(theirs[0] ?? '') === 'date');
    return !mayVary && mine.length > 0 && shareOf(mine, isSame) < ENOUGH_SAME;
  });
}
