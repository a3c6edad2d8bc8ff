import type { PageValues, ScopeValues } from '../../core/model/values';
import type { PageType, Scope } from '../../core/recipe/schema';

/** Counts the empty cells of the named columns, in these items and their nested lists. */
export function countEmptyCells(scope: Scope, items: ScopeValues[], names: Set<string>): number {
  const own = (scope.fields ?? []).reduce(
    (sum, { name }, i) => sum + (names.has(name) ? items.filter(({ fields }) => fields[i] === null).length : 0),
    0,
  );
  return (scope.lists ?? []).reduce(
    (sum, list, i) =>
      sum +
      countEmptyCells(
        list,
        items.flatMap(({ lists }) => lists[i] ?? []),
        names,
      ),
    own,
  );
}

/** True if a page that was read with the old page type could give more with the repaired one. */
export function isAffectedByRepair(original: PageType, updated: PageType, batches: PageValues[]): boolean {
  const differs = (old: Scope, scope: Scope, items: ScopeValues[]): boolean =>
    (old.fields ?? []).some(({ selector }, i) => {
      const repaired = scope.fields?.[i]?.selector;
      return repaired !== selector && (!keepsOld(repaired, selector) || items.some(({ fields }) => fields[i] === null));
    }) ||
    (old.links ?? []).some(({ selector }, i) => scope.links?.[i]?.selector !== selector) ||
    (old.lists ?? []).some(
      (list, i) =>
        scope.lists?.[i]?.selector !== list.selector ||
        differs(
          list,
          scope.lists?.[i] ?? {},
          items.flatMap(({ lists }) => lists[i] ?? []),
        ),
    );
  return (
    differs(original, updated, batches) || (original.next?.selector !== updated.next?.selector && !batches.at(-1)?.next)
  );
}

const keepsOld = (repaired = '', old = '') => repaired.startsWith(`${old} || `) || repaired.startsWith(`${old} | `);
