import type { Batch } from '../../core/model/content';
import type { Emitted, ReadRequest } from '../../core/model/read-request';
import type { FetchResult, Problem } from '../../core/model/reader';

/** A visit as it is sent to a remote worker. It holds no cookie and no key. */
export interface RemoteJob {
  id: string;
  sites: string[];
  /** True if the remote worker sends back the cookies that the sites give it. */
  login: boolean;
  request: ReadRequest;
}

/** A remote worker's message to the run. Each try of a job has its own token, and only the latest try counts. */
export type RemoteCall = { id: string; token: string } & (
  | { kind: 'begin' | 'turn' }
  | { kind: 'refusal'; url: string }
  | { kind: 'batch'; batch: Batch }
  | { kind: 'end'; batches: Batch[]; end: FetchResult }
);

/** The reply is null if the run no longer wants this try. */
export type RemoteReply = { emitted?: Emitted; problem?: Problem } | null;
