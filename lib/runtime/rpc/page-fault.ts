import type { Problem, ReadEnd } from '../../core/model/reader';

/** Ends a visit from deep inside it. */
export class PageFault extends Error {
  constructor(readonly end: Partial<ReadEnd> & { problem: Problem }) {
    super(end.problem.message);
  }
}

export const faultOf = (reason: Problem['reason'], message: string) => new PageFault({ problem: { reason, message } });

/** The document that was being talked to is gone. */
export class DocumentGone extends Error {}
