import type { Route } from '../recipe/plan';
import type { PageValues } from './values';

/**
 * True if a page has nothing of what was picked. A list needs items, whatever its heading; a hub of links needs
 * nothing.
 */
export function isEmptyPage(
  batches: PageValues[],
  { scope, hasNext, hasBackLink, isAudit, hasFilledFilter }: Route,
): boolean {
  if (
    !batches.length ||
    hasBackLink ||
    isAudit ||
    hasFilledFilter ||
    !(scope.fields.length || scope.lists.length || scope.links.length)
  )
    return false;
  if (batches.some(({ lists, exhausted }) => exhausted || lists.some((items) => items.length))) return false;
  if (hasNext && scope.lists.length) return true;
  return batches.every(
    ({ fields, links }) => fields.every((value) => value === null) && links.every((found) => !found.length),
  );
}

/** True if the recipe keeps only articles, and the page was not taken for one. */
export const isPassedOver = (batches: PageValues[], { articleField }: Route) =>
  articleField !== undefined && batches.length > 0 && batches.every(({ fields }) => fields[articleField] === null);
