import { isOneOf, maxBy, sample, shareOf } from '../../core/base/collections';
import type { Run } from '../../core/model/records';
import { cellText, ownColumns } from '../../core/model/row';
import { givesRows, planOf } from '../../core/recipe/plan';
import { visitFact } from '../../core/recipe/read';
import type { Recipe } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import { tableColumnNamed } from '../../engine/rows/table-column';
import { kindOf } from '../../page/dom/value-kind';
import { readTracedRows, type TracedRow } from '../store/table';
import { cellsNamed, START_COLUMN } from './known-rows';

/** A shop may list one product twice. */
const ENOUGH = 0.95;
const FAIR = 0.6;
const NAMES_AN_ITEM = /(^|[\s_-])(id|sku|isbn|ean|gtin|asin|code|ref(erence)?|number|link|url|href|address)($|[\s_-])/i;
const MOST_PAIRED = 12;

/** The run's own columns, without those that only say where a row stood or what its file is called. */
export function valueColumns({ table }: Run, recipe: Recipe): string[] {
  const passing = Object.values(recipe.pages)
    .flatMap(fieldsIn)
    .filter((field) => isOneOf(visitFact(field), 'depth', 'referrer'));
  return ownColumns(table.columns).filter((name) => {
    const { from, filesOf } = tableColumnNamed(recipe, name);
    return !filesOf && !isOneOf(from, '_page', '_position', '_blank') && !passing.some((field) => field.name === name);
  });
}

async function firstRows({ id }: Run): Promise<TracedRow[]> {
  for await (const rows of readTracedRows(id)) return rows;
  return [];
}

/** An address tells rows apart only where it gives one each, and not just on the day that each list has one item. */
function placesOf(recipe: Recipe): string[] {
  const { start, routes } = planOf(recipe);
  const hasOwnPages = routes.some(({ scope }) => !scope.lists.length && scope.fields.length);
  return [...(givesRows(start) || start.hasBackLink ? [] : [START_COLUMN]), ...(hasOwnPages ? ['_url'] : [])];
}

/** The columns that tell rows apart and that the two runs agree on most. Failing any, a row is known by all its values. */
export async function proposeKey(run: Run, recipe: Recipe, other?: Run): Promise<string[]> {
  const runs = other ? [run, other] : [run];
  const samples = await Promise.all(runs.map(firstRows));
  const own = valueColumns(run, recipe).filter((name) => runs.every(({ table }) => table.columns.includes(name)));
  const keysOf = (names: string[], unread = false) =>
    runs.map(({ table }, i) =>
      (samples[i] ?? [])
        .filter((each) => each.unread === unread)
        .map((each) => cellsNamed(each, table.columns, names).map(cellText).join('\t').trim()),
    );
  // A price or a count is what changes, however well it tells rows apart today.
  const isAmount = (name: string) =>
    run.table.types[run.table.columns.indexOf(name)] === 'number' ||
    shareOf(sample(keysOf([name]).flat(), 30), (text) => isOneOf(kindOf(text), 'money', 'number', 'percent')) > 0.5;
  const names = [...own.filter((name) => NAMES_AN_ITEM.test(name) || !isAmount(name)), ...placesOf(recipe)];
  const worth = (name: string) =>
    name === START_COLUMN ? 0.4 : NAMES_AN_ITEM.test(name) ? 0.2 : name === '_url' ? 0.1 : 0;

  function rated(key: string[]) {
    const keys = keysOf(key);
    const [known, others = known] = keys.map((each) => new Set(each.filter(Boolean))) as [Set<string>, Set<string>?];
    const distinct = Math.min(...[known, others].map(({ size }, i) => (keys[i]?.length ? size / keys[i].length : 1)));
    const shared = known.intersection(others).size / (Math.min(known.size, others.size) || 1);
    // A key that lies on a page that failed cannot name its row.
    const steady = shareOf(keysOf(key, true).flat(), Boolean) / 2;
    return { key, distinct, score: shared + steady + Math.min(...key.map(worth)) };
  }

  const singles = names.map((name) => rated([name]));
  const some = names.slice(0, MOST_PAIRED);
  const top = (all: typeof singles, least: number) =>
    maxBy(
      all.filter(({ distinct }) => distinct >= least),
      ({ score }) => score,
    )?.key;
  return (
    top(singles, ENOUGH) ??
    top(
      some.flatMap((name, i) => some.slice(i + 1).map((second) => rated([name, second]))),
      ENOUGH,
    ) ??
    top(singles, FAIR) ??
    own
  );
}
