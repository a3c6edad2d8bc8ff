import { shareOf } from '../../core/base/collections';
import type { Exchange } from '../../core/model/exchange';
import type { ScopeValues, Value } from '../../core/model/values';
import { readsText } from '../../core/recipe/read';
import type { Field, List, PageType } from '../../core/recipe/schema';
import { valueBranchesOf } from '../data-tree/branch';
import { fieldForBranch } from '../data-tree/branch-fields';
import { buildJsonTree } from '../data-tree/json-tree';
import { matchRecords } from '../site-data/match-records';
import { readRecord, recordKeyOf } from '../site-data/record-fields';

const MAX_KEY_COLUMNS = 3;
const MAX_FIELDS = 100;

/** The values that a list's records have and its table lacks. */
export interface RecordOffer {
  fields: { field: Field; value: string }[];
  /** For each column that tells which record belongs to a row, its path in the record. */
  keys: Map<string, string>;
}

const plainName = (name: string) => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** Returns undefined unless the rows have records that their own texts tell apart. */
export function offerRecordFields(
  { fields = [] }: List,
  items: ScopeValues[],
  exchanges: Exchange[],
): RecordOffer | undefined {
  const texts = items.map((item) => item.fields.flatMap((cell) => cell ?? []).map(String));
  const [match] = matchRecords(texts, exchanges);
  if (!match) return;
  const pairs = match.indexes.flatMap((index, row) =>
    index < 0 ? [] : { item: items[row] as ScopeValues, record: match.records[index] as object },
  );
  const tree = buildJsonTree(match.records, '$', [], '', []);
  const branches = valueBranchesOf(tree).filter(({ values, label }) => values.length && !label.startsWith('__'));
  const isSame = (a: Value | undefined, b: Value) => recordKeyOf([a ?? null]) === recordKeyOf([b]);
  const shown = fields.flatMap((field, i) => {
    const branch =
      readsText(field.read) &&
      branches.find(({ path }) => pairs.every(({ item, record }) => isSame(item.fields[i], readRecord(record, path))));
    return branch ? { name: field.name, path: branch.path } : [];
  });
  const distinctBy = (paths: string[]) =>
    new Set(match.records.map((record) => recordKeyOf(paths.map((path) => readRecord(record, path))))).size;
  // A page shows a missing value in its own way, so a column that has some is a poor key.
  const keys = shown
    .filter(({ path }) => shareOf(match.records, (record) => readRecord(record, path) === null) === 0)
    .sort((a, b) => distinctBy([b.path]) - distinctBy([a.path]))
    .slice(0, MAX_KEY_COLUMNS);
  if (!keys.length || distinctBy(keys.map(({ path }) => path)) < 0.9 * match.records.length) return;

  const names = new Set(fields.map(({ name }) => plainName(name)));
  const offered = branches
    .filter(
      ({ path }) => !shown.some((each) => each.path === path) && !fields.some(({ read }) => read === `record:${path}`),
    )
    .slice(0, MAX_FIELDS)
    .map((branch) => {
      const { name, type } = fieldForBranch(branch, tree, []);
      const field: Field = {
        name,
        read: `record:${branch.path}`,
        ...(type && { type }),
        ...(branch.path.includes('*') && { all: true }),
      };
      return { field, value: String(readRecord(pairs[0]?.record ?? {}, branch.path) ?? branch.values[0]) };
    });
  return {
    fields: offered.filter(({ field }) => !names.has(plainName(field.name))),
    keys: new Map(keys.map(({ name, path }) => [name, path])),
  };
}

/** Adds an offered field to the page type's first list, and marks the columns by which a row finds its record. */
export function withRecordField(page: PageType, field: Field, keys: RecordOffer['keys']): PageType {
  const [list, ...others] = page.lists ?? [];
  if (!list) return page;
  const fields = (list.fields ?? []).map(({ inRecord, ...each }) =>
    keys.has(each.name) ? { ...each, inRecord: keys.get(each.name) } : each,
  );
  // In a tab, clicking serves for links and buttons alike.
  const next = page.next?.by === 'auto' ? { next: { ...page.next, by: 'click' as const } } : {};
  return { ...page, ...next, lists: [{ ...list, fields: [...fields, field] }, ...others] };
}
