/** Raw text, before any type is applied. A number of JSON stays one, since no language may change its meaning. */
export type Scalar = string | number;

/** A field with `all` holds a list. */
export type Value = Scalar | Scalar[] | null;

export interface FoundLink {
  url: string;
  nofollow?: true;
  /** What opening it seems to do to an account. Empty for a title whose address alone would suggest an action. */
  action?: string;
}

/** What one scope held. Each array lines up with the scope's `fields`, `lists` or `links` in the recipe. */
export interface ScopeValues {
  fields: Value[];
  lists: ScopeValues[][];
  links: FoundLink[][];
}

/** Hashes by which a page that repeats an earlier one is known. */
export interface ItemHashes {
  /** Each item's picked values and its other words: one column alone may well repeat. */
  items: number[];
  /** All the picked values, where they are enough to tell pages apart. Items may hold a countdown. */
  whole?: number;
}

/** How a list ended that was clicked or scrolled through. */
export interface ListEnd {
  why: 'no-next' | 'no-more' | 'limit';
  /** How many times rows were loaded, with the first. */
  pages: number;
  /** Items stored before an interruption that were not met again, and so may have been stored anew. */
  unmatched?: number;
  /** How often scrolling jumped past rows that it could not get back to. */
  jumps?: number;
}

export interface PageValues extends ScopeValues {
  next: string | null;
  /** The addresses of its `next` and its link columns that seem to do something to an account, each with that action. */
  actions?: Record<string, string>;
  /** For a `next` with `all`: every address. */
  pager?: string[];
  /** Where its list goes on, although the page type has no `next`. */
  goesOn?: string;
  /** Its `next` is "auto", and finds only things to click. */
  hasButtons?: boolean;
  /** The words that state the list's size, for a page type with `total`. */
  total?: Value;
  /** Only for a page type with lists or `next`. */
  marks?: ItemHashes;
  /** Items that matched none of their fields and links. */
  skipped: number;
  /** A field's name, for each time that it took the first of several values. */
  surplus?: string[];
  /** Siblings of a list's items that have its columns and are not items. */
  unlisted?: number;
  lang: string;
  /** For a page that has not changed since an earlier run, when that read it. Its "2 days ago" counts from then. */
  writtenAt?: number;
  /** In a preview: what the steps were given when they were recorded. */
  inputs?: string[];
  /** In a visit's last batch. */
  ended?: ListEnd;
  /** Its list is empty because there are no more items, which is no gap. */
  exhausted?: boolean;
}

export const NO_VALUES: PageValues = { fields: [], lists: [], links: [], next: null, skipped: 0, lang: '' };

/** What one file of a sitemap names. */
export interface SitemapListing {
  pages: string[];
  sitemaps: string[];
  /** For the pages that state one. */
  priorities?: Record<string, number>;
  /** How many more pages it names, which the recipe's patterns leave out. */
  unwanted?: number;
}
