import type { ListEvidence } from '../../core/model/list-evidence';
import type { Visit } from '../../core/model/records';
import type { PageValues } from '../../core/model/values';
import type { Route } from '../../core/recipe/plan';
import { isWebAddress } from '../../core/url/address';
import { hasPagingNumber, isLaterPage, pageNumberInAddress, withPageNumber } from '../../core/url/page-step';
import { mergeItemHashes } from '../../page/extract/item-hashes';
import { pageFingerprint } from '../rows/pager-walks';

/** So many pages in a row without new items end a list. One is no proof, since a cache or a filter can cause it. */
const MAX_REPEATED_PAGES = 3;
const MAX_EMPTY_PAGES = 5;
/** An API that filters after paging can send many empty answers before the next item. */
const MAX_EMPTY_PAGES_WITH_CURSOR = 20;
/** This many pages in a row without new items end a `next` with `all`. Fewer may be levels of categories. */
const MAX_EMPTY_PAGER_PAGES = 10;

/**
 * Decides where a list ends although its page has a Next. Many sites answer any page number, with the last page again,
 * the first, or an empty one. The decision is stored with the visit, and the rows are built from it.
 */
export class PagingEnd {
  private readonly chains = new Map<string, Chain>();
  private readonly fingerprints = new Set<number>();

  constructor(stored: Visit[]) {
    for (const visit of stored.filter(({ marks }) => marks).sort((a, b) => a.pageNo - b.pageNo))
      this.chainOf(visit).add(visit);
  }

  /** Takes each page that has been read, and returns what its visit must store. */
  check(
    visit: Visit,
    route: Route,
    batches: PageValues[],
  ): Pick<Visit, 'marks' | 'total' | 'barren' | 'ends' | 'repeats' | 'probe'> {
    const last = batches.at(-1);
    if (last?.pager && route.followsEveryNext) {
      const fingerprint = pageFingerprint(last);
      const isNew = fingerprint !== undefined && !this.fingerprints.has(fingerprint);
      if (isNew) this.fingerprints.add(fingerprint);
      const barren = isNew ? 0 : (visit.barren ?? 0) + 1;
      return { barren, ends: barren >= MAX_EMPTY_PAGER_PAGES ? 'empty' : undefined };
    }
    // A list that was paged in its tab has found its own end.
    if (!last?.marks || last.ended || !route.hasNext) return {};
    const marks = mergeItemHashes(batches);
    const total = visit.pageNo === 1 ? last.evidence?.total : undefined;
    const { ends, repeats } = this.chainOf(visit).add({ ...visit, marks, total });
    this.chainOf(visit).noteEvidence(last.evidence);
    const probe = repeats
      ? !ends && probeAfter(visit.url, last.next)
      : route.countsPages && pageAfterZero(visit.url, last);
    return { marks: marks && { ...marks, ids: undefined }, total, ends, repeats, probe: probe || undefined };
  }

  /** True if an error at this later page of a list only says that the list has ended. */
  isPastEnd(visit: Visit, route: Route, status: number): boolean {
    if (visit.pageNo === 1 || !route.hasNext || route.followsEveryNext) return false;
    const chain = this.chainOf(visit);
    const isKnownEnd = chain.isTotalMet || chain.hasRepeated || chain.saysItEnds;
    // Some APIs say 400 past the end, but others say that when they refuse to go deeper.
    if (status === 400 || status === 422) return isKnownEnd || (route.countsPages && chain.isLastPageShort);
    return (status === 404 || status === 416) && (isKnownEnd || route.countsPages);
  }

  private chainOf({ chain: first, key }: Visit): Chain {
    const chain = this.chains.get(first ?? key) ?? new Chain();
    this.chains.set(first ?? key, chain);
    return chain;
  }
}

/** A repeated page also repeats its Next, so only its own page number can lead further. */
function probeAfter(url: string, next: string | null): string | undefined {
  const pageNo = pageNumberInAddress(url);
  const leadsOn = next && isWebAddress(next) && isLaterPage(url, next);
  return pageNo === undefined || leadsOn ? undefined : withPageNumber(url, pageNo + 1);
}

/** An address without a page number is page 1, unless the site shows that it counts from 0. */
function pageAfterZero(url: string, { next, evidence: { pageNo, forward } = {} }: PageValues): string | undefined {
  const countsFromZero = pageNo === 0 || (forward?.kind === 'link' && pageNumberInAddress(forward.url) === 1);
  return countsFromZero && next && pageNumberInAddress(url) === undefined && pageNumberInAddress(next) === 2
    ? withPageNumber(next, 1)
    : undefined;
}

/** The items seen so far on the pages that one Next after another leads to. */
class Chain {
  /** True if the last page said that nothing follows, or lacked the link that earlier ones had. */
  saysItEnds = false;
  private hadLink = false;
  private readonly seen = new Set<number | undefined>();
  private total?: number;
  private items = 0;
  private firstSize = 0;
  private lastSize = 0;
  private emptyInARow = 0;
  private repeatedInARow = 0;

  /** Takes the chain's pages in order, and says which only repeats earlier ones and which should be the last. */
  add({ marks, total, url }: Pick<Visit, 'marks' | 'total' | 'url'>): Pick<Visit, 'ends' | 'repeats'> {
    this.total ??= total;
    const { items = [], whole } = marks ?? {};
    const isNumbered = hasPagingNumber(url);
    if (!items.length) {
      const max = isNumbered ? MAX_EMPTY_PAGES : MAX_EMPTY_PAGES_WITH_CURSOR;
      return { ends: ++this.emptyInARow >= max || this.isTotalMet ? 'empty' : undefined };
    }
    this.emptyInARow = 0;
    if ((whole !== undefined && this.seen.has(whole)) || items.every((each) => this.seen.has(each)))
      return {
        repeats: true,
        ends: ++this.repeatedInARow >= MAX_REPEATED_PAGES || this.isTotalMet ? 'repeats' : undefined,
      };
    this.repeatedInARow = 0;
    this.items += items.filter((each) => !this.seen.has(each)).length;
    this.firstSize ||= items.length;
    this.lastSize = items.length;
    for (const each of [whole, ...items]) this.seen.add(each);
    return {};
  }

  noteEvidence(evidence?: ListEvidence): void {
    this.saysItEnds = !!evidence && !evidence.forward && (!!evidence.end || this.hadLink);
    this.hadLink ||= evidence?.forward?.kind === 'link';
  }

  get isTotalMet(): boolean {
    return this.total !== undefined && this.items >= this.total;
  }

  get hasRepeated(): boolean {
    return this.repeatedInARow > 0;
  }

  get isLastPageShort(): boolean {
    return this.lastSize < this.firstSize;
  }
}
