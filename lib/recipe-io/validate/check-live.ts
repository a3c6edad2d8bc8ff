import { isOneOf } from '../../core/base/collections';
import { META_COLUMNS } from '../../core/recipe/field';
import { isLive, loadsInPlace, needsTab } from '../../core/recipe/live';
import type { RecipePath, ValidationError } from '../../core/recipe/recipe-error';
import type { PageType, Recipe, Step } from '../../core/recipe/schema';
import { scopesIn } from '../../core/recipe/scopes';

/** Yields the errors in a page type's keys for reading in a real tab. */
export function* liveErrors(page: PageType, { crawl }: Recipe, path: RecipePath): Generator<ValidationError> {
  const at = (...keys: RecipePath) => [...path, ...keys];
  if (page.live === false && needsTab(page))
    yield { path: at('live'), cause: 'cannot be false for a page type that clicks, scrolls or has steps or a frame' };
  if (isLive(page) && crawl?.login === false)
    yield { path, cause: 'is read in a real tab, which always has your login, but crawl.login is false' };
  if (page.next && !isOneOf(page.next.by, 'scroll', 'header', 'page', 'offset') && !page.next.selector)
    yield { path: at('next', 'selector'), cause: 'is missing' };
  if (page.next?.by === 'scroll' && !page.lists?.length)
    yield { path: at('next'), cause: 'scrolls, but the page type has no list' };
  if (page.scroll && !page.lists?.length) yield { path: at('scroll'), cause: 'needs a list to scroll' };
  if (page.next?.all && !isOneOf(page.next.by ?? 'link', 'link', 'click', 'auto'))
    yield { path: at('next', 'all'), cause: 'is only for "link", "click" and "auto"' };
  if (page.next?.by === 'auto' && needsTab(page.next.anew ? { ...page, steps: [] } : page))
    yield {
      path: at('next', 'by'),
      cause: 'cannot be "auto" on a page type that scrolls, clicks items, or has steps without "anew"; use "click"',
    };
  for (const key of ['maxRows', 'maxPages'] as const)
    if (page.next?.[key] && !loadsInPlace(page))
      yield { path: at('next', key), cause: 'is only for "click" and "scroll"; use crawl.maxPages' };
  for (const [i, step] of (page.steps ?? []).entries()) {
    const [key, cause] = stepError(step) ?? [];
    if (key && cause) yield { path: at('steps', i, key), cause };
  }
  for (const { scope, path: inner } of scopesIn(page, path)) {
    const isOuterList = inner.length === path.length + 2;
    if ('reveal' in scope && !isOuterList)
      yield { path: [...inner, 'reveal'], cause: 'works only in an outermost list' };
    if ('pane' in scope && !('reveal' in scope))
      yield { path: [...inner, 'pane'], cause: 'needs "reveal", the control that opens it' };
    for (const [i, { inPane }] of (scope.fields ?? []).entries())
      if (inPane && !('pane' in scope))
        yield { path: [...inner, 'fields', i, 'inPane'], cause: 'works only in a list that has a "pane"' };
    for (const [i, { by, all }] of (scope.links ?? []).entries())
      if (by && (!isOuterList || all))
        yield {
          path: [...inner, 'links', i, 'by'],
          cause: 'works only for one link in each item of an outermost list',
        };
  }
}

function stepError({ do: action, selector, value, values, each, ...rest }: Step): [keyof Step, string] | undefined {
  if (rest.for && (each !== undefined || !isOneOf(action, 'click', 'scroll')))
    return ['for', 'is only for a plain "click" or "scroll"'];
  if (rest.all && (each !== undefined || action !== 'click')) return ['all', 'is only for a plain "click"'];
  if (!selector && action !== 'scroll') return ['selector', 'is missing'];
  if (rest.ask)
    return action === 'type' && value === undefined && !values
      ? undefined
      : ['ask', 'is only for a "type" without words'];
  if (each === undefined) {
    if (values) return ['values', 'needs "each", the name of the column that they go into'];
    return value === undefined && (action === 'type' || action === 'choose') ? ['value', 'is missing'] : undefined;
  }
  if (action === 'scroll' || action === 'wait') return ['each', 'is only for "click", "type" and "choose"'];
  if (isOneOf(each, ...META_COLUMNS)) return ['each', `is “${each}”, a column that Gleaner adds`];
  if (action === 'type' && !values) return ['values', 'is missing'];
}
