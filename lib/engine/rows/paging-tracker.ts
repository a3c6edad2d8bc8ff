import { isOneOf } from '../../core/base/collections';
import { parseStatedTotal } from '../../core/clean/stated-total';
import type { AuditSummary } from '../../core/model/list-evidence';
import type { ChainEnd, PagingEnding, PagingSummary } from '../../core/model/paging';
import type { Route } from '../../core/recipe/plan';
import { addressOfVisitKey, isWebAddress, normaliseAddress } from '../../core/url/address';
import { isLaterPage, isPagingName, isPlainPagingName } from '../../core/url/page-step';
import { auditList, countOf, type ListFindings, type Suspicion } from './list-audit';
import { type ListPage, ListReading } from './list-reading';
import type { LoadedPage } from './page-loader';

const MAX_GAPS_KEPT = 20;

/** How the walk of one chain ended. */
export interface ChainOutcome {
  end?: ChainEnd;
  /** The page after the walked ones, if there was one. */
  stoppedAt?: LoadedPage;
}

/** A list's findings, until the end of the walk shows which of them hold. */
interface AuditedList extends ListFindings {
  route: Route;
  firstSize: number;
  isStart: boolean;
  /** True if it is one page of a list whose other pages the recipe may reach in another way. */
  isPart: boolean;
  /** The address of the person's tab, if that was on a later page. */
  lateTabUrl?: string;
}

export const emptyPagingSummary = (): PagingSummary => ({ endings: {}, emptyTails: 0, unstated: 0 });

/** Notes how each list of a run ended, and audits it. */
export class PagingTracker {
  private readonly summary = emptyPagingSummary();
  private readonly audit: AuditSummary = { lists: 0, proven: 0, counted: 0, gaps: [], gapCount: 0 };
  private readonly noted = new Set<string>();
  private readonly undecided: AuditedList[] = [];
  private readonly largestPage = new Map<string, number>();
  /** The list of the last start page, which the next start page may go on with. */
  private startList?: ListReading;

  /** `isByHand` is true if the person has added the start pages one by one, which makes them one list. */
  constructor(private readonly isByHand = false) {}

  /** Returns the list that a chain's pages belong to. Start addresses such as page=[1-60] are one list. */
  open(first: LoadedPage, route: Route, isStart: boolean): ListReading {
    if (!isStart || route.hasNext) return new ListReading(route, isStart);
    const previous = this.startList?.pages.at(-1);
    if (this.startList && previous && (this.isByHand || continuesList(previous, first))) return this.startList;
    if (this.startList) this.auditOnce(this.startList);
    this.startList = new ListReading(route, isStart);
    return this.startList;
  }

  close(list: ListReading, first: LoadedPage, outcome: ChainOutcome): void {
    if (!list.pages.length || !list.route.isList) return;
    if (list === this.startList) {
      list.ending ??= outcome.stoppedAt && outcome.stoppedAt.outcome !== 'read' ? outcome.stoppedAt.outcome : undefined;
      return;
    }
    // A list that several rows lead to is walked for each of them.
    if (this.noted.has(first.id)) return;
    this.noted.add(first.id);
    if (list.route.hasNext) this.noteEnding(list, outcome);
    this.auditOnce(list);
  }

  /** `appeared` holds the visit keys of all pages that the walk came to. */
  finish(appeared: Set<string>, routes: Route[]): PagingSummary {
    if (this.startList) this.auditOnce(this.startList);
    const addresses = new Set(
      this.undecided.length ? Array.from(appeared, (key) => normaliseAddress(addressOfVisitKey(key))) : [],
    );
    for (const list of this.poolParts()) {
      const holds = (each: Suspicion) => {
        if (each.kind === 'way-forward' && each.way.kind === 'link')
          return !addresses.has(normaliseAddress(each.way.url));
        // Next brings the same items where a site always shows one, and the list has less than a page.
        const isShortList = list.firstSize < (this.largestPage.get(list.route.type) ?? 0);
        return !(each.kind === 'stuck' && each.cause === 'same-items' && isShortList);
      };
      this.record({ ...list, suspicions: list.suspicions.filter(holds) });
    }
    if (routes.some(({ hasBackLink }) => hasBackLink)) this.audit.proven = 0;
    const hasNoLists = !this.isByHand && routes.every(({ isList, hasBackLink }) => !isList && !hasBackLink);
    return { ...this.summary, audit: { ...this.audit, hasNoLists } };
  }

  private auditOnce(list: ListReading): void {
    const { route, pages } = list;
    const [first] = pages;
    if (!first || !route.isList) return;
    const { summary } = this;
    for (const key of ['unmatched', 'jumps'] as const)
      if (first.ended?.[key]) summary[key] = (summary[key] ?? 0) + first.ended[key];
    if (list.repeats.merged) summary.merged = (summary.merged ?? 0) + list.repeats.merged;
    if (list.totalText !== undefined && parseStatedTotal(list.totalText) === undefined) summary.unstated++;
    const firstSize = first.size ?? 0;
    this.largestPage.set(route.type, Math.max(firstSize, this.largestPage.get(route.type) ?? 0));
    const findings = auditList(list);
    // What a limit leaves out is no gap.
    if (isOneOf(list.ending, 'limit', 'skipped', 'unread')) findings.suspicions = [];
    const { pageNo = 1, firstItem = 1, forward } = first.first ?? {};
    const isPart =
      (!route.hasNext || list.ending === 'known') &&
      (pageNo > 1 || firstItem > 1 || forward?.kind === 'link' || list.totalText !== undefined);
    const audited = {
      ...findings,
      route,
      firstSize,
      isPart,
      isStart: list.isStart,
      lateTabUrl: list.startsLate ? first.url : undefined,
    };
    if (findings.suspicions.length) this.undecided.push(audited);
    else this.record(audited);
  }

