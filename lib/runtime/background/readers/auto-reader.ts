import { isOneOf } from '../../../core/base/collections';
import { type Batch, valuesIn } from '../../../core/model/content';
import type { PageRequest } from '../../../core/model/read-request';
import type { ReadEnd, Reader } from '../../../core/model/reader';
import { NOT_MODIFIED } from '../../../core/model/reader';
import type { PageValues } from '../../../core/model/values';
import { isLive, mayGoLive } from '../../../core/recipe/live';
import type { PageType } from '../../../core/recipe/schema';
import { filledColumnsAndNext, tabFindsMore } from '../../../page/parse/compare-readings';

/** True if the site seems to serve the page only to a real browser. */
const refusesFetch = ({ problem, status = 0 }: ReadEnd) =>
  isOneOf(problem?.reason, 'login', 'challenge') || [400, 401, 403, 406].includes(status);

/** A reading whose batches are held back until it is known whether another reading replaces it. */
interface HeldReading {
  end: ReadEnd;
  batches: Batch[];
  values?: PageValues;
}

/** What a run has learnt about a page type that may need a real tab. */
class RenderMode {
  readonly fetched: PageType;
  readonly live: PageType;
  readonly clicked: PageType;
  needsTab: boolean;
  /** True once its Next has had an address. A button on its last page is then a disabled link. */
  hasLinkedNext = false;
  fetches = 0;
  /** The indexes of the columns that some fetch has filled. */
  readonly filledByFetch = new Set<number>();
  /** The sets of empty columns that a tab has found empty too, each as its indexes joined by commas. */
  readonly confirmedGaps = new Set<string>();
  /** Checks in a tab run one at a time, since each may make the later ones unnecessary. */
  lastCheck: Promise<unknown> = Promise.resolve();

  constructor(page: PageType) {
    this.needsTab = isLive(page);
    this.fetched = { ...page, live: false };
    this.live = { ...page, live: true };
    this.clicked = { ...this.live, next: page.next && { ...page.next, by: 'click' } };
  }
}

/**
 * Fetches the pages of an "auto" page type for as long as a tab finds no more. A tab checks pages 1, 4, 16 and so on,
 * each new set of empty columns, and every page that lacks a column which no fetch has filled yet.
 */
export function autoReader(read: Reader, canUseTab: (url: string) => boolean, log: (text: string) => void): Reader {
  const modes = new Map<PageType, RenderMode>();
  return async (given, emit, signal) => {
    if (given.kind !== 'page' || !mayGoLive(given.page)) return read(given, emit, signal);
    const request: PageRequest = given;
    const { page, url } = request;
    const mode = modes.get(page) ?? new RenderMode(page);
    modes.set(page, mode);

    async function readHeld(variant: PageType, isProbe: boolean): Promise<HeldReading> {
      const batches: Batch[] = [];
      const end = await read({ ...request, page: variant, isProbe }, (batch) => batches.push(batch), signal);
      return { end, batches, values: batches[0] && valuesIn(batches[0].content) };
    }

    function release({ end, batches, values }: HeldReading): Promise<ReadEnd> | ReadEnd {
      mode.hasLinkedNext ||= !!values?.next && !values.hasButtons;
      if (values?.hasButtons && !mode.hasLinkedNext && canUseTab(url))
        return read({ ...request, page: mode.clicked }, emit, signal);
      batches.forEach(emit);
      return end;
    }

    async function checkInTab(fetched: HeldReading, gaps: string, isSpotCheck: boolean): Promise<HeldReading> {
      if (!mode.needsTab && !isSpotCheck && isFetchTrusted(mode, fetched.values, gaps)) return fetched;
      const live = await readHeld(mode.live, false);
      if (live.end.problem && (gaps || !fetched.values)) return live;
      const isBetter = !!live.values && (!fetched.values || tabFindsMore(page, live.values, fetched.values));
      if (isBetter && !mode.needsTab)
        log(`A real tab finds more than fetching at ${url}, so it reads the later pages of this type.`);
      if (isBetter) mode.needsTab = true;
      else mode.confirmedGaps.add(gaps);
      return isBetter ? live : fetched;
    }

    if (!canUseTab(url) && !isLive(page)) return release(await readHeld(mode.fetched, false));
    if (mode.needsTab) return release(await readHeld(mode.live, false));
    const fetched = await readHeld(mode.fetched, page.live === 'auto');
    if (
      page.live !== 'auto' ||
      fetched.end.status === NOT_MODIFIED ||
      (fetched.end.problem && !refusesFetch(fetched.end))
    )
      return release(fetched);
    const filled = fetched.values ? filledColumnsAndNext(page, fetched.values) : [];
    for (const [i, isFilled] of filled.entries()) if (isFilled) mode.filledByFetch.add(i);
    const gaps = filled.flatMap((isFilled, i) => (isFilled ? [] : i)).join();
    const isSpotCheck = ++mode.fetches > 1 && Number.isInteger(Math.log2(mode.fetches) / 2);
    if (!isSpotCheck && isFetchTrusted(mode, fetched.values, gaps)) return release(fetched);
    const checked = mode.lastCheck.then(() => checkInTab(fetched, gaps, isSpotCheck));
    mode.lastCheck = checked.catch(() => {});
    return release(await checked);
  };
}

function isFetchTrusted(
  { filledByFetch, confirmedGaps }: RenderMode,
  values: PageValues | undefined,
  gaps: string,
): boolean {
  if (!values || !confirmedGaps.size) return false;
  return !gaps || (confirmedGaps.has(gaps) && gaps.split(',').every((column) => filledByFetch.has(Number(column))));
}
