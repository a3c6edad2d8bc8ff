import type { ScopeValues } from '../../core/model/values';
import type { Scope } from '../../core/recipe/schema';
import { decodePair } from '../../page/values/pairs';

interface FillCount {
  filled: number;
  of: number;
}

/** Counts the items that have a value for a column. Returns undefined if the page type has no such field. */
export function fillCountOf(name: string, scope: Scope, items: ScopeValues[]): FillCount | undefined {
  const inLists = (scope.lists ?? []).map((list, i) =>
    fillCountOf(
      name,
      list,
      items.flatMap((item) => item.lists[i] ?? []),
    ),
  );
  const i = scope.fields?.findIndex((field) => field.name === name) ?? -1;
  // Only the open items have a pane's values.
  const own =
    i < 0 || scope.fields?.[i]?.inPane
      ? undefined
      : { filled: items.filter((item) => item.fields[i] !== null).length, of: items.length };
  return inLists.findLast(Boolean) ?? own;
}

/** The labels that a `pairs` field found on a page. */
export function pairLabelsIn(name: string, scope: Scope, { fields, lists }: ScopeValues): string[] {
  const own = [fields[scope.fields?.findIndex((field) => field.name === name) ?? -1] ?? []].flat();
  const inLists = (scope.lists ?? []).flatMap(
    (list, i) => lists[i]?.flatMap((item) => pairLabelsIn(name, list, item)) ?? [],
  );
  return [...own.map((raw) => decodePair(String(raw))[0]), ...inLists];
}
