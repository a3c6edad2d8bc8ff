import { parseStatedTotal } from '../../../../core/clean/stated-total';
import type { ListEnd, PageValues } from '../../../../core/model/values';
import { visitError } from '../../../rpc/visit-error';
import { InPagePager } from './in-page-pager';
import { ItemCollector, ListLostError } from './item-collector';
import type { LiveVisit } from './live-visit';
import { openPage } from './open-page';
import { runSteps } from './steps';

/** How long an idle list is given to render its first rows after it has been scrolled back to the top. */
const TOP_QUIET_MS = 1000;

/**
 * Emits a list's items as the page is clicked or scrolled through, and returns the visit's last batch, which has none.
 * A list that is lost on the way is opened again, for as long as each try brings new items.
 */
export async function readList(visit: LiveVisit): Promise<PageValues> {
  for (;;) {
    const emittedBefore = visit.emittedItems.length;
    try {
      return await readFromTop(visit);
    } catch (error) {
      if (!(error instanceof ListLostError)) throw error;
      if (!visit.tab.isOwn || visit.emittedItems.length === emittedBefore)
        throw visitError('tab', 'The list went away while it was being read');
      await openPage(visit);
    }
  }
}

async function readFromTop(visit: LiveVisit): Promise<PageValues> {
  const { tab, request, waiter } = visit;
  const { next, lists } = request.page;
  const collector = new ItemCollector(visit);
  const pager = new InPagePager(visit, collector);
  if (next?.by === 'scroll' && !tab.isOwn && (await tab.act('scrollList', 'top')))
    await waiter.waitFor({ condition: ({ filled }) => filled === 'all', quietMs: TOP_QUIET_MS });
  const first = await valuesWithoutItems(visit);
  if (next?.skipFirst) {
    // The page's own values are those from before the click.
    if (lists) visit.emitEarly({ ...first, next: null });
    await pager.skipFirstPage();
  }
  if (!visit.pagesInTab) {
    await collectPage(visit, collector);
    return valuesWithoutItems(visit);
  }

  const total = parseStatedTotal(String(first.total ?? '')) ?? Infinity;
  const { why, pages } = await collectAllPages(visit, collector, pager, total);
  const { unmatched } = collector;
  const ended: ListEnd = {
    why,
    pages,
    ...(unmatched > 0 && why !== 'limit' && { unmatched }),
    ...(pager.jumps > 0 && { jumps: pager.jumps }),
  };
  return { ...first, next: null, pager: undefined, ended };
}

async function valuesWithoutItems({ tab }: LiveVisit): Promise<PageValues> {
  return { ...(await tab.query('collectItems', { ids: [] })), marks: { items: [] } };
}

/** Collects the items that the page shows, up to the limits. Returns true if the limits left some out. */
async function collectPage({ request }: LiveVisit, collector: ItemCollector): Promise<boolean> {
  const { rows: maxRows = Infinity, rowsPerPage = Infinity } = request.tab?.limits ?? {};
  const hasSurplus = await collector.collect(Math.min(maxRows - collector.rows, rowsPerPage));
  if (hasSurplus) collector.skipRemaining();
  return hasSurplus;
}

/** Collects and loads more in turn, until the list ends. `total` is the number of items that the page states. */
async function collectAllPages(
  visit: LiveVisit,
  collector: ItemCollector,
  pager: InPagePager,
  total: number,
): Promise<Pick<ListEnd, 'why' | 'pages'>> {
  const { next } = visit.request.page;
  const { pages: maxPages = Infinity, rows: maxRows = Infinity } = visit.request.tab?.limits ?? {};
  for (let pages = 1; ; ) {
    const hasSurplus = await collectPage(visit, collector);
    const isAtRowLimit = collector.rows >= maxRows;
    if (hasSurplus && isAtRowLimit) return { why: 'limit', pages };
    // After an interruption, the list is followed at least as far as the items that are already stored.
    const hasCaughtUp = !collector.unmatched;
    const hasStatedTotal = hasCaughtUp && collector.rows >= total;
    if (hasCaughtUp && !hasStatedTotal && (isAtRowLimit || pages >= maxPages))
      return { why: next?.by === 'scroll' || (await pager.hasButton()) ? 'limit' : 'no-next', pages };

    const result = await pager.loadMore({ hasStatedTotal });
    if (result === 'no-next' || result === 'no-more') return { why: result, pages };
    if (result === 'loaded' && ++pages > maxPages) return { why: 'limit', pages: maxPages };
    if (next?.anew && visit.tab.isOwn) await runSteps(visit);
  }
}
