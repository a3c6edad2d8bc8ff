import type { PageType, Recipe, Scope } from './schema';
import { pageTypeOf } from './scopes';

/** The keys of a field that say what becomes of its text, and not where that is. */
const RULES = new Set(['name', 'clean', 'type', 'locale', 'required', 'save', 'except']);

const withoutRules = (page?: PageType) => JSON.stringify(page, (key, value) => (RULES.has(key) ? undefined : value));

export const hasSameSelectors = (a?: PageType, b?: PageType) => withoutRules(a) === withoutRules(b);

/** The recipe with the selectors of `mended`, whose parts stand in the same places. Its names and rules stay. */
export function withSelectors(recipe: Recipe, mended: Recipe['pages']): Recipe {
  const pages = Object.entries(mended).map(([type, page]) => [type, withRulesOf(pageTypeOf(recipe, type), page)]);
  return { ...recipe, pages: { ...recipe.pages, ...Object.fromEntries(pages) } };
}

function withRulesOf<T extends Scope>(now: Scope, mended: T): T {
  const fields = mended.fields?.map(({ name, selector, read }, i) => ({ name, ...now.fields?.[i], selector, read }));
  const lists = mended.lists?.map((list, i) => withRulesOf(now.lists?.[i] ?? {}, list));
  return { ...mended, ...(fields && { fields }), ...(lists && { lists }) };
}
