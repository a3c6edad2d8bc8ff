import type { ListEvidence } from '../../core/model/list-evidence';
import type { Visit } from '../../core/model/records';
import type { PageValues } from '../../core/model/values';
import type { Route } from '../../core/recipe/plan';
import { isWebAddress } from '../../core/url/address';
import {
  addressAfter,
  hasPagingNumber,
  isLaterPage,
  pageMissedFromZero,
  pageNumberInAddress,
  withPageNumber,
} from '../../core/url/page-step';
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
  private readonly countingFromOne = new Set<string>();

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
    const chain = this.chainOf(visit);
    const { ends, repeats, isBare } = chain.add({ ...visit, marks, total });
    const stored = { marks: marks && { ...marks, ids: undefined }, total, ends, repeats };
    if (isZeroCheck(visit, route)) {
      if (repeats) this.countingFromOne.add(siteAndTypeOf(visit));
      return stored;
    }
    chain.noteEvidence(last.evidence);
    if (isBare && !ends) {
      // A page may be empty by a passing fault, so the one after it is asked for too, if its address can be known.
      const probe = chain.isFirstEmptyPage ? addressAfter(visit.url, chain.firstSize) : undefined;
      return { ...stored, probe, ends: probe ? undefined : 'empty' };
    }
    const onward = repeats
      ? !ends && probeAfter(visit.url, last.next)
      : route.countsPages && pageAfterZero(visit.url, last);
    return { ...stored, probe: onward || (ends || last.exhausted ? this.zeroCheckFor(visit, route) : undefined) };
  }

  /** At the end of a counted list that has not shown its page numbers, returns the page that may have been passed over. */
  private zeroCheckFor(visit: Visit, { pageParam }: Route): string | undefined {
    const { firstUrl, showsNumbering, isTotalMet } = this.chainOf(visit);
    if (!pageParam || !firstUrl || showsNumbering || isTotalMet || this.countingFromOne.has(siteAndTypeOf(visit)))
      return;
    // An empty list has no second page.
    return visit.pageNo === 1 && !new URL(firstUrl).searchParams.has(pageParam)
      ? undefined
      : pageMissedFromZero(firstUrl, pageParam);
  }

  /** True if an error at this later page of a list only says that the list has ended. */
  isPastEnd(visit: Visit, route: Route, status: number): boolean {
    if (visit.pageNo === 1 || !route.hasNext || route.followsEveryNext) return false;
    // A site that counts from 1 may refuse page 0 in any way.
    if (countedPageOf(visit, route) === '0') return true;
    const chain = this.chainOf(visit);
    const isKnownEnd = chain.isBare || chain.isTotalMet || chain.hasRepeated || chain.saysItEnds;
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

const siteAndTypeOf = ({ url, type }: Visit) => `${new URL(url).host} ${type}`;
const countedPageOf = ({ url }: Visit, { pageParam }: Route) => pageParam && new URL(url).searchParams.get(pageParam);

/** True for page 0 or 1 where it is asked for after the end of its list. */
function isZeroCheck(visit: Visit, route: Route): boolean {
  const counted = countedPageOf(visit, route);
  return counted === '0' ? visit.pageNo > 1 : counted === '1' && visit.pageNo > 2;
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
  /** True if the last page was the first one without its items: it had no words of its own, as a notice would. */
  isBare = false;
  /** True if a page has stated its number or linked to the next. */
  showsNumbering = false;
  firstUrl?: string;
  firstSize = 0;
  private surroundings = new Set<number>();
  private hadLink = false;
  private readonly seen = new Set<number | undefined>();
  private total?: number;
  private items = 0;

  private lastSize = 0;
  private emptyInARow = 0;
  private repeatedInARow = 0;

  /** Takes the chain's pages in order, and says which only repeats earlier ones and which should be the last. */
  add({
    marks,
    total,
    url,
  }: Pick<Visit, 'marks' | 'total' | 'url'>): Pick<Visit, 'ends' | 'repeats'> & { isBare?: boolean } {
    this.total ??= total;
    const { items = [], whole, surroundings } = marks ?? {};
    if (!this.firstUrl) this.surroundings = new Set(surroundings);
    this.firstUrl ??= url;
    this.isBare =
      !items.length &&
      this.firstSize > 0 &&
      !!surroundings?.length &&
      2 * surroundings.length >= this.surroundings.size &&
      surroundings.every((each) => this.surroundings.has(each));
    const isNumbered = hasPagingNumber(url);
    if (!items.length) {
      const max = isNumbered ? MAX_EMPTY_PAGES : MAX_EMPTY_PAGES_WITH_CURSOR;
      return { ends: ++this.emptyInARow >= max || this.isTotalMet ? 'empty' : undefined, isBare: this.isBare };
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
    this.showsNumbering ||= this.hadLink || evidence?.pageNo !== undefined;
  }

  get isFirstEmptyPage(): boolean {
    return this.emptyInARow === 1;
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
