import type { Recipe } from '../recipe/schema';
import { fieldsIn } from '../recipe/scopes';
import { columnNamed } from '../rows/layout';
import { cellText, ownColumns } from '../rows/row';
import type { Run } from '../store/records';
import { readTraced, type Traced } from '../store/table';
import { cellsOf, START } from './known-rows';

/** A shop may list one product twice. */
const ENOUGH = 0.95;
const NAMES_AN_ITEM = /(^|[\s_-])(id|sku|isbn|ean|gtin|asin|code|ref(erence)?|number|link|url|href|address)($|[\s_-])/i;
const MOST_PAIRED = 12;

/** The run's own columns, without those that only say where a row stood or what its file is called. */
export function valueColumns({ table }: Run, recipe: Recipe): string[] {
  const passing = Object.values(recipe.pages)
    .flatMap(fieldsIn)
    .filter(({ read }) => /^visit:(depth|referrer)$/.test(read ?? ''));
  return ownColumns(table.columns).filter((name) => {
    const { from, filesOf } = columnNamed(recipe, name);
    return !filesOf && !/^_(page|position|blank)$/.test(from) && !passing.some((field) => field.name === name);
  });
}

async function firstRows({ id }: Run): Promise<Traced[]> {
  for await (const rows of readTraced(id)) return rows.filter(({ unread }) => !unread);
  return [];
}

/** The columns that tell rows apart and that the two runs agree on most. Failing any, a row is known by all its values. */
export async function proposeKey(run: Run, recipe: Recipe, other?: Run): Promise<string[]> {
  const runs = other ? [run, other] : [run];
  const samples = await Promise.all(runs.map(firstRows));
  const own = valueColumns(run, recipe).filter((name) => runs.every(({ table }) => table.columns.includes(name)));
  const isNumber = (name: string) => run.table.types[run.table.columns.indexOf(name)] === 'number';
  const worth = (name: string) =>
    name === START ? 0.3 : NAMES_AN_ITEM.test(name) ? 0.2 : name === '_url' ? 0.1 : isNumber(name) ? -0.5 : 0;

  function scoreOf(names: string[]): number {
    const [mine, theirs = mine] = runs.map(({ table }, i) =>
      (samples[i] ?? []).map((each) => cellsOf(each, table.columns, names).map(cellText).join('\t').trim()),
    ) as [string[], string[]?];
    const [known, others] = [mine, theirs].map((keys) => new Set(keys.filter(Boolean))) as [Set<string>, Set<string>];
    if (known.size < ENOUGH * mine.length || others.size < ENOUGH * theirs.length) return -Infinity;
    const shared = known.intersection(others).size / (Math.min(known.size, others.size) || 1);
    return shared + Math.min(...names.map(worth));
  }

  // An address tells rows apart only where it gives one each.
  const isListed = Object.values(recipe.pages).some(({ lists }) => lists?.length);
  const places = isListed && samples.every((rows) => rows.length < 2) ? [] : [START, '_url'];
  const words = [...own.filter((name) => !isNumber(name)).slice(0, MOST_PAIRED), ...places];
  const pairs = words.flatMap((name, i) => words.slice(i + 1).map((second) => [name, second]));
  for (const keys of [[...own, ...places].map((name) => [name]), pairs]) {
    const [top] = keys.map((key) => ({ key, score: scoreOf(key) })).sort((a, b) => b.score - a.score || 0);
    if (top && top.score > 0) return top.key;
  }
  return own;
}
