import { isOneOf } from '../../core/base/collections';
import { shorten } from '../../core/base/text';
import { withCrawl } from '../../core/recipe/crawl-settings';
import { ADDRESS_KEY_COLUMNS, fileColumnName, META_COLUMNS, POSITION_COLUMNS } from '../../core/recipe/field';
import { needsTab } from '../../core/recipe/live';
import { escapeRanges } from '../../core/recipe/ranges';
import type { Field, PageType, Recipe } from '../../core/recipe/schema';
import {
  columnsOf,
  fieldsIn,
  hasLabelColumns,
  linksIn,
  pageTypeOf,
  pickedColumnNames,
  scopesIn,
} from '../../core/recipe/scopes';
import { tableColumnNamed } from '../../engine/rows/table-column';
import { withoutField, withoutLinksTo } from '../../page/propose/edit-page';

// Each of these edits returns a new recipe, so that the undo history can keep the old one.

export function newRecipe(url: string, title: string): Recipe {
  const name = shorten(title, 60).trim() || nameOfAddress(url);
  return withStartAddress({ version: 1, name, start: { urls: [], page: 'start' }, pages: { start: {} } }, url);
}

/** Returns a name such as "plants – api.example", for a source that has no title. */
export function nameOfAddress(url: string): string {
  const { hostname, pathname } = new URL(url);
  const last = pathname.split('/').findLast((part) => /^[a-z][\w.-]{2,30}$/i.test(part));
  return last ? `${last} – ${hostname}` : hostname;
}

export function withStartAddress(recipe: Recipe, address: string): Recipe {
  const url = new URL(address);
  url.username = url.password = '';
  const { page, urls, carry } = recipe.start;
  return { ...recipe, start: { urls: [escapeRanges(url.href)], page, ...(carry && urls?.length === 1 && { carry }) } };
}

export function withPage(recipe: Recipe, type: string, page: PageType): Recipe {
  // `live: false` is dropped from a page type that does something which only a tab can do.
  const pages = {
    ...recipe.pages,
    [type]: page.live === false && needsTab(page) ? { ...page, live: undefined } : page,
  };
  for (const { to } of linksIn(page)) if (!Object.hasOwn(pages, to)) pages[to] = {};
  return pruneRecipe({ ...recipe, pages });
}

export function withoutPage(recipe: Recipe, type: string): Recipe {
  return eachPage(recipe, (page) => withoutLinksTo(page, type));
}

export function withoutColumn(whole: Recipe, name: string): Recipe {
  const { filesOf } = tableColumnNamed(whole, name);
  if (filesOf) return changeColumn(whole, filesOf, { save: undefined });
  const isOther = (each: string) => each !== name;
  const recipe = {
    ...whole,
    derived: whole.derived?.filter((each) => isOther(each.name) && isOther(each.from)),
    filters: whole.filters?.filter(({ column }) => isOther(column)),
    unique: whole.unique?.filter(isOther),
  };
  const { columns = [], rows = [] } = recipe.start.carry ?? {};
  const at = columns.indexOf(name);
  if (at < 0) return eachPage(recipe, (page) => withoutField(page, name));
  const carry = { columns: columns.toSpliced(at, 1), rows: rows.map((row) => row.toSpliced(at, 1)) };
  return pruneRecipe({ ...recipe, start: { ...recipe.start, carry: carry.columns.length ? carry : undefined } });
}

