import type { Progress } from '../../core/model/records';
import type { StartAddress } from '../rows/derive';
import type { RunStarts } from './starts';

/** Start addresses become visits this many at a time, so that a range of a million begins at once. */
const STARTS_AT_ONCE = 1000;

/** Hands out a run's start addresses as they are needed, and keeps those still to come in its counts. */
export class StartFeed {
  private readonly rest: Iterator<StartAddress>;

  /** `isNew` is true if the addresses are not in the counts yet, or a retried sitemap file has added to them. */
  constructor(
    private readonly starts: RunStarts,
    private readonly progress: Progress,
    isNew: boolean,
  ) {
    if (isNew) {
      const { all = 0, admitted = 0 } = progress.listed ?? {};
      progress.left += starts.admitted - (admitted - progress.started);
      progress.skipped += starts.all - starts.admitted - (all - admitted);
      // A page that is known already is not read again.
      progress.started = 0;
      progress.listed = { all: starts.all, admitted: starts.admitted };
    }
    this.rest = starts
      .each()
      .filter(({ isSitemap }) => !isSitemap)
      .drop(progress.started);
  }

  /** Returns no addresses while enough pages are waiting, unless `eager` is set. */
  take(eager: boolean): StartAddress[] {
    const { progress } = this;
    const unfed = this.starts.admitted - progress.started;
    if (!eager && progress.left - unfed >= STARTS_AT_ONCE) return [];
    const fed = Array.from({ length: Math.min(unfed, STARTS_AT_ONCE) }, () => this.rest.next().value as StartAddress);
    progress.started += fed.length;
    progress.left -= fed.length;
    return fed;
  }
}
