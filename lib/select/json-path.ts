import { JSONPathEnvironment, type JSONValue } from 'json-p3';

/** A value of JSON or of a CSV file, where a scope or a match would otherwise be a node. */
export class Datum {
  /** `order` is that of a CSV file's columns: an object puts one named "2026" first. */
  constructor(
    readonly value: unknown,
    readonly order?: string[],
  ) {}
}

/** A string or a bracket, which stays as it is, or the space before a path. */
const PATH_START = /"[^"]*"|'[^']*'|\[[^\]]*\]|\s(?=\$([.[]|$))/g;

const environment = new JSONPathEnvironment({ maxRecursionDepth: 200 });
// These two run a recipe's own regular expression, which could not be stopped.
for (const name of ['match', 'search']) environment.functionRegister.delete(name);

/** A selector's JSONPath, and what finds the element whose text is the JSON. Nothing for other selectors. */
export function splitPath(selector = ''): { holder: string; path: string } | undefined {
  if (!selector.includes('$')) return;
  const text = ` ${selector.trim()}`;
  const at = text.matchAll(PATH_START).find(([found]) => !found.trim())?.index;
  return at === undefined ? undefined : { holder: text.slice(0, at).trim(), path: text.slice(at + 1) };
}

export function compilePath(path: string): (datum: Datum) => Datum[] {
  try {
    const query = environment.compile(path);
    return ({ value }) => Array.from(query.lazyQuery(value as JSONValue), (node) => new Datum(node.value));
  } catch (error) {
    throw new RangeError((error as Error).message.replace(/ \(.*$/s, ''));
  }
}

export const pathStep = (key: string) =>
  /^[A-Za-z_]\w*$/.test(key)
    ? `.${key}`
    : `['${JSON.stringify(key).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}']`;
