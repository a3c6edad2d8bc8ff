import type { AuditSummary } from './list-evidence';
import type { ListEnd } from './values';

export type PageOutcome = 'read' | 'failed' | 'refused' | 'skipped' | 'noted' | 'unread';

/** Why a chain of `next` pages ends although its last page has a Next. */
export type ChainEnd = 'repeats' | 'empty';

/** Why a chain of `next` pages ended. */
export type PagingEnding =
  | ChainEnd
  | ListEnd['why']
  | 'broke-off'
  | 'blank'
  | 'exhausted'
  | 'known'
  | 'only-page'
  | 'late-start'
  | Exclude<PageOutcome, 'read'>;

export interface StatedCount {
  /** What the site says, and how many items were read. */
  stated: number;
  found: number;
}

export interface PagingSummary {
  /** For each ending, how many chains had it, and the page at which the first did. */
  endings: Partial<Record<PagingEnding, { chains: number; pageNo: number; url: string }>>;
  /** Items that an earlier page of their list had too, and that are in the table once. */
  merged?: number;
  /** A table from version 0.1.0 has no audit. It has the next two members instead. */
  audit?: AuditSummary;
  /** Items that an earlier page had too, and that are in the table twice. */
  repeated?: number;
  /** The first few lists that have fewer items than they state. */
  short?: (StatedCount & { url: string })[];
  /** Empty pages after a chain's last item, where they still had a Next or the total was met. They are no gap. */
  emptyTails: number;
  /** The sums over the lists that state their size. */
  total?: StatedCount;

  /** Lists whose size should be on the page and is not. */
  unstated: number;
  /** The sums of those in each `ListEnd`. */
  unmatched?: number;
  jumps?: number;
}
