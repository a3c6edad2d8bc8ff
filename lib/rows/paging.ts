import type { ChainEnd } from './chain';
import type { Page } from './pages';
import { statedTotal } from './total';

const SHORT_LISTS_KEPT = 20;

/** Why a chain of `next` pages ended. */
export type Ending = ChainEnd | 'no-next' | 'known' | Exclude<Page['outcome'], 'read'>;

export interface Count {
  /** What the site says, and how many items were read. */
  stated: number;
  found: number;
}

export interface PagingNotes {
  /** For each ending, how many chains had it, and the page at which the first did. */
  endings: Partial<Record<Ending, { chains: number; pageNo: number; url: string }>>;
  /** Empty pages after a chain's last item. They are no gap. */
  emptyTails: number;
  /** Over the lists that state their size. */
  total?: Count;
  /** The first few lists that have fewer items than they state. */
  short: (Count & { url: string })[];
  /** Lists whose size should be on the page and is not. */
  unstated: number;
}

/** What these notes need of a page. A long chain's values are not kept. */
export interface Glance {
  id: string;
  url: string;
  items?: number;
  total?: string | null;
}

export function glance({ id, url, values }: Page): Glance {
  const total = values?.total;
  return {
    id,
    url,
    items: values?.lists[0] && values.lists.flat().length,
    total: Array.isArray(total) ? total[0] : total,
  };
}

interface Walk {
  walked: Glance[];
  end?: ChainEnd;
  /** The page after the walked ones, if there was one. */
  stoppedAt?: Page;
  paged: boolean;
  isStart: boolean;
}

/** Notes how each chain of pages ended and whether it had as many items as it said. */
export class Paging {
  readonly notes: PagingNotes = { endings: {}, emptyTails: 0, short: [], unstated: 0 };
  private readonly noted = new Set<string>();
  /** Start addresses such as page=[1-60] are one list, and each of them states its whole size. */
  private unfinished?: Count;

  note(walk: Walk): void {
    const [first] = walk.walked;
    if (!first || (!walk.paged && first.total === undefined) || this.noted.has(first.id)) return;
    this.noted.add(first.id);
    if (walk.paged) this.noteEnding(walk);
    if (first.total !== undefined) this.noteTotal(first, walk);
  }

  private noteEnding({ walked, end, stoppedAt }: Walk): void {
    const outcome = stoppedAt?.outcome;
    const ending = end ?? (!outcome ? 'no-next' : outcome === 'read' ? 'known' : outcome);
    const beyond = stoppedAt && ending !== 'known';
    const { url } = beyond ? stoppedAt : (walked.at(-1) as Glance);
    this.notes.endings[ending] ??= { chains: 0, pageNo: walked.length + Number(!!beyond), url };
    this.notes.endings[ending].chains++;
    const lastFilled = walked.findLastIndex(({ items }) => items !== 0);
    if (lastFilled >= 0) this.notes.emptyTails += walked.length - 1 - lastFilled;
  }

  private noteTotal({ url, total: text }: Glance, { walked, isStart }: Walk): void {
    const stated = statedTotal(text ?? '');
    if (stated === undefined) return void this.notes.unstated++;
    const found = walked.reduce((sum, { items = 0 }) => sum + items, 0);
    const { short } = this.notes;
    this.notes.total ??= { stated: 0, found: 0 };
    this.notes.total.found += found;
    let list = isStart && this.unfinished?.stated === stated ? this.unfinished : undefined;
    if (!list) {
      this.notes.total.stated += stated;
      list = { stated, found: 0 };
      if (short.length < SHORT_LISTS_KEPT) short.push(Object.assign(list, { url }));
    }
    list.found += found;
    const whole = list.found >= stated;
    if (whole) this.notes.short = short.filter((each) => each !== list);
    if (isStart) this.unfinished = whole ? undefined : list;
  }
}
