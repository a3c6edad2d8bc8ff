/** The key under which an object's parallel lists appear as rows. */
export const ZIPPED_ROWS = '(rows)';

const MIN_ROWS = 4;
const MAX_DEPTH = 6;
/** A longer list holds records, whose own short lists are no table. */
const MAX_WRAPPER_LENGTH = 3;
const MAX_SERIES = 50;
const PERIOD = /^\d{4}($|[-/ ]?[QW]?\d)/;

type Column = [name: string, values: unknown[]];

const isObject = (value: unknown): value is Record<string, unknown> => value instanceof Object && !Array.isArray(value);
const isColumn = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.length >= MIN_ROWS && !value.some((each) => each instanceof Object);

/**
 * Returns the data with rows added where it keeps a table in another form, as a chart's data does: a list for each
 * column, or an object with a key for each row.
 */
export function withZippedRows(data: unknown, depth = 0): unknown {
  if (!(data instanceof Object) || depth > MAX_DEPTH) return data;
  if (Array.isArray(data))
    return data.length > MAX_WRAPPER_LENGTH ? data : data.map((each) => withZippedRows(each, depth + 1));
  const entries = Object.entries(data);
  const keyed = keyedRows(entries);
  if (keyed) return { ...data, [ZIPPED_ROWS]: keyed };
  const inner = entries.map(([key, value]) => [key, withZippedRows(value, depth + 1)]);
  // The parts of a table that begins further down are not zipped a second time.
  const rows = parallelRows(entries.filter((_, i) => !Object.hasOwn(Object(inner[i]?.[1]), ZIPPED_ROWS)));
  return Object.fromEntries(rows ? [...inner, [ZIPPED_ROWS, rows]] : inner);
}

function keyedRows(entries: [string, unknown][]): object[] | undefined {
  if (entries.length < MIN_ROWS || !entries.every(([key, value]) => PERIOD.test(key) && !Array.isArray(value))) return;
  // Objects under plain numbers are records by their ids, which are a list as they stand.
  if (entries.every(([key, value]) => isObject(value) && /^\d+$/.test(key) && !/^(19|20)\d\d$/.test(key))) return;
  return entries.map(([period, value]) => (isObject(value) ? { period, ...value } : { period, value }));
}

function parallelRows(entries: [string, unknown][]): object[] | undefined {
  const byLength = Map.groupBy(entries.flatMap(columnsIn), ([, values]) => values.length);
  const [columns = []] = [...byLength.values()].sort((a, b) => b.length - a.length);
  if (columns.length < 2 || !columns.some(([, values]) => values.some((value) => typeof value === 'number'))) return;
  const names = columns.map(([name], i) =>
    columns.findIndex(([other]) => other === name) < i ? `${name} ${i + 1}` : name,
  );
  return columns[0]?.[1].map((_, row) => Object.fromEntries(columns.map(([, values], i) => [names[i], values[row]])));
}

/** A column is a list of plain values, an axis that holds one, or each of several named series. */
function columnsIn([key, value]: [string, unknown]): Column[] {
  if (isColumn(value)) return [[key, value]];
  const holders = [value].flat();
  if (holders.length > MAX_SERIES) return [];
  return holders.filter(isObject).flatMap((holder): Column[] => {
    const values = [holder.data, holder.values, holder.categories].find(isColumn);
    const name = [holder.label, holder.name].find((each) => typeof each === 'string');
    return values ? [[name ?? key, values]] : [];
  });
}
