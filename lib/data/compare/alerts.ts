import { count } from '../../core/base/text';
import { listMemoryKey, pageMemory, rememberedPartsOf } from '../../core/model/page-memory';
import type { Alert, Run } from '../../core/model/records';
import { ownColumns } from '../../core/model/row';
import type { Memory, Recipe } from '../../core/recipe/schema';
import { scopesIn } from '../../core/recipe/scopes';

const RUNS_HEEDED = 5;
/** Chance may take a rare column's few values away. */
const LEAST_EXPECTED = 3;

function fillIn({ table: { columns, filled, rows, unread = 0, kept } }: Run, name: string): number | undefined {
  const at = columns.indexOf(name);
  // A column of numbers that holds only words has slipped to something else.
  const odd = kept.find(({ column }) => column === name)?.count ?? 0;
  return at < 0 || rows === unread ? undefined : Math.min(1, ((filled[at] ?? 0) - odd) / (rows - unread));
}

const censusOf = ({ table }: Run, type: string) => table.census?.find((each) => each.type === type);

/** The higher median, so that a second broken run is not taken for the usual. */
const usual = (values: (number | undefined)[]) => {
  const known = values.filter((value) => value !== undefined).sort((a, b) => a - b);
  return known[Math.floor(known.length / 2)];
};

/** `earlier` are the recipe's whole runs before this one, newest first. */
export function alertsOf(run: Run, recipe: Recipe, earlier: Run[], memory?: Memory): Alert[] {
  const { table } = run;
  // The person has said that a run was as it should be, so what came before it no longer counts.
  const since = earlier.slice(0, earlier.findIndex(({ accepted }) => accepted) + 1 || undefined);
  const soundFor = (name: string) =>
    since.filter(({ alerts = [] }) => !alerts.some((each) => each.name === name)).slice(0, RUNS_HEEDED);
  const pages = Object.entries(recipe.pages);
  const lists = pages.flatMap(([type, page]): Alert[] => {
    const list = page.lists?.[0];
    const now = censusOf(run, type);
    if (!list || !now) return [];
    const before = soundFor(type).flatMap((each) => censusOf(each, type) ?? []);
    // A run that lost pages, or starts elsewhere, is short for that reason. Its pages can still be compared.
    const isAlike = !table.holes && !run.trial && earlier[0]?.progress.listed?.all === run.progress.listed?.all;
    const was = usual(before.map(({ items, pages }) => (isAlike ? items : (items / pages) * now.pages)));
    const picked = pageMemory(memory, type)[listMemoryKey(list)]?.found;
    if (was === undefined)
      return picked && !now.items ? [{ what: 'list', name: type, was: picked, now: 0, picked: true }] : [];
    const isGone = was >= 1 && !now.items;
    return isGone || (!run.trial && was >= 2 * LEAST_EXPECTED && now.items <= was / 2)
      ? [{ what: 'list', name: type, was: Math.round(was), now: now.items }]
      : [];
  });
  const remembered = new Map(
    pages.flatMap(([type, page]) =>
      [...scopesIn(page)].flatMap(({ scope }) =>
        rememberedPartsOf(scope).flatMap(({ field, key }) =>
          field ? [[field.name, pageMemory(memory, type)[key]] as const] : [],
        ),
      ),
    ),
  );
  const rows = table.rows - (table.unread ?? 0);
  // With no rows at all, every column of the pages that were read is empty.
  const isBare = !rows && run.progress.empty > 0 && !lists.length;
  const columns = ownColumns(table.columns).flatMap((name): Alert[] => {
    const now = isBare ? 0 : fillIn(run, name);
    if (now === undefined || table.labels.some(([label]) => label === name)) return [];
    const was = usual(soundFor(name).map((each) => fillIn(each, name)));
    const isTelling = (share: number) => share === 1 || share * rows >= LEAST_EXPECTED;
    if (was !== undefined)
      return was > 0 && isTelling(was) && now <= was / 2 ? [{ what: 'column', name, was, now }] : [];
    const { found = 0, of = 1 } = remembered.get(name) ?? {};
    // One page says little of how many have the column.
    const isFallen = now <= (of > LEAST_EXPECTED ? found / of / 4 : 0);
    return found && isFallen && isTelling(found / of)
      ? [{ what: 'column', name, was: found / of, now, picked: true }]
      : [];
  });
  return [...lists, ...columns];
}

export function describeAlert({ what, name, was, now, picked }: Alert): string {
  const when = picked ? ' when it was picked' : '';
  if (what === 'list')
    return `The list on “${name}” had ${count(was, 'item')}${when} and now has ${now ? now.toLocaleString('en') : 'none'}.`;
  const rows = (share: number) => (share === 1 ? 'every row' : `${Math.max(1, Math.floor(share * 100))}% of the rows`);
  return `“${name}” was filled in ${rows(was)}${when} and is now ${now ? `filled in ${rows(now)}` : 'empty'}.`;
}
