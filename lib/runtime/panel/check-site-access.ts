import type { Recipe } from '../../core/recipe/schema';
import { type SiteAccess, siteAccessOf } from '../../page/parse/site-access';
import { draftReader } from './draft-reader';
import { readTabPage } from './read-tab-page';

/** Chrome allows a permission prompt for only 5 s after a click. If the site is slower, the run finds out for itself. */
const MAX_WAIT_MS = 3000;

/** Finds out whether a whole-site recipe, which sends no cookies, can read the site that a tab shows. */
export function checkSiteAccess(tab: { id: number; url: string }, recipe: Recipe): Promise<SiteAccess> {
  const compared = Promise.all([
    readTabPage(tab.id),
    draftReader(recipe, undefined)({ kind: 'text', url: tab.url }),
  ]).then(([shown, copy]) => (shown ? siteAccessOf(shown.document, tab.url, copy) : 'fetch'));
  const late = new Promise<SiteAccess>((resolve) => setTimeout(resolve, MAX_WAIT_MS, 'fetch'));

  return Promise.race([compared.catch((): SiteAccess => 'fetch'), late]);
}
