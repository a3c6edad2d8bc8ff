import {
  HAS_MORE_KEY,
  IS_LAST_KEY,
  NEXT_KEY,
  PAGE_KEY,
  PAGES_KEY,
  plainKey,
  TOTAL_KEY,
} from '../values/data/paging-keys';
import { agreed } from './column-rule';
import type { Leaves } from './records';

/** What a response says of its list. A member is absent where it says nothing, or two things. */
export interface StatedPaging {
  total?: number;
  hasMore?: boolean;
}

/** `leaves` are those of the response without its records. */
export function statedPagingIn(leaves: Leaves): StatedPaging {
  const valuesOf = (key: RegExp) =>
    [...leaves].flatMap(([path, leaf]) =>
      !path.includes('[*]') && key.test(plainKey(path.split('.').at(-1) ?? '')) ? leaf : [],
    );
  const numberAt = (key: RegExp) => agreed(valuesOf(key).filter((leaf) => typeof leaf === 'number'));
  const flagsAt = (key: RegExp) => valuesOf(key).filter((leaf) => typeof leaf === 'boolean');
  const flags = [...flagsAt(HAS_MORE_KEY), ...flagsAt(IS_LAST_KEY).map((isLast) => !isLast)];
  // Pages may be counted from 0, so the last but one says nothing.
  const hasLaterPages = (numberAt(PAGE_KEY) ?? NaN) + 1 < (numberAt(PAGES_KEY) ?? NaN) || undefined;
  return {
    total: numberAt(TOTAL_KEY),
    hasMore: flags.length ? agreed(flags) : (agreed(valuesOf(NEXT_KEY).map(Boolean)) ?? hasLaterPages),
  };
}