/** Changes the fields of that name on the page type `only`, or else on all page types. */
export function changeColumn(recipe: Recipe, name: string, change: Partial<Field>, only?: string): Recipe {
  const to = change.name ?? name;
  const renamed = (each: string) => (each === name ? to : each === fileColumnName(name) ? fileColumnName(to) : each);
  const { start, crawl } = recipe;
  const copy = {
    ...recipe,
    start: start.carry ? { ...start, carry: { ...start.carry, columns: start.carry.columns.map(renamed) } } : start,
    pages: structuredClone(recipe.pages),
    columns: recipe.columns?.map(renamed),
    derived: recipe.derived?.map((each) => ({ ...each, name: renamed(each.name), from: renamed(each.from) })),
    key: recipe.key?.map(renamed),
    compare: recipe.compare?.map(renamed),
    unique: recipe.unique?.map(renamed),
    filters: recipe.filters?.map((filter) => ({ ...filter, column: renamed(filter.column) })),
    crawl: crawl?.until ? { ...crawl, until: renamed(crawl.until) } : crawl,
  };
  const pages = only === undefined ? Object.values(copy.pages) : [pageTypeOf(copy, only)];
  for (const field of pages.flatMap(fieldsIn)) if (field.name === name) Object.assign(field, change);
  for (const step of pages.flatMap(({ steps = [] }) => steps)) if (step.each === name) step.each = change.name ?? name;
  return pruneRecipe(copy);
}

/** Throws a message for the person if the name is taken. */
export function renameColumn(recipe: Recipe, name: string, to: string): Recipe {
  if (isOneOf(to, ...META_COLUMNS)) throw new Error(`Gleaner adds a column named “${to}” itself.`);
  if (tableColumnNamed(recipe, name).filesOf) throw new Error('It is named after the column of its addresses.');
  if (columnsOf(recipe).includes(to)) throw new Error(`Another column is named “${to}”.`);
  return changeColumn(recipe, name, { name: to });
}

/** Gives a new selector to the list that holds a column. */
export function changeListSelector(recipe: Recipe, type: string, column: string, selector: string): Recipe {
  const copy = { ...recipe, pages: structuredClone(recipe.pages) };
  const [, ...lists] = scopesIn(pageTypeOf(copy, type));
  const holder = lists.findLast(({ scope }) => scope.fields?.some(({ name }) => name === column));
  Object.assign(holder?.scope ?? {}, { selector });
  return copy;
}

export function moveColumn(recipe: Recipe, name: string, to: number): Recipe {
  const others = columnsOf(recipe).filter((each) => each !== name);
  return pruneRecipe({ ...recipe, columns: others.toSpliced(to, 0, name) });
}

function eachPage(recipe: Recipe, change: (page: PageType) => PageType): Recipe {
  const pages = Object.entries(recipe.pages).map(([type, page]) => [type, change(page)]);
  return pruneRecipe({ ...recipe, pages: Object.fromEntries(pages) });
}

/** Removes what a change has left behind: unlinked page types, names of missing columns and undefined keys. */
export function pruneRecipe(recipe: Recipe): Recipe {
  const reached = new Set([recipe.start.page]);
  for (const type of reached) for (const { to } of linksIn(recipe.pages[type] ?? {})) reached.add(to);
  const pages = Object.fromEntries(Object.entries(recipe.pages).filter(([type]) => reached.has(type)));
  const sources = new Set([
    ...pickedColumnNames({ ...recipe, pages }),
    ...(recipe.start.carry?.columns ?? []),
    ...POSITION_COLUMNS,
  ]);
  const kept = recipe.derived?.filter(({ from }) => sources.has(from) || hasLabelColumns(recipe));
  const derived = kept?.length ? kept : undefined;
  const natural = columnsOf({ ...recipe, derived, columns: undefined });
  const order = columnsOf({ ...recipe, derived });
  const columns = order.every((name, i) => name === natural[i]) ? undefined : order;
  const some = <T>(all: T[] = [], nameOf: (each: T) => string, also: string[] = []) => {
    const left = all.filter((each) => [...natural, ...also].includes(nameOf(each)) || hasLabelColumns(recipe));
    return left.length ? left : undefined;
  };
  const { crawl } = withCrawl(recipe, natural.includes(recipe.crawl?.until ?? '') ? {} : { until: undefined });
  const named = {
    key: some(recipe.key, String, ADDRESS_KEY_COLUMNS),
    compare: some(recipe.compare, String),
    unique: some(recipe.unique, String),
    filters: some(recipe.filters, ({ column }) => column),
  };
  const rest = { ...recipe, start: null, pages, columns, derived, ...named, crawl };
  // The start may be a million addresses, which are not copied.
  return { ...JSON.parse(JSON.stringify(rest)), start: recipe.start };
}
