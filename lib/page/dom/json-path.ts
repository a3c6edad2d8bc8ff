import { JSONPathEnvironment, type JSONValue } from 'json-p3';
import { withZippedRows, ZIPPED_ROWS } from './zipped-rows';

/** A value in JSON or CSV data. It plays the part that a DOM node plays for a page. */
export class DataNode {
  /** `columnOrder` keeps a CSV file's order, because an object moves a key such as "2026" to the front. */
  constructor(
    readonly value: unknown,
    readonly columnOrder?: string[],
  ) {}
}

const environment = new JSONPathEnvironment({ maxRecursionDepth: 200 });
// These two functions would run a regular expression from the recipe, which could not be interrupted.
for (const name of ['match', 'search']) environment.functionRegister.delete(name);

export function compileJsonPath(path: string): (datum: DataNode) => DataNode[] {
  try {
    const query = environment.compile(path);
    const dataOf = (value: unknown) => (path.includes(ZIPPED_ROWS) ? withZippedRows(value) : value) as JSONValue;
    return ({ value }) => Array.from(query.lazyQuery(dataOf(value)), (node) => new DataNode(node.value));
  } catch (error) {
    throw new RangeError((error as Error).message.replace(/ \(.*$/s, ''));
  }
}

export const jsonPathStep = (key: string) =>
  /^[A-Za-z_]\w*$/.test(key)
    ? `.${key}`
    : `['${JSON.stringify(key).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}']`;
