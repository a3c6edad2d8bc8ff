import { shorten } from '../base/words';
import type { PageType } from '../recipe/schema';
import type { PageMemory } from './page-memory';
import type { PageValues } from './values';

/** Why a page gave no values. */
export interface Problem {
  reason: Reason;
  /** For the person: it goes into `_error` and the run's summary. */
  message: string;
  /** The site that the run was not allowed to enter. */
  site?: string;
  /** The action that the person has not said yes to. */
  action?: string;
  /** It is no gap in the table: an audit's 404, or a PDF that only back links led to. */
  noted?: true;
}

/** Each reason, and what it makes of a visit. */
const OUTCOMES = {
  http: 'failed',
  network: 'failed',
  unreachable: 'failed',
  offline: 'failed',
  timeout: 'failed',
  certificate: 'failed',
  redirects: 'failed',
  strayed: 'failed',
  step: 'failed',
  tab: 'failed',
  login: 'failed',
  challenge: 'failed',
  'no-robots': 'failed',
  'too-large': 'failed',
  'too-deep': 'failed',
  'not-a-page': 'failed',
  source: 'failed',
  unreadable: 'failed',
  gateway: 'failed',
  'other-site': 'refused',
  forbidden: 'refused',
  robots: 'refused',
  action: 'refused',
  limit: 'skipped',
} as const;

export type Reason = keyof typeof OUTCOMES;

export const outcomeOf = ({ reason, noted }: Problem) => (noted ? 'noted' : OUTCOMES[reason]);

/** An exception while one page is read fails that page alone. */
export const unreadable = (cause: string): Problem => ({
  reason: 'unreadable',
  message: `Gleaner could not read the page (${shorten(cause, 120)})`,
});

export const actionRefused = (action: string): Problem => ({
  reason: 'action',
  action,
  message: `It looks like an action (“${action}”), which needs your yes`,
});

export interface ReadRequest {
  url: string;
  page: PageType;
  /** The name of `page`, in a run. */
  type?: string;
  /** Those of an earlier copy. If they still hold, the end has status 304 and no values come. */
  validators?: ReadEnd['validators'];
  /** Also give what the page's parts are like, or its markup. */
  remember?: boolean;
  copy?: boolean;
  /** The actions that a tab may click. */
  allowedActions?: string[];
  /** The values of its "for each" steps, as far as they are decided. */
  inputs?: string[];
  /** It is one of the run's start pages. */
  isStart?: boolean;
  /** It is a file of the sitemap, and gives a listing. */
  isSitemap?: boolean;
  /** It is a file to save, and this is its number. */
  fileNo?: number;
  /** What earlier tries have given. It is kept up to date as batches are emitted. */
  soFar?: { batches: number; marks: number[] };
  /** For a list that is clicked or scrolled through. `rowsPerPage` spreads a trial's rows over its pages. */
  limits?: { pages: number; rows: number; rowsPerPage?: number };
  pace?: { concurrency: number; delayMs: number };
  manners?: {
    /** Waits for the host's next turn. Only a live reader has this, since it makes many requests for one visit. */
    turn?(): Promise<void>;
    /** What robots.txt says of a further address, such as a redirect's target. */
    refusal(url: string): Promise<Problem | undefined>;
  };
  /** Also work out what the page offers. */
  detect?: boolean;
  /** Only back links lead here. */
  wandered?: boolean;
  /** Whatever it answers is a result, a login form too. */
  inspected?: boolean;
  /** A tab is tried next, so a login form or a challenge is no cause for a pause. */
  isProbe?: boolean;
  /** The server has sent the page and is free for the next, while this one is still being read. */
  onReceived?(): void;
}

export interface Batch {
  n: number;
  values: PageValues;
  /** It is stored at once, and stays if the visit fails later. */
  early?: true;
}

export interface ReadEnd {
  /** Absent when the page was read. */
  problem?: Problem;
  status?: number;
  finalUrl: string;
  validators?: { etag?: string; lastModified?: string };
  /** Its values are an earlier run's. */
  unchanged?: true;
  detected?: Detected;
  memory?: PageMemory;
  markup?: string;
  /** These two headers, on an error. */
  retryAfter?: string;
  date?: string;
}

/**
 * A visit goes in; numbered batches of plain values come out, then an end. HTML stays inside. A page that cannot be
 * read is an end with a problem; a reader throws only when it cannot work at all, or when the signal is aborted.
 */
export type Reader = (request: ReadRequest, emit: (batch: Batch) => void, signal: AbortSignal) => Promise<ReadEnd>;

export type TextReader = (url: string, signal: AbortSignal) => Promise<ReadEnd & { text?: string }>;

export const NOT_MODIFIED = 304;

export interface Fetched extends ReadEnd {
  values?: PageValues;
  text?: string;
  /** A blob's address. Whoever saves it lets it go. */
  file?: { url: string; name: string };
}

/** What detection found in a page or a data file, as plain data. */
export interface Detected {
  page: PageType;
  /** The address of page 1, when this is a later one. */
  firstPage?: string;
  title: string;
  values: PageValues;
}
