import { parseStatedTotal } from '../../../../core/clean/stated-total';
import type { ListEnd, PageValues } from '../../../../core/model/values';
import { visitError } from '../../../rpc/visit-error';
import { InPagePager } from './in-page-pager';
import { ItemCollector, ListLostError } from './item-collector';
import type { LiveVisit } from './live-visit';
import { runSteps } from './steps';

/** Takes a page's items as it is clicked or scrolled through. Gives the visit's last batch, which has none. */
export async function readList(visit: LiveVisit): Promise<PageValues> {
  for (;;) {
    const before = visit.request.tab?.emitted?.itemHashes.length;
    try {
      return await readFromStart(visit);
    } catch (error) {
      if (!(error instanceof ListLostError)) throw error;
      if (!visit.tab.isOwn || before === visit.request.tab?.emitted?.itemHashes.length)
        throw visitError('tab', 'The list went away while it was being read');
      await visit.open();
    }
  }
}

async function readFromStart(visit: LiveVisit): Promise<PageValues> {
  const { tab, request, waiter } = visit;
  const { pages: mostPages = Infinity, rows: mostRows = Infinity, rowsPerPage = Infinity } = request.tab?.limits ?? {};
  const taker = new ItemCollector(visit);
  const more = new InPagePager(visit, taker);
  if (request.page.next?.by === 'scroll' && !tab.isOwn && (await tab.act('scroll', 'top')))
    await waiter.until({ has: ({ filled }) => filled === 'all', quietMs: 1000 });
  const own = async () => ({ ...(await tab.ask('take', { ids: [] })), marks: { items: [] } });
  const first = await own();
  const { skipFirst, anew } = request.page.next ?? {};
  // The page's own values are those from before the click.
  if (skipFirst && request.page.lists)
    visit.emit({
      n: request.tab?.emitted?.batches ?? 0,
      early: true,
      content: { kind: 'values', values: { ...first, next: null } },
    });
  if (skipFirst) await more.skipFirst();
  const total = parseStatedTotal(String(first.total ?? '')) ?? Infinity;

  let [pages, why] = [1, undefined as ListEnd['why'] | undefined];
  while (!why) {
    const leftSome = await taker.take(Math.min(mostRows - taker.rows, rowsPerPage));
    if (leftSome) taker.passOver();
    if (!visit.pagesInTab) return own();
    const isWhole = taker.rows >= total && !taker.unmatched;
    if (leftSome && taker.rows >= mostRows) why = 'limit';
    else if (!isWhole && !taker.unmatched && (taker.rows >= mostRows || pages >= mostPages))
      why = request.page.next?.by === 'scroll' || (await more.mayClick()) ? 'limit' : 'no-next';
    else {
      const outcome = await more.get(isWhole);
      if (typeof outcome === 'string') why = outcome;
      else if (outcome.loaded && ++pages > mostPages) [pages, why] = [mostPages, 'limit'];
      else if (anew && tab.isOwn) await runSteps(visit);
    }
  }
  const { unmatched } = taker;
  const ended = {
    why,
    pages,
    ...(unmatched > 0 && why !== 'limit' && { unmatched }),
    ...(more.jumps > 0 && { jumps: more.jumps }),
  };
  return { ...first, next: null, pager: undefined, ended };
}
