import { browser } from 'wxt/browser';
import type { Recipe } from '../../core/recipe/schema';
import { parsePage } from '../../page/parse/parse-page';
import { type SiteAccess, siteAccessOf } from '../../page/parse/site-access';
import { draftReader } from './draft-reader';

/** Chrome allows a permission prompt for only 5 s after a click. If the site is slower, the run finds out for itself. */
const MAX_WAIT_MS = 3000;

/** Finds out whether a whole-site recipe, which sends no cookies, can read the site that a tab shows. */
export function checkSiteAccess(tab: { id: number; url: string }, recipe: Recipe): Promise<SiteAccess> {
  const compared = Promise.all([
    browser.scripting.executeScript({ target: { tabId: tab.id }, func: () => document.documentElement.outerHTML }),
    draftReader(recipe, undefined)({ kind: 'text', url: tab.url }),
  ]).then(([[frame], copy]) => siteAccessOf(parsePage(frame?.result ?? ''), tab.url, copy));
  const late = new Promise<SiteAccess>((resolve) => setTimeout(resolve, MAX_WAIT_MS, 'fetch'));
  // The practice shop is a frame of Gleaner's own, into which nothing can be injected.
  return Promise.race([compared.catch((): SiteAccess => 'fetch'), late]);
}
