import type { Problem } from '../../core/model/reader';
import type { ScopeValues } from '../../core/model/values';
import type { ScopePlan } from '../../core/recipe/plan';

export const FOUND: Problem = { reason: 'limit', message: 'Not read, since an earlier page had what was looked for' };

export function fills(name: string, { fields, lists }: ScopePlan, values: ScopeValues): boolean {
  return (
    fields.some((field, i) => field.name === name && (values.fields[i] ?? null) !== null) ||
    lists.some((list, i) => values.lists[i]?.some((item) => fills(name, list, item)))
  );
}
