import type { Problem } from '../../core/model/reader';
import { isWebAddress } from '../../core/url/address';
import { addressPattern, hasOtherPath, identifiersOf, isSpecificAddress, leadsHome } from './address-patterns';
import { wordsOf } from './page-profile';
import type { ProfiledPage } from './siblings';

export const SINGLE_HIT: Problem = {
  reason: 'strayed',
  message: 'The site went straight to one item’s own page, in place of a list',
};
const LIST_GONE: Problem = { reason: 'strayed', message: 'Redirected to the home page, so the list seems to be gone' };

export const isListPage = ({ route }: Pick<ProfiledPage, 'route'>) => route.scope.lists.length > 0;

export const hasItems = ({ route: { scope }, profile }: ProfiledPage) =>
  profile.filled.slice(scope.fields.length, scope.fields.length + scope.lists.length).includes('1');

const hasMoved = ({ url, profile }: ProfiledPage) => isWebAddress(profile.url) && hasOtherPath(url, profile.url);

/**
 * Returns the problem of a list's address that led to a page which is no such list. A home page and an item's own page
 * often have cards that match the list's selector.
 */
export function misdirectionOf(page: ProfiledPage, peers: ProfiledPage[]): Problem | undefined {
  // A record with a list of its own, such as its reviews, may well have moved.
  const isRecord = page.route.id > 0 && page.route.scope.fields.length > 0;
  if (!isListPage(page) || isRecord || !hasMoved(page)) return;
  const { url, pageNo, profile } = page;
  const lists = peers.filter((peer) => hasItems(peer) && !(hasMoved(peer) && isItemPage(peer)));
  const isElsewhere = lists.length > 0 && lists.every((peer) => peer.profile.container !== profile.container);
  if (leadsHome(url, profile.url)) {
    // Many sites send a page number past the end to the first page, which may be their home page.
    if (pageNo > 1) return hasItems(page) && isElsewhere ? LIST_GONE : undefined;
    return !hasItems(page) || isElsewhere || isSpecificAddress(url) ? LIST_GONE : undefined;
  }
  const pattern = addressPattern(profile.url);
  if (
    pageNo > 1 ||
    lists.some((peer) => isWebAddress(peer.profile.url) && addressPattern(peer.profile.url) === pattern)
  )
    return;
  if (isItemPage(page) || lists.some((peer) => peer.profile.itemPattern === pattern)) return SINGLE_HIT;
  const isSearch = searchTermsOf(page).length > 0 && pattern !== addressPattern(url);
  return isSearch && hasItems(page) && isElsewhere && lists.length > 1 && !namesSearch(page) ? SINGLE_HIT : undefined;
}

const searchTermsOf = ({ url, inputs }: ProfiledPage) =>
  (inputs ?? [...new URL(url).searchParams.values()]).map((term) => wordsOf(term).join(' ')).filter(Boolean);

/** True if the final address has the search's words, as /search/lamp has, or the category /shop/lamps. */
function namesSearch(page: ProfiledPage): boolean {
  const parts = identifiersOf(page.profile.url).map((part) => wordsOf(part).join(' '));
  return searchTermsOf(page).some((term) => parts.includes(term) || parts.includes(`${term}s`));
}

/** True if a search has ended at a page that shows by itself that it is an item's. */
function isItemPage(page: ProfiledPage): boolean {
  const { url, heading, itemPattern } = page.profile;
  const [pattern, terms] = [addressPattern(url), searchTermsOf(page)];
  if (pattern === addressPattern(page.url) || !terms.length || namesSearch(page)) return false;
  if (hasItems(page)) return pattern === itemPattern;
  const words = ` ${wordsOf(heading).join(' ')} `;
  return pattern.includes('*') && terms.some((term) => words.includes(` ${term}`));
}
