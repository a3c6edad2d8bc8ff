import type { ScopeValues } from '../extract/values';
import type { Problem } from '../read/reader';
import type { ScopePlan } from '../recipe/plan';

export const FOUND: Problem = { reason: 'limit', message: 'Not read, since an earlier page had what was looked for' };

export function fills(name: string, { fields, lists }: ScopePlan, values: ScopeValues): boolean {
  return (
    fields.some((field, i) => field.name === name && (values.fields[i] ?? null) !== null) ||
    lists.some((list, i) => values.lists[i]?.some((item) => fills(name, list, item)))
  );
}
