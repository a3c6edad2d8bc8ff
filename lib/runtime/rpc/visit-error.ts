import type { Problem, ReadEnd } from '../../core/model/reader';

/** Ends a visit from deep inside it. */
export class VisitError extends Error {
  constructor(readonly end: Partial<ReadEnd> & { problem: Problem }) {
    super(end.problem.message);
  }
}

export const visitError = (reason: Problem['reason'], message: string) =>
  new VisitError({ problem: { reason, message } });

/** The document that was being talked to is gone. */
export class DocumentUnloadedError extends Error {}
