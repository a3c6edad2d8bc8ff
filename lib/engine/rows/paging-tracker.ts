import { parseStatedTotal } from '../../core/clean/stated-total';
import type { ChainEnd, PagingSummary, StatedCount } from '../../core/model/paging';
import type { ListEnd } from '../../core/model/values';
import type { LoadedPage } from './page-loader';

const SHORT_LISTS_KEPT = 20;

/** The little that is kept of each page, since a long chain's values would fill the memory. */
export interface PageSummary {
  id: string;
  url: string;
  items?: number[];
  total?: string;
  ended?: ListEnd;
  exhausted?: boolean;
}

export function summarisePage({ id, url, values }: LoadedPage): PageSummary {
  const total = values?.total;
  return {
    id,
    url,
    ended: values?.ended,
    items: values?.lists[0] && values.marks?.items,
    exhausted: values?.exhausted,
    total: total === undefined ? total : String([total].flat()[0] ?? ''),
  };
}

interface Walk {
  walked: PageSummary[];
  end?: ChainEnd;
  /** The page after the walked ones, if there was one. */
  stoppedAt?: LoadedPage;
  paged: boolean;
  isStart: boolean;
}

/** Notes how each chain of pages ended and whether it had as many items as it said. */
export class PagingTracker {
  readonly summary: PagingSummary = { endings: {}, repeated: 0, emptyTails: 0, short: [], unstated: 0 };
  private readonly noted = new Set<string>();
  /** Start addresses such as page=[1-60] are one list, and each of them states its whole size. */
  private unfinished?: StatedCount;

  private readonly startItems = new Set<number>();

  note(walk: Walk): void {
    const { walked, paged, isStart } = walk;
    const [first] = walked;
    if (!first || (!paged && !first.items) || this.noted.has(first.id)) return;
    this.noted.add(first.id);
    const seen = isStart && !paged ? this.startItems : new Set<number>();
    let [found, repeated] = [0, 0];
    for (const { items = [] } of walked) {
      found += items.length;
      repeated += items.filter((mark) => seen.has(mark)).length;
      for (const mark of items) seen.add(mark);
    }
    this.summary.repeated += repeated;
    for (const key of ['unmatched', 'jumps'] as const)
      if (first.ended?.[key]) this.summary[key] = (this.summary[key] ?? 0) + first.ended[key];
    const met = first.total !== undefined && this.noteTotal(first, walk, found, repeated);
    if (paged) this.noteEnding(walk, met);
  }

  private noteEnding({ walked, end, stoppedAt }: Walk, totalMet: boolean): void {
    const outcome = stoppedAt?.outcome;
    const tail = walked.length - 1 - walked.findLastIndex(({ items }) => items?.length !== 0);
    // A page that was promised and has neither items nor a Next may be a block and not the end.
    const inPlace = walked.at(-1)?.ended;
    const last = inPlace?.why ?? (walked.at(-1)?.exhausted ? 'exhausted' : tail && !totalMet ? 'blank' : 'no-next');
    const brokeOff = stoppedAt?.values && stoppedAt.problem ? 'broke-off' : undefined;
    const ending = end ?? brokeOff ?? (!outcome ? last : outcome === 'read' ? 'known' : outcome);
    const beyond = stoppedAt && ending !== 'known' && !brokeOff;
    const { url } = beyond ? stoppedAt : (walked.at(-1) as PageSummary);
    this.summary.endings[ending] ??= { chains: 0, pageNo: inPlace?.pages ?? walked.length + Number(!!beyond), url };
    this.summary.endings[ending].chains++;
    if (tail < walked.length && ending !== 'blank')
      this.summary.emptyTails += walked.slice(walked.length - tail).filter(({ exhausted }) => !exhausted).length;
  }

  /** Returns whether the list has as many items as it states. */
  private noteTotal(
    { url, total: text }: PageSummary,
    { paged, isStart }: Walk,
    items: number,
    repeated: number,
  ): boolean {
    const stated = parseStatedTotal(text ?? '');
    if (stated === undefined) {
      this.summary.unstated++;
      return false;
    }
    const { short } = this.summary;
    let list = isStart && this.unfinished?.stated === stated ? this.unfinished : undefined;
    // An item that two categories share counts in both.
    const found = paged || list ? items - repeated : items;
    this.summary.total ??= { stated: 0, found: 0 };
    this.summary.total.found += found;
    if (!list) {
      this.summary.total.stated += stated;
      list = { stated, found: 0 };
      if (short.length < SHORT_LISTS_KEPT) short.push(Object.assign(list, { url }));
    }
    list.found += found;
    const whole = list.found >= stated;
    if (whole) this.summary.short = short.filter((each) => each !== list);
    if (isStart) this.unfinished = whole ? undefined : list;
    return whole;
  }
}
