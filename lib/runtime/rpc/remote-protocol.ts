import type { Batch, Fetched, Problem, ReadRequest } from '../../core/model/reader';

/** A visit as it goes to a worker. It holds no cookie and no key. */
export interface Errand {
  id: string;
  sites: string[];
  /** Whether cookies that the sites give the worker are sent back to them. */
  login: boolean;
  /** Without a page type, the answer comes back as text. */
  request: Omit<ReadRequest, 'page' | 'manners' | 'onReceived' | 'soFar'> & Partial<Pick<ReadRequest, 'page'>>;
}

/** What a worker asks or tells the run. Each try of an errand has a token, and only the latest one counts. */
export type Call = { id: string; token: string } & (
  | { kind: 'begin' | 'turn' }
  | { kind: 'refusal'; url: string }
  | { kind: 'batch'; batch: Batch }
  | { kind: 'end'; batches: Batch[]; end: Fetched }
);

/** Null when the run no longer wants this try. */
export type Reply = { soFar?: ReadRequest['soFar']; problem?: Problem } | null;
