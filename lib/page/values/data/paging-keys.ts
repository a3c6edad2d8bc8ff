// This file lists the keys under which APIs state their paging. The patterns match what `plainKey` returns.

/** Returns a key in lower case without separators, so that `has_more`, `hasMore` and `has-more` are one. */
export const plainKey = (name: string) => name.toLowerCase().replace(/^\w+:|[^a-z]/g, '');

export const HAS_MORE_KEY =
  /^(has)?(more|next)(pages?|results|items|data|records)?(available)?$|^(is)?truncated$|^exceededtransferlimit$/;
export const IS_LAST_KEY = /^(is)?(last|final)(page)?$|^done$/;
export const NEXT_KEY =
  /^(odata)?next(page)?(link|ur[li]|href|cursor|token|key|offset|marker)?$|^(continuation|resumption)token$|^after$|^more\w*url$|^\w+continue$/;
export const PAGE_KEY = /^(current)?page(no|num|number|index)?$|^number$/;
export const PAGES_KEY = /^(total|last|num|nb|max)?pages$|^(last|total|max)page$|^pagecount$/;
export const TOTAL_KEY =
  /^(records|items)filtered$|^total(count|results?|items|hits|records|elements|entries|rows|size|matches)?$|^(nbhits|numfound|odatacount|numberofrecords|numbermatched|recordstotal|itemsmax)$/;
