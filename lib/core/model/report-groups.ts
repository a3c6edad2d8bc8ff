import { outcomeOf, type Problem } from './reader';

// The headings under which a run's report lists pages.

export const EMPTY_PAGE_GROUP = 'Empty: Nothing that was picked is on the page';
export const NO_ARTICLE_GROUP = 'Passed over: Not taken for an article';

/** True if the report lists a visit for a fault. A page that is no article was read as it should be. */
export const hasTrouble = ({ trouble }: { trouble?: string }) => !!trouble && trouble !== NO_ARTICLE_GROUP;

const OUTCOME_NAMES = { failed: 'Failed', refused: 'Refused', skipped: 'Left out', noted: 'Noted' };

export function reportGroupOf(problem: Problem | undefined): string | undefined {
  return (
    problem &&
    `${OUTCOME_NAMES[outcomeOf(problem)]}: ${problem.site ? 'Not one of the recipe’s sites' : problem.message}`
  );
}
