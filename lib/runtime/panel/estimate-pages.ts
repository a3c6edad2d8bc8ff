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
  /** Some list's length is unknown, so there may be far more. */
  isLowerBound: boolean;
}

/** How many pages a run would read, if each is like the one of its type that the person has seen. */
export function estimatePages(recipe: Recipe, samples: Samples): PageEstimate {
  let open = false;

  function behind(scope: ScopePlan, items: ScopeValues[]): number {
    const inLists = scope.lists.map((list, i) =>
      behind(
        list,
        items.flatMap((item) => item.lists[i] ?? []),
      ),
    );
    const linked = scope.links.map(({ kind, to }, i) => {
      open ||= kind === 'back';
      return kind === 'back'
        ? 0
        : new Set(items.flatMap((item) => item.links[i] ?? []).map(({ url }) => url)).size * from(to);
    });
    const files = scope.fields.map(({ save }, i) =>
      save ? new Set(items.flatMap((item) => item.fields[i] ?? [])).size : 0,
    );
    return [...inLists, ...linked, ...files].reduce((a, b) => a + b, 0);
  }

  function from(route: Route): number {
    const page = pageTypeOf(recipe, route.type);
    open ||= loadsInPlace(page) || route.inputs.length > 0 || clicksItems(page);
    const sample = [...samples.values()].find(({ type }) => type === route.type);
    const values = sample && sampleValues(recipe, sample);
    if (!values) {
      open ||= route.hasNext || route.scope.branches;
      return 1;
    }
    const shares = (parseStatedTotal(String(values.total ?? '')) ?? 0) / (values.lists.flat().length || Infinity);
    const length = !values.next ? 1 : shares > 1 ? shares : (sample.lastPage ?? 2);
    open ||= !!values.next && shares <= 1;
    return Math.ceil(length) + length * behind(route.scope, [values]);
  }

  const { urls } = recipe.start;
  const pages = Math.round((urls ? countAddresses(urls) : 1) * from(planOf(recipe).start));
  open ||= !urls;
  const most = recipe.crawl?.maxPages ?? Infinity;
  return { pages: Math.min(pages, most), isLowerBound: open && pages < most };
}
