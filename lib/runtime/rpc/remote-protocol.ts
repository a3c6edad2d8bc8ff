import type { Batch } from '../../core/model/content';
import type { Emitted, ReadRequest } from '../../core/model/read-request';
import type { FetchResult, Problem } from '../../core/model/reader';

/** A visit as it goes to a worker. It holds no cookie and no key. */
export interface RemoteJob {
  id: string;
  sites: string[];
  /** Whether cookies that the sites give the worker are sent back to them. */
  login: boolean;
  request: ReadRequest;
}

/** What a worker asks or tells the run. Each try of an errand has a token, and only the latest one counts. */
export type RemoteCall = { id: string; token: string } & (
  | { kind: 'begin' | 'turn' }
  | { kind: 'refusal'; url: string }
  | { kind: 'batch'; batch: Batch }
  | { kind: 'end'; batches: Batch[]; end: FetchResult }
);

/** Null when the run no longer wants this try. */
export type RemoteReply = { emitted?: Emitted; problem?: Problem } | null;
