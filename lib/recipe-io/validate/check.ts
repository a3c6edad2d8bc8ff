import { isOneOf } from '../../core/base/collections';
import { shorten } from '../../core/base/text';
import { META_COLUMNS } from '../../core/recipe/field';
import { readsWholeScope } from '../../core/recipe/read';
import type { RecipePath, ValidationError } from '../../core/recipe/recipe-error';
import type { List, Recipe, Scope } from '../../core/recipe/schema';
import { pickedColumnNames, scopesIn } from '../../core/recipe/scopes';
import { siteNamed } from '../../core/url/sites';
import { selectorError } from '../../page/select/select';
import { columnErrors } from './check-columns';
import { dataErrors } from './check-data';
import { liveErrors } from './check-live';
import { postErrors } from './check-post';
import { startErrors } from './check-start';

/** Yields the errors of a recipe that has passed the schema: in its addresses, names, references and selectors. */
export function* recipeErrors(recipe: Recipe): Generator<ValidationError> {
  yield* startErrors(recipe.start, pickedColumnNames(recipe));
  yield* typeErrors(recipe, recipe.start.page, ['start', 'page']);
  for (const [type, page] of Object.entries(recipe.pages)) {
    for (const { scope, path } of scopesIn(page, ['pages', type])) yield* scopeErrors(recipe, scope, path);
    const keyed = [
      ['next', page.next?.selector],
      ['total', page.total?.selector],
    ] as const;
    for (const [key, selector] of keyed) yield* selectorErrors(selector, ['pages', type, key, 'selector']);
    for (const [i, step] of (page.steps ?? []).entries())
      for (const key of ['selector', 'unless', 'for'] as const)
        yield* selectorErrors(step[key], ['pages', type, 'steps', i, key]);
    for (const [i, selector] of (page.frame ?? []).entries())
      yield* selectorErrors(selector, ['pages', type, 'frame', i]);
    yield* liveErrors(page, recipe, ['pages', type]);
    yield* dataErrors(page, ['pages', type]);
    yield* postErrors(type, page, recipe);
  }
  yield* columnErrors(recipe);
  for (const [i, site] of (recipe.crawl?.sites ?? []).entries()) {
    if (!siteNamed(site)) yield { path: ['crawl', 'sites', i], cause: 'must be a site such as "example.com", or "*"' };
  }
}

function* scopeErrors(recipe: Recipe, scope: Scope, path: RecipePath): Generator<ValidationError> {
  const taken = new Set<string>();
  for (const [i, { name, selector, read }] of (scope.fields ?? []).entries()) {
    const at = [...path, 'fields', i, 'name'];
    if (taken.has(name)) yield { path: at, cause: `is “${name}”, like another field beside it` };
    if (isOneOf(name, ...META_COLUMNS)) yield { path: at, cause: `is “${name}”, a column that Gleaner adds` };
    if (!selector && !readsWholeScope(read)) yield { path: [...path, 'fields', i, 'selector'], cause: 'is missing' };
    taken.add(name);
  }
  for (const [i, link] of (scope.links ?? []).entries())
    yield* typeErrors(recipe, link.to, [...path, 'links', i, 'to']);
  for (const key of ['fields', 'lists', 'links'] as const) {
    for (const [i, part] of (scope[key] ?? []).entries())
      yield* selectorErrors(part.selector, [...path, key, i, 'selector']);
  }
  yield* selectorErrors((scope as List).reveal, [...path, 'reveal']);
  yield* selectorErrors((scope as List).pane, [...path, 'pane']);
}

function* typeErrors(recipe: Recipe, type: string, path: RecipePath): Generator<ValidationError> {
  if (Object.hasOwn(recipe.pages, type)) return;
  const known = shorten(Object.keys(recipe.pages).join(', '), 80) || 'none';
  yield { path, cause: `names the page type “${type}”, which is not in "pages" (it has: ${known})` };
}

function* selectorErrors(selector: string | undefined, path: RecipePath): Generator<ValidationError> {
  const cause = selector && selectorError(selector);
  if (cause) yield { path, cause };
}
