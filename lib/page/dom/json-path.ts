import { JSONPathEnvironment, type JSONValue } from 'json-p3';

/** A value of JSON or of a CSV file, where a scope or a match would otherwise be a node. */
export class DataNode {
  /** `order` is that of a CSV file's columns: an object puts one named "2026" first. */
  constructor(
    readonly value: unknown,
    readonly columnOrder?: string[],
  ) {}
}

const environment = new JSONPathEnvironment({ maxRecursionDepth: 200 });
// These two run a recipe's own regular expression, which could not be stopped.
for (const name of ['match', 'search']) environment.functionRegister.delete(name);

export function compileJsonPath(path: string): (datum: DataNode) => DataNode[] {
  try {
    const query = environment.compile(path);
    return ({ value }) => Array.from(query.lazyQuery(value as JSONValue), (node) => new DataNode(node.value));
  } catch (error) {
    throw new RangeError((error as Error).message.replace(/ \(.*$/s, ''));
  }
}

export const jsonPathStep = (key: string) =>
  /^[A-Za-z_]\w*$/.test(key)
    ? `.${key}`
    : `['${JSON.stringify(key).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}']`;
