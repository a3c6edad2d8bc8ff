/** What a run has read of one page type from the data behind its pages. It holds no request, since that may have a token. */
export interface SiteDataUse {
  /** The pages that were not opened. */
  pages?: number;
  /** The rows of the lists whose rest was read this way, and the requests that brought them. */
  rows?: number;
  requests?: number;
  /** True if such a list was not read to its end. */
  isPartial?: boolean;
  /** Why the run went back to the page. */
  stopped?: 'failed' | 'differed';
  /** When the data last agreed with a page. If it differs later, the pages since then are read again. */
  checkedAt?: number;
}

/** A run's record of that, by page type. */
export interface SiteDataLog {
  uses: Record<string, SiteDataUse>;
  /** Stores a type's use. With `hasStopped` the run acts on its `stopped` at once, and otherwise when its queue is empty. */
  save(type: string, hasStopped?: boolean): Promise<void>;
}
