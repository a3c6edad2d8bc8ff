import { refusalOfAction } from '../../../../engine/crawl/link-refusal';
import { refusedRedirectProblem } from '../../../../page/parse/blockers';
import { isDownloadAddress, refreshTargetOf } from '../../../../page/parse/refresh-target';
import { MAX_REDIRECTS, networkFailure } from '../../../fetch/network-failure';
import type { PageSnapshot } from '../../../rpc/agent-protocol';
import { VisitError } from '../../../rpc/visit-error';
import type { LiveVisit } from './live-visit';

/** Returns the address to which the tab's page is about to redirect. The person's own tab is read as it is. */
export function pendingRefresh({ tab, request }: LiveVisit, { url, refreshTo }: PageSnapshot): string | undefined {
  if (!tab.isOwn || request.page.frame || tab.navigation.problem) return;
  const target = refreshTo ?? refreshTargetOf(url, { header: tab.navigation.refresh });
  return target && !isDownloadAddress(target) ? target : undefined;
}

/** Calls `wait` until the page that it ends on does not redirect. A refresh is followed at once, without its delay. */
export async function followRefreshes<T extends { snapshot: PageSnapshot }>(
  visit: LiveVisit,
  wait: () => Promise<T>,
): Promise<T> {
  const { tab, request, politeness } = visit;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const result = await wait();
    const url = pendingRefresh(visit, result.snapshot);
    if (!url) return result;
    const refusal =
      tab.scope.refusal(url) ??
      refusalOfAction({ url }, request.tab?.allowedActions ?? []) ??
      (await politeness?.refusal(url));
    if (refusal) throw new VisitError({ problem: refusedRedirectProblem(url, refusal) });
    await tab.load(url);
  }
  throw new VisitError(networkFailure(request.url, 'TOO_MANY_REDIRECTS'));
}
