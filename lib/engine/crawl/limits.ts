import { count } from '../../core/base/text';
import type { ListLimits } from '../../core/model/read-request';
import type { Problem } from '../../core/model/reader';
import type { ScopeValues } from '../../core/model/values';
import type { ScopePlan } from '../../core/recipe/plan';
import { planOf } from '../../core/recipe/plan';
import type { PageType, Recipe } from '../../core/recipe/schema';
import { TRIAL_ITEMS, TRIAL_MAX_PAGES, TRIAL_PAGES } from './trial';

/** A calendar links to the next month for ever. No site's real pages lie this many links from its start. */
const BACK_LINK_DEPTH = 1000;

export function limitsOf(recipe: Recipe, trial: boolean) {
  const hasBackLinks = planOf(recipe).routes.some(({ hasBackLink }) => hasBackLink);
  const maxDepth = recipe.crawl?.maxDepth ?? (hasBackLinks ? BACK_LINK_DEPTH : Infinity);
  const maxPages = Math.min(recipe.crawl?.maxPages ?? Infinity, trial ? TRIAL_MAX_PAGES : Infinity);
  const past = (what: string): Problem => ({ reason: 'limit', message: `Not read, past the limit of ${what}` });
  return {
    maxPages,
    maxDepth,
    /** Each load of a list counts as a page. */
    ofList({ next }: PageType): ListLimits {
      const pages = Math.min(next?.maxPages ?? Infinity, maxPages, trial ? TRIAL_PAGES : Infinity);
      const rows = Math.min(next?.maxRows ?? Infinity, trial ? TRIAL_ITEMS : Infinity);
      // JSON, in which a request goes to a remote worker, has no infinity.
      const finite = (limit: number) => (limit < Infinity ? limit : undefined);
      return {
        pages: finite(pages),
        rows: finite(rows),
        rowsPerPage: trial && next ? Math.ceil(TRIAL_ITEMS / TRIAL_PAGES) : undefined,
      };
    },
    exceeded(depth: number, admitted: number): Problem | undefined {
      if (depth > maxDepth) return past(`${count(maxDepth, 'link')} from the start`);
      if (admitted >= maxPages) return past(count(maxPages, 'page'));
    },
  };
}

export const FOUND_EARLIER: Problem = {
  reason: 'limit',
  message: 'Not read, since an earlier page had what was looked for',
};

export function fillsColumn(name: string, { fields, lists }: ScopePlan, values: ScopeValues): boolean {
  return (
    fields.some((field, i) => field.name === name && (values.fields[i] ?? null) !== null) ||
    lists.some((list, i) => values.lists[i]?.some((item) => fillsColumn(name, list, item)))
  );
}
