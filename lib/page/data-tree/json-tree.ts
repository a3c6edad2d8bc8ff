import { sample } from '../../core/base/collections';
import { pathStep } from '../dom/json-path';
import { type Branch, DEEPEST, ITEMS_MERGED, MOST_CHILDREN, VALUES_KEPT } from './branch';

const LONGEST_TUPLE = 100;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && !!value && !Array.isArray(value);
const isPlain = (value: unknown) => typeof value !== 'object' || !value;

/** `values` are all that stand at the path. Only a list's items have `names`, for values that they hold by place. */
export function jsonTree(values: unknown[], path: string, keys: string[], label: string, names?: string[]): Branch {
  const lists = values.filter((value) => Array.isArray(value));
  const maps = values.filter(isObject).filter(isKeyedList);
  const isTuple =
    lists.length > 0 &&
    lists.every((list) => (names && list.length <= LONGEST_TUPLE && list.every(isPlain)) || isMixed(list));
  if (keys.length < DEEPEST && ((lists.length && !isTuple) || maps.length) && path.length < 2000) {
    const header = lists.length === 1 ? headerIn(lists[0] ?? []) : undefined;
    const items = lists.length ? lists.flat().slice(header ? 1 : 0) : maps.flatMap(Object.values);
    const step = header ? '[1:]' : lists.length ? '[*]' : '.*';
    const branch = jsonTree(sample(items, ITEMS_MERGED), path + step, keys, label, header ?? []);
    return { ...branch, many: true, count: items.length };
  }
  const byKey = new Map<string | number, unknown[]>();
  for (const value of keys.length < DEEPEST ? values : []) {
    for (const [key, each] of Array.isArray(value) ? value.entries() : isObject(value) ? Object.entries(value) : []) {
      if (!byKey.has(key) && byKey.size < MOST_CHILDREN) byKey.set(key, []);
      byKey.get(key)?.push(each);
    }
  }
  const children = Array.from(byKey, ([key, under]) => {
    const [step, name] =
      typeof key === 'number' ? [`[${key}]`, names?.[key] ?? `value ${key + 1}`] : [pathStep(key), key];
    return jsonTree(under, path + step, [...keys, name], name);
  });
  const plain = values.filter((value) => isPlain(value) && value !== null && value !== '').slice(0, VALUES_KEPT);
  return {
    path,
    label,
    keys,
    many: false,
    count: values.length,
    values: plain.map((value) => (typeof value === 'number' ? value : String(value))),
    isValue: plain.length > 0 || !children.length,
    children,
  };
}

/** Some APIs keep a list as an object, by the items' ids. */
function isKeyedList(object: Record<string, unknown>): boolean {
  const keys = Object.keys(object);
  const first = object[keys[0] ?? ''];
  const [shared] = isObject(first) ? Object.keys(first) : [];
  const alike = !!shared && Object.values(object).every((each) => isObject(each) && shared in each);
  return alike && keys.length > 1 && (keys.length > 20 || keys.every((key) => /\d/.test(key)));
}

/** An object about the answer, and then its list. */
const isMixed = (list: unknown[]) => list.length < 5 && list.some(isObject) && list.some(Array.isArray);

/** A table as lists may have its names in the first. */
function headerIn([first, ...rest]: unknown[]): string[] | undefined {
  const isFigure = (value: unknown) => /^-?[\d.]+$/.test(String(value));
  if (!Array.isArray(first) || !rest.length || first.some((name) => typeof name !== 'string' || isFigure(name))) return;
  const heads = first.some((_, i) => rest.slice(0, 20).every((row) => Array.isArray(row) && isFigure(row[i])));
  return heads ? first : undefined;
}
