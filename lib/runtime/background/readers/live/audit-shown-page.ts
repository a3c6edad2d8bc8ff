import { valuesIn } from '../../../../core/model/content';
import type { ListEvidence } from '../../../../core/model/list-evidence';
import type { PageValues, ScopeValues } from '../../../../core/model/values';
import type { LiveVisit } from './live-visit';
import { needsScrollTrial, tryOtherTab, tryScrolling } from './trials';

export const withoutLoader = (evidence: ListEvidence): ListEvidence =>
  evidence.forward?.kind === 'loader' ? { ...evidence, forward: undefined } : evidence;

/**
 * Adds what a trial scroll and a trial of another tab show to the evidence of a page that is not paged in its tab.
 * `items` are those that it showed. They are absent if it has been scrolled to its end already.
 */
export async function auditShownPage(
  visit: LiveVisit,
  { evidence = {}, next }: Pick<PageValues, 'evidence' | 'next'>,
  items?: ScopeValues[],
): Promise<ListEvidence> {
  const { page, tab, visit: context } = visit.request;
  const isWanted = items && (tab?.isScrollTrial || needsScrollTrial(visit, evidence, items.length));
  const hasMore = isWanted ? await scrollForMore(visit, evidence, items) : undefined;
  // What scrolling brings before a Next may be the next page's items, which only that page can show.
  if (next) return evidence;
  if (hasMore) return { ...evidence, forward: { kind: 'scroll', ...(!page.next && { next: { by: 'scroll' } }) } };
  const checked = hasMore === false || !items ? withoutLoader(evidence) : evidence;
  // A later page does not know the earlier ones' items, which another tab may only repeat.
  if (checked.forward || context?.auditsList !== 'always') return checked;
  return { ...checked, forward: await tryOtherTab(visit) };
}

async function scrollForMore(visit: LiveVisit, evidence: ListEvidence, items: ScopeValues[]) {
  const hasMore = await tryScrolling(visit, evidence, items.length, async () => {
    const [scrolled = []] = valuesIn(await visit.tab.query('extract')).lists;
    const known = new Set(items.map((item) => JSON.stringify(item)));
    const added = scrolled.filter((item) => !known.has(JSON.stringify(item)));
    // In a list that has grown, the earlier items may have changed too, as their pictures have loaded.
    const hasGrown = known.has(JSON.stringify(scrolled[0])) && scrolled.length > items.length;
    visit.scrolledItems = hasGrown ? scrolled.slice(items.length) : added;
  });
  if (hasMore === false) visit.scrolledItems = [];
  return hasMore;
}
