import { count } from '../../core/base/text';
import { scrollsList } from '../../core/recipe/live';
import { nextControlOf } from '../../core/recipe/paging-ways';
import type { PageType } from '../../core/recipe/schema';
import type { ScrollFinding } from '../rpc/picker-protocol';
import type { NextFinding } from './next-trial';

export interface PagingFacts {
  page: PageType;
  rows: number;
  /** The number of items that the site states. */
  total?: number;
  isFirstPage: boolean;
  next?: NextFinding;
  scroll?: ScrollFinding['state'];
  /** True if scrolling has brought rows that Next does not. */
  scrollingAddsRows: boolean;
}

export interface PagingLine {
  text: string;
  isWarning?: boolean;
}

/** Says in one line what the trial of the page's ways forward has found. */
export function describePaging(facts: PagingFacts): PagingLine | undefined {
  const { page, rows, total, next, scroll, scrollingAddsRows, isFirstPage } = facts;
  const hasNext = !!nextControlOf(page);
  if (page.onlyThisPage && !page.next) return { text: 'Only this page is read.' };
  if (scroll === 'trying' || next?.state === 'trying') return { text: 'Looking for more rows…' };
  if (scrollingAddsRows && !scrollsList(page))
    return { text: 'Scrolling brings more rows, but it is switched off.', isWarning: !page.onlyThisPage };
  const ofNext = hasNext && next ? describeNext(next, facts) : undefined;
  if (scrollingAddsRows) return { ...ofNext, text: `Scrolling brings more rows. ${ofNext?.text ?? ''}`.trim() };
  if (hasNext || scroll !== 'none') return ofNext;

  const stated = total?.toLocaleString('en');
  if (total === rows) return { text: `This is the whole list: ${count(rows, 'row')}; the site says ${stated}.` };
  if (total && total > rows && isFirstPage)
    return {
      text: `The site says ${stated}, but no Next was found and scrolling brought no new rows.`,
      isWarning: true,
    };
  return { text: `No Next was found, and scrolling brought no new rows.` };
}

function describeNext(next: NextFinding, { page, isFirstPage }: PagingFacts): PagingLine {
  if (next.state === 'works')
    return { text: `Next works: ${isFirstPage ? 'page 2' : 'the next page'} has ${count(next.newRows, 'new row')}.` };
  if (next.state === 'failed') return { text: `The next page could not be read. ${next.error}.`, isWarning: true };
  if (next.state === 'same-rows' && page.next?.by === 'click')
    return { text: 'Next’s address gives the same rows, so a run clicks it.' };
  if (next.state === 'same-rows' || next.state === 'no-rows')
    return { text: 'Next brought no new rows.', isWarning: true };
  if (next.state === 'clicking') return { text: 'Trying Next in the background…' };
  if (next.state === 'absent') return { text: 'This page has no Next.' };
  if (next.state === 'needs-tab') return { text: 'Next is untried until you allow this site. A run checks it.' };
  if (next.state === 'needs-session')
    return { text: 'Next is untried, as the site may keep your place. A run checks it.' };
  return { text: 'Next is untried. A run checks it.' };
}
