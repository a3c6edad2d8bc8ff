import { messageOf } from '../../core/base/words';
import { takesValue } from '../../core/clean/filter';
import { compilePattern } from '../../core/clean/pattern';
import { localeOf } from '../../core/clean/reading';
import { fileColumn, KEY_PLACES, META_COLUMNS, PLACE_COLUMNS } from '../../core/recipe/field';
import type { Fault, Place } from '../../core/recipe/recipe-error';
import type { Cleaning, Recipe, Rules } from '../../core/recipe/schema';
import { hasLabels, pickedNames, scopesIn } from '../../core/recipe/scopes';

/** What is wrong with the columns' rules, and with the keys that name columns. */
export function* columnFaults(recipe: Recipe): Generator<Fault> {
  const picked = pickedNames(recipe);
  const { derived = [], filters = [] } = recipe;
  const ruled = [
    ...Object.entries(recipe.pages).flatMap(([type, page]) =>
      [...scopesIn(page, ['pages', type])].flatMap(({ scope, place }) =>
        (scope.fields ?? []).map((rules, i) => ({ rules, place: [...place, 'fields', i] })),
      ),
    ),
    ...derived.map((rules, i) => ({ rules, place: ['derived', i] })),
  ];
  const given = new Set([...picked, ...(recipe.start.carry?.columns ?? [])]);
  const own = new Set([...given, ...derived.map(({ name }) => name)]);
  const names = new Set([...own, ...ruled.flatMap(({ rules }) => (rules.save ? fileColumn(rules.name) : []))]);
  const named = (name: string | undefined, place: Place, among = names, orLabel = hasLabels(recipe)): Fault[] =>
    name === undefined || among.has(name) || orLabel
      ? []
      : [{ place, cause: `names “${name}”, but no field has that name` }];

  for (const { rules, place } of ruled) {
    yield* ruleFaults(rules, place);
    if (rules.save && own.has(fileColumn(rules.name)))
      yield {
        place: [...place, 'save'],
        cause: `adds the column “${fileColumn(rules.name)}”, but another has that name`,
      };
  }
  const splitting = ruled.filter(({ rules }) => rules.clean?.some((step) => step.do === 'rows'));
  const second = splitting.find(({ rules }) => rules.name !== splitting[0]?.rules.name);
  if (second)
    yield {
      place: [...second.place, 'clean'],
      cause: `splits into rows, as “${splitting[0]?.rules.name}” does; only one column can`,
    };
  for (const [i, { name, from }] of derived.entries()) {
    yield* named(from, ['derived', i, 'from'], new Set([...given, ...PLACE_COLUMNS]));
    const isTaken = (given.has(name) && name !== from) || META_COLUMNS.some((meta) => meta === name);
    if (isTaken || derived.findIndex((other) => other.name === name) < i)
      yield { place: ['derived', i, 'name'], cause: `is “${name}”, like another column` };
  }
  for (const key of ['columns', 'key', 'compare', 'unique'] as const)
    yield* (recipe[key] ?? []).flatMap((name, i) =>
      key === 'key' && KEY_PLACES.includes(name) ? [] : named(name, [key, i]),
    );
  for (const [i, { column, is, value }] of filters.entries()) {
    yield* named(column, ['filters', i, 'column']);
    if (takesValue(is) && value === undefined) yield { place: ['filters', i, 'value'], cause: 'is missing' };
  }
  yield* named(recipe.crawl?.until, ['crawl', 'until'], picked, false);
}

function* ruleFaults({ clean = [], locale }: Rules, place: Place): Generator<Fault> {
  if (locale !== undefined && !localeOf(locale))
    yield { place: [...place, 'locale'], cause: 'must be a language such as "de" or "en-GB"' };
  for (const [i, step] of clean.entries()) {
    const cause = stepFault(step);
    if (cause) yield { place: [...place, 'clean', i], cause };
  }
}

export function stepFault({ do: action, text, pattern }: Cleaning): string | undefined {
  if (pattern === undefined) {
    if (action === 'match') return 'needs a "pattern"';
    return !text && /^(before|after|replace|part|default)$/.test(action) ? 'needs a "text"' : undefined;
  }
  if (action !== 'match' && action !== 'replace') return 'has a "pattern", which is only for "match" and "replace"';
  try {
    compilePattern(pattern);
  } catch (error) {
    return `is not a valid regular expression: ${messageOf(error).replace(/^.*: /s, '').toLowerCase()}`;
  }
}