  /** Adds up the pages that state one total, and returns them as one list where together they reach it. */
  private poolParts(): AuditedList[] {
    const pools = Map.groupBy(this.undecided, (list) => (list.isPart && list.count ? list.count.stated : list));
    return [...pools.values()].map((lists) => {
      const [first] = lists as [AuditedList];
      if (lists.length < 2 || !first.count) return first;
      const { stated } = first.count;
      const found = lists.reduce((sum, { count }) => sum + (count?.found ?? 0), 0);
      const links = lists.flatMap(({ suspicions }) =>
        suspicions.filter((each) => each.kind === 'way-forward' && each.way.kind === 'link'),
      );
      // Several lists may have the same length.
      if (found % stated === 0)
        return { ...first, count: { stated: found, found }, suspicions: links, proof: { kind: 'total', items: found } };
      const url = first.suspicions[0]?.url ?? '';
      return {
        ...first,
        lacksOnlyHead: false,
        count: { stated, found },
        suspicions: [{ kind: 'count', url, stated, found }, ...links],
      };
    });
  }

  private record({ route, count, suspicions, proof, isStart, lacksOnlyHead, lateTabUrl }: AuditedList): void {
    const { summary, audit } = this;
    audit.lists++;
    if (count) audit.counted++;
    if (count)
      summary.total = {
        stated: (summary.total?.stated ?? 0) + count.stated,
        found: (summary.total?.found ?? 0) + count.found,
      };
    const isUnwanted = (each: Suspicion) =>
      (route.onlyThisPage || this.isByHand) &&
      (each.kind === 'way-forward' || (each.kind === 'count' && each.found < each.stated));
    // A start address in the middle of a list is the recipe's own limit.
    const startsLate = isStart && lacksOnlyHead && suspicions.some(({ kind }) => kind === 'count');
    const gaps = suspicions.filter((each) => !isUnwanted(each) && !(startsLate && each.kind === 'count'));
    if (gaps.length < suspicions.length)
      this.countEnding(startsLate ? 'late-start' : 'only-page', 1, suspicions[0]?.url ?? '');
    // The site's own count outweighs a sign of earlier pages.
    if (lateTabUrl && !startsLate && !(count && count.found >= count.stated))
      this.countEnding('late-start', 1, lateTabUrl);
    audit.gapCount += gaps.length;
    for (const gap of gaps.slice(0, MAX_GAPS_KEPT - audit.gaps.length)) audit.gaps.push({ ...gap, type: route.type });
    if (!proof || suspicions.length || (count && count.found !== count.stated)) return;
    audit.proven++;
    audit.proof ??= proof;
  }

  private noteEnding(list: ListReading, { end, stoppedAt }: ChainOutcome): void {
    const { pages } = list;
    const final = pages.at(-1) as ListPage;
    const tail = pages.slice(pages.findLastIndex(({ size, repeats }) => size !== 0 && !repeats) + 1);
    const empty = tail.filter(({ size, exhausted }) => size === 0 && !exhausted).length;
    const hasRepeated = tail.some(({ repeats }) => repeats);
    const count = empty ? countOf(list) : undefined;
    // A page that was promised and has neither items nor a Next may be a block and not the end.
    const isBlank = empty > 0 && !hasRepeated && !(count && count.found >= count.stated);
    const own = final.ended?.why ?? (final.exhausted ? 'exhausted' : isBlank ? 'blank' : 'no-next');
    const brokeOff = stoppedAt?.values && stoppedAt.problem ? 'broke-off' : undefined;
    const outcome = stoppedAt?.outcome;
    const stopped = outcome === 'read' ? 'known' : outcome;
    const ending = (hasRepeated && (!stopped || stopped === 'known') ? 'repeats' : end) ?? brokeOff ?? stopped ?? own;
    const isBeyond = stoppedAt && ending === outcome;
    const pageNo = ending === 'repeats' ? pages.length - tail.length + 1 : pages.length + Number(!!isBeyond);
    list.ending = ending;
    this.countEnding(ending, final.ended?.pages ?? pageNo, isBeyond ? stoppedAt.url : final.url);
    if (tail.length < pages.length && ending !== 'blank') this.summary.emptyTails += empty;
  }

  private countEnding(ending: PagingEnding, pageNo: number, url: string): void {
    const entry = this.summary.endings[ending] ?? { chains: 0, pageNo, url };
    this.summary.endings[ending] = { ...entry, chains: entry.chains + 1 };
  }
}

/** True if a start page is a later page of the one before it, and not the next record of a shop. */
function continuesList(previous: ListPage, { url, inputs }: LoadedPage): boolean {
  if (inputs || !isWebAddress(url)) return false;
  const { forward, pageNo, firstItem } = previous.first ?? {};
  const showsPaging =
    pageNo !== undefined ||
    firstItem !== undefined ||
    (forward?.kind === 'link' && normaliseAddress(forward.url) === normaliseAddress(url));
  return isLaterPage(previous.url, url, showsPaging ? isPagingName : isPlainPagingName);
}
