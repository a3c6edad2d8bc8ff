import type { ScopeValues, Value } from '../../core/model/values';
import { agreed, type ColumnRule, learnColumn } from './column-rule';
import { knownKinds } from './known-kinds';
import { VALUE_SEPARATOR } from './leaf-formats';
import type { Leaves } from './records';

/** Gives the values that the page would show for a record, or undefined if the page has yet to show its like. */
export type RowModel = (leaves: Leaves) => ScopeValues | undefined;

export interface RowExample {
  leaves: Leaves;
  values: ScopeValues;
}

const encode = (value: Value) => [value ?? []].flat().join(VALUE_SEPARATOR);

/** Returns a row's fields and then its links, each as one text. */
export const textsOfRow = ({ fields, links }: ScopeValues) => [
  ...fields.map(encode),
  ...links.map((found) => encode(found.map(({ url }) => url))),
];

/**
 * Learns how a scope's fields and links come from its record, if that gives every example exactly. `mayBeFixed` says
 * which of those columns may be taken as fixed if it has never varied. Inner lists are left to the caller.
 */
export function learnRows(
  examples: RowExample[],
  lang: string,
  mayBeFixed: (column: number) => boolean,
): RowModel | undefined {
  const [first] = examples;
  if (!first) return;
  const rows = examples.map(({ values }) => textsOfRow(values));
  const rules: ColumnRule[] = [];
  for (const column of textsOfRow(first.values).keys()) {
    const texts = rows.map((row) => row[column] as string);
    const fixed = mayBeFixed(column) ? agreed(texts) : undefined;
    const rule =
      fixed === undefined
        ? learnColumn(
            examples.map(({ leaves }, i) => ({ leaves, text: texts[i] as string })),
            lang,
          )
        : { derive: () => fixed, paths: [] };
    if (!rule) return;
    rules.push(rule);
  }
  const isKnown = knownKinds(
    examples.map(({ leaves }) => leaves),
    { shownPaths: rules.flatMap(({ paths }) => paths), bindsRanges: rules.some(({ paths }) => !paths.length), lang },
  );
  const isMultiple = first.values.fields.map((_, i) => examples.some(({ values }) => Array.isArray(values.fields[i])));
  const model: RowModel = (leaves) => {
    const texts = rules.map(({ derive }) => derive(leaves));
    if (!isKnown(leaves) || !texts.every((text) => text !== undefined)) return;
    const split = (text: string) => (text ? text.split(VALUE_SEPARATOR) : []);
    return {
      fields: isMultiple.map((multiple, i) => (texts[i] ? (multiple ? split(texts[i]) : texts[i]) : null)),
      lists: [],
      links: texts.slice(isMultiple.length).map((text) => split(text).map((url) => ({ url }))),
    };
  };
  // This also turns down what texts cannot hold, such as a link that is marked as an action.
  return examples.every(({ leaves, values }) => isSameRow(model(leaves), { ...values, lists: [] })) ? model : undefined;
}

export function isSameRow(a: ScopeValues | undefined, b: ScopeValues): boolean {
  return !!a && JSON.stringify([a.fields, a.lists, a.links]) === JSON.stringify([b.fields, b.lists, b.links]);
}
