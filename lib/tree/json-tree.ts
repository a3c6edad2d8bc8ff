import { pathStep } from '../select/json-path';
import { sample } from '../select/tree';
import { type Branch, DEEPEST, ITEMS_MERGED, MOST_CHILDREN, VALUES_KEPT } from './branch';

const LONGEST_TUPLE = 100;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && !!value && !Array.isArray(value);
const isPlain = (value: unknown) => typeof value !== 'object' || !value;

/** `values` are all that stand at the path. */
export function jsonTree(values: unknown[], path: string, keys: string[], label: string, isItem = false): Branch {
  const lists = values.filter((value) => Array.isArray(value));
  const maps = values.filter(isObject).filter(isKeyedList);
  const isTuple = isItem && lists.every((list) => list.length <= LONGEST_TUPLE && list.every(isPlain));
  if (keys.length < DEEPEST && ((lists.length && !isTuple) || maps.length) && path.length < 2000) {
    const items = lists.length ? lists.flat() : maps.flatMap(Object.values);
    const branch = jsonTree(sample(items, ITEMS_MERGED), path + (lists.length ? '[*]' : '.*'), keys, label, true);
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
    const [step, name] = typeof key === 'number' ? [`[${key}]`, `value ${key + 1}`] : [pathStep(key), key];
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
