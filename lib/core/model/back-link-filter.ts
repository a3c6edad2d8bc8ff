import type { Recipe } from '../recipe/schema';
import { actionOfAddress } from '../url/actions';
import { isWebAddress } from '../url/address';
import { addressFilter } from '../url/address-filter';
import type { FoundLink } from './values';

/** Why a back link is not followed. */
export type SkipReason = 'no-page' | 'nofollow' | 'action' | 'pattern';

/** Back links are followed blindly, often with the person's login, so links that may do something are skipped. */
export function backLinkFilter({ crawl }: Recipe): (link: FoundLink) => SkipReason | undefined {
  const passes = addressFilter(crawl);
  return ({ url, nofollow, action }) => {
    if (!isWebAddress(url)) return 'no-page';
    if (action ?? actionOfAddress(url, true)) return 'action';
    return !passes(url) ? 'pattern' : nofollow && 'nofollow';
  };
}
