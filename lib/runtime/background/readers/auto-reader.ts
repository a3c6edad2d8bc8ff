import { isOneOf } from '../../../core/base/collections';
import { type Batch, valuesIn } from '../../../core/model/content';
import type { PageRequest } from '../../../core/model/read-request';
import type { ReadEnd, Reader } from '../../../core/model/reader';
import { NOT_MODIFIED } from '../../../core/model/reader';
import type { PageValues } from '../../../core/model/values';
import { isLive, mayGoLive } from '../../../core/recipe/live';
import type { PageType } from '../../../core/recipe/schema';
import { filledColumnsAndNext, tabFindsMore } from '../../../page/parse/compare-readings';

/** How a site says that it shows a page only to a real browser. */
const isTurnedAway = ({ problem, status = 0 }: ReadEnd) =>
  isOneOf(problem?.reason, 'login', 'challenge') || [400, 401, 403, 406].includes(status);

/** What a run has learnt of a page type that may need a real tab. */
class Way {
  readonly fetched: PageType;
  readonly live: PageType;
  readonly clicked: PageType;
  needsTab: boolean;
  /** Its Next has had an address, so a button on its last page is a disabled one. */
  isLinked = false;
  fetches = 0;
  /** The parts that a fetch has filled at some time, and the sets of empty parts that a tab has confirmed. */
  readonly served = new Set<number>();
  readonly confirmed = new Set<string>();
  /** Checks go one at a time, since each may settle the matter for the rest. */
  turn: Promise<unknown> = Promise.resolve();

  constructor(page: PageType) {
    this.needsTab = isLive(page);
    this.fetched = { ...page, live: false };
    this.live = { ...page, live: true };
    this.clicked = { ...this.live, next: page.next && { ...page.next, by: 'click' } };
  }
}

/**
 * Reads a page type that is "auto" by fetching, for as long as a tab finds no more. A tab checks pages 1, 4, 16 and so on, each
 * new set of empty columns, and every page that lacks a column which no fetch has filled yet.
 */
export function autoReader(read: Reader, hasTab: (url: string) => boolean, log: (text: string) => void): Reader {
  const ways = new Map<PageType, Way>();
  return async (given, emit, signal) => {
    if (given.kind !== 'page' || !mayGoLive(given.page)) return read(given, emit, signal);
    const request: PageRequest = given;
    const { page, url } = request;
    const way = ways.get(page) ?? new Way(page);
    ways.set(page, way);

    async function held(variant: PageType, isProbe: boolean) {
      const batches: Batch[] = [];
      const end = await read({ ...request, page: variant, isProbe }, (batch) => batches.push(batch), signal);
      return { end, batches, values: batches[0] && valuesIn(batches[0].content) };
    }
    type Held = Awaited<ReturnType<typeof held>>;

    function give({ end, batches, values }: Held): Promise<ReadEnd> | ReadEnd {
      way.isLinked ||= !!values?.next && !values.hasButtons;
      if (values?.hasButtons && !way.isLinked && hasTab(url))
        return read({ ...request, page: way.clicked }, emit, signal);
      batches.forEach(emit);
      return end;
    }

    async function check(fetched: Held, gaps: string, isSpotCheck: boolean): Promise<Held> {
      if (!way.needsTab && !isSpotCheck && isSettled(way, fetched.values, gaps)) return fetched;
      const live = await held(way.live, false);
      if (live.end.problem && (gaps || !fetched.values)) return live;
      const isBetter = !!live.values && (!fetched.values || tabFindsMore(page, live.values, fetched.values));
      if (isBetter && !way.needsTab)
        log(`A real tab finds more than fetching at ${url}, so it reads the later pages of this type.`);
      if (isBetter) way.needsTab = true;
      else way.confirmed.add(gaps);
      return isBetter ? live : fetched;
    }

    if (!hasTab(url) && !isLive(page)) return give(await held(way.fetched, false));
    if (way.needsTab) return give(await held(way.live, false));
    const fetched = await held(way.fetched, page.live === 'auto');
    if (
      page.live !== 'auto' ||
      fetched.end.status === NOT_MODIFIED ||
      (fetched.end.problem && !isTurnedAway(fetched.end))
    )
      return give(fetched);
    const filled = fetched.values ? filledColumnsAndNext(page, fetched.values) : [];
    for (const [i, has] of filled.entries()) if (has) way.served.add(i);
    const gaps = filled.flatMap((has, i) => (has ? [] : i)).join();
    const isSpotCheck = ++way.fetches > 1 && Number.isInteger(Math.log2(way.fetches) / 2);
    if (!isSpotCheck && isSettled(way, fetched.values, gaps)) return give(fetched);
    const checked = way.turn.then(() => check(fetched, gaps, isSpotCheck));
    way.turn = checked.catch(() => {});
    return give(await checked);
  };
}

function isSettled({ served, confirmed }: Way, values: PageValues | undefined, gaps: string): boolean {
  if (!values || !confirmed.size) return false;
  return !gaps || (confirmed.has(gaps) && gaps.split(',').every((part) => served.has(Number(part))));
}
