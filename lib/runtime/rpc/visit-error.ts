import { messageOf } from '../../core/base/errors';
import type { ErrorCodec } from '../../core/base/rpc';
import { type Problem, type ReadEnd, unreadablePage } from '../../core/model/reader';

/** Ends a live visit with a problem. The live reader catches it and returns `end`, so the run goes on. */
export class VisitError extends Error {
  constructor(readonly end: Partial<ReadEnd> & { problem: Problem }) {
    super(end.problem.message);
  }
}

export const visitError = (reason: Problem['reason'], message: string) =>
  new VisitError({ problem: { reason, message } });

/** Every exception in an agent reaches the background as a VisitError, so it fails one page and not the run. */
export const AGENT_ERRORS: ErrorCodec<Problem> = {
  encode: (error) => (error instanceof VisitError ? error.end.problem : unreadablePage(messageOf(error))),
  decode: (problem) => new VisitError({ problem }),
};

/** The agent's document has been unloaded, so its pending calls will not be answered. */
export class DocumentUnloadedError extends Error {}
