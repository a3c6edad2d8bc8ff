import { siteOf } from '../address/sites';
import { politeReader } from '../crawl/polite-reader';
import { scopeOf } from '../crawl/scope';
import { withOffscreen } from '../offscreen/document';
import { openFetchedReader } from '../read/fetched-reader';
import type { ReadEnd, ReadRequest } from '../read/reader';
import { CRAWL_DEFAULTS } from '../recipe/schema';
import { pace } from './carry-out';

/** Runs count up from 1. */
let lastLook = 0;

/** Reads one page outside any run, under the same policies. What would pause a run is an error. */
export function look(request: ReadRequest): Promise<ReadEnd> {
  return withOffscreen(async () => {
    const halt = new AbortController();
    const reader = openFetchedReader(--lastLook, scopeOf([siteOf(request.url)]), CRAWL_DEFAULTS.login);
    const read = politeReader({
      ...reader,
      pace,
      settings: CRAWL_DEFAULTS,
      signal: halt.signal,
      skipWalls: true,
      pause: ({ message }) => halt.abort(new Error(message)),
      now: Date.now,
      log: () => {},
      held: () => {},
    });
    try {
      return await read(request, () => {}, halt.signal);
    } finally {
      await reader.close();
    }
  });
}
