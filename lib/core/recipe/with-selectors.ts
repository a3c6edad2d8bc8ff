import type { PageType, Recipe, Scope } from './schema';
import { pageTypeOf } from './scopes';

/** The keys of a field that say how its text is processed, and not where it is found. */
const RULE_KEYS = new Set(['name', 'clean', 'type', 'locale', 'required', 'save', 'except']);

const withoutRules = (page?: PageType) =>
  JSON.stringify(page, (key, value) => (RULE_KEYS.has(key) ? undefined : value));

export const hasSameSelectors = (a?: PageType, b?: PageType) => withoutRules(a) === withoutRules(b);

/**
 * Returns the recipe with the selectors of `repaired`, which must have the same structure. Names and rules are kept.
 */
export function withSelectors(recipe: Recipe, repaired: Recipe['pages']): Recipe {
  const pages = Object.entries(repaired).map(([type, page]) => [type, withRulesOf(pageTypeOf(recipe, type), page)]);
  return { ...recipe, pages: { ...recipe.pages, ...Object.fromEntries(pages) } };
}

function withRulesOf<T extends Scope>(now: Scope, repaired: T): T {
  const fields = repaired.fields?.map(({ name, selector, read }, i) => ({ name, ...now.fields?.[i], selector, read }));
  const lists = repaired.lists?.map((list, i) => withRulesOf(now.lists?.[i] ?? {}, list));
  return { ...repaired, ...(fields && { fields }), ...(lists && { lists }) };
}
