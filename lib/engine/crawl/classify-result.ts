import type { Batch, Content } from '../../core/model/content';
import type { Problem, ProblemReason, ReadEnd } from '../../core/model/reader';
import type { Visit } from '../../core/model/records';
import { NO_VALUES } from '../../core/model/values';
import { visitKindOf } from '../../core/model/visit-kind';
import type { Route } from '../../core/recipe/plan';
import { isRetryable } from './retry';

/** To an audit, these reasons are results and not failures. */
const AUDIT_ANSWERS: ProblemReason[] = ['not-a-page', 'empty', 'login', 'redirects', 'other-site'];
const GONE_STATUSES = new Set([404, 410]);

export function sourceProblemIn(contents: Content[]): Problem | undefined {
  const error = contents.find((content) => content.kind === 'error');
  return error && { reason: 'source', message: error.message };
}

/** What a reader's result means to the recipe: not every error is a gap in the table, and not every answer is data. */
export function classifyResult(
  visit: Visit,
  routes: Route[],
  batches: Batch[],
  end: ReadEnd,
  isPastEnd: (route: Route, status: number) => boolean,
): { batches: Batch[]; problem?: Problem } {
  const problem = end.problem ?? sourceProblemIn(batches.map(({ content }) => content));
  if (!problem) return { batches };
  if (visitKindOf(visit) !== 'page') return { batches: [], problem };
  const { reason } = problem;
  const status = reason === 'http' ? (end.status ?? 0) : 0;
  // Some sites answer a page number past the end with nothing at all.
  if (routes.every((route) => isPastEnd(route, reason === 'empty' ? 404 : status)))
    return {
      batches: [
        {
          n: 0,
          content: { kind: 'values', values: { ...NO_VALUES, lists: [[]], marks: { items: [] }, exhausted: true } },
        },
      ],
    };
  const isAnswer = AUDIT_ANSWERS.includes(reason) || (status > 0 && !isRetryable(end));
  const holdsNothing = reason === 'login' || reason === 'empty' || GONE_STATUSES.has(status);
  const noted = routes.every(({ isAudit, hasFilledFilter }) =>
    isAudit ? isAnswer : !visit.asked && (reason === 'not-a-page' || (hasFilledFilter && holdsNothing)),
  );
  return { batches: [], problem: noted ? { ...problem, noted } : problem };
}
