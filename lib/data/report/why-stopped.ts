import { isOneOf } from '../../core/base/collections';
import { count } from '../../core/base/text';
import { listGapsOf } from '../../core/model/gaps';
import type { PagingEnding } from '../../core/model/paging';
import type { Run } from '../../core/model/records';
import type { Recipe } from '../../core/recipe/schema';
import { MAX_START_ADDRESSES } from '../../core/recipe/start';
import { limitsOf } from '../../engine/crawl/limits';
import { TRIAL_ITEMS, TRIAL_PAGES } from '../../engine/crawl/trial';

/**
 * The text for each ending, the most serious first. `page` is "page 60", or "a page" if several lists ended that way.
 */
const ENDINGS: Record<Exclude<PagingEnding, 'skipped' | 'unread'>, (page: string) => string> = {
  failed: (page) => `${page} failed, so later pages were not found`,
  'broke-off': () => 'the list broke off, so later rows were not read',
  limit: (page) => `the list’s limit was reached on ${page}`,
  'only-page': () => 'the list has more pages, which the recipe says are not wanted',
  'late-start': () => 'the run began on a later page of its list, so the pages before it were left out',
  refused: (page) => `${page} was refused, so later pages were not found`,
  blank: (page) => `${page} has no items and no Next`,
  noted: (page) => `${page} answered with an error`,
  exhausted: (page) => `no more items on ${page}`,
  'no-next': (page) => `no Next on ${page}`,
  'no-more': (page) => `no new rows came after ${page}`,
  'end-of-data': () => 'the site’s data has no more rows',
  repeats: (page) => `${page} only repeats earlier rows`,
  known: (page) => `Next on ${page} leads to a page already read`,
  empty: (page) => `only empty pages came, up to ${page}`,
};

/** Returns one sentence, or undefined if the run is still running or a gap says why its list stopped. */
export function whyStopped(run: Run, recipe: Recipe): string | undefined {
  const { state, pause, trial, byHand, progress, table } = run;
  const unread = `at least ${count(progress.left, 'page')} not read`;
  if (state === 'running') return;
  if (state === 'paused') return pause?.message ?? `Paused by you, with ${unread}.`;
  if (state === 'stopped') return pause?.isFinal ? pause.message : `Stopped by you, with ${unread}.`;
  if (trial) return `Ended: a trial reads at most ${TRIAL_PAGES} pages of a list and ${TRIAL_ITEMS} items.`;
  if (byHand) return `${count(byHand.length, 'page')} added by hand.`;
  if (progress.found) return `Stopped at the first page that has it: ${progress.found}`;

  if (!progress.skipped && listGapsOf(run).gaps.some(({ kind }) => kind === 'way-forward')) return;

  const { endings } = table.paging;
  // A list that begins late has an ending too.
  const lists = Object.values({ ...endings, 'late-start': { chains: 0 } }).reduce((sum, { chains }) => sum + chains, 0);
  const reasons = (Object.keys(ENDINGS) as (keyof typeof ENDINGS)[]).flatMap((ending) => {
    const { chains = 0, pageNo = 0 } = endings[ending] ?? {};
    if (!chains) return [];
    // Pages are counted from the first one that was read.
    const page =
      chains > 1 || endings['late-start']
        ? isOneOf(ending, 'no-next', 'no-more', 'exhausted')
          ? 'the last page'
          : 'a page'
        : `page ${pageNo.toLocaleString('en')}`;
    return ENDINGS[ending](page) + (lists > 1 ? ` (${count(chains, 'list')})` : '');
  });
  if (progress.skipped) {
    const { maxPages, maxDepth } = limitsOf(recipe, false);
    const byDepth = maxDepth < Infinity && progress.read + progress.failed + progress.refused < maxPages;
    const max = Math.min(maxPages, progress.started === MAX_START_ADDRESSES ? MAX_START_ADDRESSES : Infinity);
    const limit =
      byDepth && max === maxPages
        ? `depth limit of ${maxDepth.toLocaleString('en')}`
        : `page limit of ${max.toLocaleString('en')}`;
    reasons.unshift(`${limit}, with at least ${count(progress.skipped, 'page')} not read`);
  }
  return `Ended: ${reasons.join('; ') || 'no more pages to read'}.`;
}
