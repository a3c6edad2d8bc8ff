import { hasStateFragment } from '../url/address';
import { namesPlace } from '../url/page-step';
import type { PageValues } from './values';

/** The ways to read a web page, the cheapest first. `tab-fetch` is a fetch from inside a tab of the site. `site-data` repeats the requests of a rendered page's scripts, and is never a page type's choice. */
export const READ_METHODS = ['fetch', 'tab-fetch', 'site-data', 'render'] as const;
export type ReadMethod = (typeof READ_METHODS)[number];

export const isCheaper = (method: ReadMethod | undefined, other: ReadMethod) =>
  READ_METHODS.indexOf(method ?? 'fetch') < READ_METHODS.indexOf(other);

/** What a run has found out about a page type that leaves the method to it. */
export interface MethodChoice {
  method: ReadMethod;
  /** What a cheaper method got wrong, in words for the person, and the page at which it did. */
  why?: string;
  url?: string;
  /** When the last page was fetched that agreed with a tab. Later ones are read again if the method changes. */
  checkedAt?: number;
  /** True if so many pages with scripts have been read since then that the run must check one more before it ends. */
  isSampleDue?: boolean;
  /** True if the site gives a newly opened tab less than it gives this method, so that a tab cannot check it. */
  isTabWorse?: boolean;
  /** True if fetching is wrong, and the run may not open a tab. */
  lacksTab?: boolean;
  /** True if a gateway renders the pages, and not a tab. */
  isByGateway?: boolean;
  /** True if the start page has other items than the person saw there, whatever the method. */
  isOtherList?: boolean;
}

/** The values that the person saw in the panel, by visit key. */
export type Previews = Record<string, PageValues>;

/** True for a later page of a list whose address names no place in it. Loading it again may skip a page. */
export const isPlaceless = (url: string) => !hasStateFragment(url) && !namesPlace(new URL(url).origin, url);
