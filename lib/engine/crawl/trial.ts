import type { Content } from '../../core/model/content';
import type { ScopeValues } from '../../core/model/values';
import { givesRows, planOf, type Route, type ScopePlan } from '../../core/recipe/plan';
import type { Recipe } from '../../core/recipe/schema';

export const TRIAL_PAGES = 2;
export const TRIAL_ITEMS = 5;
/** Bounds a trial of any recipe, however its page types nest. */
export const TRIAL_MAX_PAGES = 40;

export function trialStarts(recipe: Recipe): number {
  const { start } = planOf(recipe);
  return start.hasNext ? 1 : start.scope.branches ? TRIAL_PAGES : TRIAL_ITEMS;
}

interface Place {
  isStart: boolean;
  /** The page's number in its chain or among the start pages, from 1. */
  pageNo: number;
  moreStarts: boolean;
}

/** Cuts a page down to its share of a trial. The items are spread over both pages, to show that paging works. */
export function trimForTrial(content: Content, route: Route, { isStart, pageNo, moreStarts }: Place): Content {
  if (content.kind === 'choices') return { ...content, choices: content.choices.slice(0, TRIAL_PAGES) };
  if (content.kind !== 'values') return content;
  const { values } = content;
  const first = pageNo < TRIAL_PAGES;
  const later = Math.floor(TRIAL_ITEMS / TRIAL_PAGES);
  const share = !first ? later : values.next || moreStarts ? TRIAL_ITEMS - later : TRIAL_ITEMS;
  const leadsToRows = (scope: ScopePlan) => scope.links.some((link) => link.kind === 'branch' && givesRows(link.to));

  const trim = (found: ScopeValues, scope: ScopePlan, max: number): ScopeValues => ({
    fields: found.fields,
    lists: scope.lists.map((list, i) =>
      (found.lists[i] ?? []).slice(0, leadsToRows(list) ? 1 : max).map((item) => trim(item, list, 1)),
    ),
    links: scope.links.map((link, i) => {
      const kept = link.kind === 'back' ? (isStart ? max - 1 : 0) : givesRows(link.to) ? 1 : max;
      return (found.links[i] ?? []).slice(0, kept);
    }),
  });
  const paging = { next: first ? values.next : null, pager: values.pager?.slice(0, first ? TRIAL_PAGES : 0) };
  return { ...content, values: { ...values, ...trim(values, route.scope, share), ...paging } };
}
