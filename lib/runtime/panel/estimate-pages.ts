import { parseStatedTotal } from '../../core/clean/stated-total';
import type { ScopeValues } from '../../core/model/values';
import { clicksItems, loadsInPlace } from '../../core/recipe/live';
import { planOf, type Route, type ScopePlan } from '../../core/recipe/plan';
import { countAddresses } from '../../core/recipe/ranges';
import type { Recipe } from '../../core/recipe/schema';
import { pageTypeOf } from '../../core/recipe/scopes';
import { type Samples, sampleValues } from '../../engine/preview/samples';

export interface PageEstimate {
  pages: number;
  /** True if some list's length is unknown, so there may be far more pages. */
  isLowerBound: boolean;
}

/** How many pages a run would read, if each is like the one of its type that the person has seen. */
export function estimatePages(recipe: Recipe, samples: Samples): PageEstimate {
  let isOpenEnded = false;

  function pagesBehind(scope: ScopePlan, items: ScopeValues[]): number {
    const inLists = scope.lists.map((list, i) =>
      pagesBehind(
        list,
        items.flatMap((item) => item.lists[i] ?? []),
      ),
    );
    const linked = scope.links.map(({ kind, to }, i) => {
      isOpenEnded ||= kind === 'back';
      return kind === 'back'
        ? 0
        : new Set(items.flatMap((item) => item.links[i] ?? []).map(({ url }) => url)).size * pagesFrom(to);
    });
    const files = scope.fields.map(({ save }, i) =>
      save ? new Set(items.flatMap((item) => item.fields[i] ?? [])).size : 0,
    );
    return [...inLists, ...linked, ...files].reduce((a, b) => a + b, 0);
  }

  function pagesFrom(route: Route): number {
    const page = pageTypeOf(recipe, route.type);
    isOpenEnded ||= loadsInPlace(page) || route.inputs.length > 0 || clicksItems(page);
    const sample = [...samples.values()].find(({ type }) => type === route.type);
    const values = sample && sampleValues(recipe, sample);
    if (!values) {
      isOpenEnded ||= route.hasNext || route.scope.branches;
      return 1;
    }
    const statedPages = (parseStatedTotal(String(values.total ?? '')) ?? 0) / (values.lists.flat().length || Infinity);
    const length = !values.next ? 1 : statedPages > 1 ? statedPages : (sample.lastPage ?? 2);
    isOpenEnded ||= !!values.next && statedPages <= 1;
    return Math.ceil(length) + length * pagesBehind(route.scope, [values]);
  }

  const { urls } = recipe.start;
  const pages = Math.round((urls ? countAddresses(urls) : 1) * pagesFrom(planOf(recipe).start));
  isOpenEnded ||= !urls;
  const maxPages = recipe.crawl?.maxPages ?? Infinity;
  return { pages: Math.min(pages, maxPages), isLowerBound: isOpenEnded && pages < maxPages };
}
