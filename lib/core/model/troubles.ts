import type { Route } from '../recipe/plan';
import { outcomeOf, type Problem } from './reader';
import type { PageValues } from './values';

// The headings under which a run's report lists pages.

export const EMPTY_PAGE = 'Empty: Nothing that was picked is on the page';

const OUTCOME_NAMES = { failed: 'Failed', refused: 'Refused', skipped: 'Left out', noted: 'Noted' };

export function troubleOf(problem: Problem | undefined): string | undefined {
  return (
    problem &&
    `${OUTCOME_NAMES[outcomeOf(problem)]}: ${problem.site ? 'Not one of the recipe’s sites' : problem.message}`
  );
}

/** A page of a list is empty without items, whatever its heading. A hub is meant to be. */
export function isEmptyPage(batches: PageValues[], { scope, hasNext, hasBackLink, inspects, sifts }: Route): boolean {
  if (
    !batches.length ||
    hasBackLink ||
    inspects ||
    sifts ||
    !(scope.fields.length || scope.lists.length || scope.links.length)
  )
    return false;
  if (batches.some(({ lists, exhausted }) => exhausted || lists.some((items) => items.length))) return false;
  if (hasNext && scope.lists.length) return true;
  return batches.every(
    ({ fields, links }) => fields.every((value) => value === null) && links.every((found) => !found.length),
  );
}
