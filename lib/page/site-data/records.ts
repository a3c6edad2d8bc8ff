import { jsonPathStep } from '../dom/json-path';

const MAX_DEPTH = 8;

export type Leaf = string | number | boolean | null;
/** A record's values by JSONPath. A path through `[*]` has one value for each element. */
export type Leaves = Map<string, Leaf | Leaf[]>;

/** An array of records, and the keys that lead to it. */
export interface RecordList {
  keys: string[];
  records: object[];
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

export const valueAt = (json: unknown, keys: string[]): unknown =>
  keys.reduce((at, key) => (isObject(at) && Object.hasOwn(at, key) ? at[key as never] : undefined), json);

/** Returns the arrays of objects or arrays in some JSON. It looks inside an array only if that is a short wrapper. */
export function recordListsIn(json: unknown, keys: string[] = []): RecordList[] {
  if (!isObject(json) || keys.length > MAX_DEPTH) return [];
  const own = Array.isArray(json) && json.length > 0 && json.every(isObject) ? [{ keys, records: json }] : [];
  if (Array.isArray(json) && json.length > 3) return own;
  return [...own, ...Object.entries(json).flatMap(([key, value]) => recordListsIn(value, [...keys, key]))];
}

/** `skipped` holds parts that are left out. */
export function leavesOf(record: unknown, skipped: unknown[] = []): Leaves {
  const leaves: Leaves = new Map();
  const visit = (value: unknown, path: string, depth: number) => {
    if (!isObject(value)) return void leaves.set(path, (value ?? null) as Leaf);
    if (depth > MAX_DEPTH || skipped.includes(value)) return;
    if (!Array.isArray(value) || depth === 0) {
      for (const [key, inner] of Object.entries(value))
        visit(inner, path + (Array.isArray(value) ? `[${key}]` : jsonPathStep(key)), depth + 1);
      return;
    }
    leaves.set(`${path}.length`, value.length);
    if (value.length) visit(value[0], `${path}[0]`, depth + 1);
    const elements = value.map((element) => leavesOf(element, skipped));
    for (const inner of new Set(elements.flatMap((each) => [...each.keys()])))
      leaves.set(
        `${path}[*]${inner.slice(1)}`,
        elements.flatMap((each) => each.get(inner) ?? null),
      );
  };
  visit(record, '$', 0);
  return leaves;
}
