import type { ListEvidence, WayForward } from '../../../../core/model/list-evidence';
import type { ListEnd } from '../../../../core/model/values';
import type { RenderedAudit } from '../../../rpc/agent-protocol';
import type { LiveVisit } from './live-visit';

const positionOf = ({ pageNo, firstItem }: ListEvidence) => pageNo ?? firstItem;

/** Follows what a page says of its list while that is paged in its tab. */
export class PagingEvidence {
  misstep?: ListEnd['misstep'];
  /** The control that should have been pressed instead of the one that made the misstep. */
  private rightWay?: WayForward;
  /** The audit of the last page that had new items and a new position. */
  private latest: RenderedAudit;
  /** The steps and the collected rows at the time of `latest`. */
  private at = { steps: 0, rows: 0 };
  private steps = 0;

  constructor(
    private readonly visit: LiveVisit,
    private readonly first: RenderedAudit,
  ) {
    this.latest = first;
  }

  /** Checks that a click which has replaced the page went forward by one. `rows` were collected before it. */
  async checkStep(rows: number): Promise<void> {
    const before = this.latest;
    if (positionOf(before.evidence) === undefined || this.visit.request.page.next?.all) return;
    const after = await this.visit.tab.query('audit');
    this.steps++;
    const pages = pagesBetween(before.evidence, after.evidence, (rows - this.at.rows) / (this.steps - this.at.steps));
    // A pager may be rendered later than its rows, and then shows two steps at the next look.
    if (!pages) return;
    if (!this.misstep && (pages < 0 || pages > this.steps - this.at.steps)) {
      const from = before.evidence.pageNo ?? this.at.steps + 1;
      this.misstep = { from, to: from + pages };
      if (!before.isOwnNext && before.evidence.forward?.next) this.rightWay = before.evidence.forward;
    }
    this.latest = after;
    this.at = { steps: this.steps, rows };
  }

  /** Returns the evidence at the list's end, without the ways forward that have been taken. */
  async atEnd({ why, pages, stuck }: ListEnd): Promise<ListEvidence> {
    const shown = await this.visit.tab.query('audit');
    // The last clicks may have led back to the first page, or to an empty one.
    const hasLeftEnd = (positionOf(shown.evidence) ?? 0) < (positionOf(this.latest.evidence) ?? 0);
    const last = hasLeftEnd ? this.latest : shown;
    const isTried = last.isOwnNext && (why === 'no-more' || !!this.visit.request.page.next?.all);
    const evidence = pages > 1 ? this.withoutStalePager(last, pages) : last.evidence;
    return { ...evidence, forward: this.rightWay ?? (isTried || stuck ? undefined : evidence.forward) };
  }

  /** A list that loads in place often keeps its first page's pager, for visitors without scripts. */
  private withoutStalePager({ evidence, isHidden }: RenderedAudit, pages: number): ListEvidence {
    const { pageNo, lastPage, forward, ...rest } = evidence;
    const { forward: firstForward, pageNo: firstPageNo } = this.first.evidence;
    const hasReachedLast = this.visit.request.page.next?.by !== 'scroll' && pages >= (lastPage ?? Infinity);
    const isSameLink = forward?.kind === 'link' && firstForward?.kind === 'link' && forward.url === firstForward.url;
    if (pageNo !== firstPageNo || (forward?.kind === 'link' && !(isSameLink && (isHidden || hasReachedLast))))
      return evidence;
    // Two loads that come together count as one, so only a larger shortfall is evidence.
    return { ...rest, ...(pages + 1 < (lastPage ?? 0) && { lastPage }), ...(!isSameLink && { forward }) };
  }
}

/** Returns how many pages lie between two positions, or 0 if that is not known. */
function pagesBetween(from: ListEvidence, to: ListEvidence, pageSize: number): number {
  if (from.pageNo !== undefined && to.pageNo !== undefined) return to.pageNo - from.pageNo;
  return from.firstItem && to.firstItem && pageSize ? Math.round((to.firstItem - from.firstItem) / pageSize) : 0;
}
