import type { Recipe } from '../recipe/schema';
import { actionAt } from '../url/actions';
import { isWebAddress } from '../url/normalise';
import { addressFilter } from '../url/patterns';
import type { FoundLink } from './values';

/** Why a back link is not followed. */
export type Shunned = 'no-page' | 'nofollow' | 'action' | 'pattern';

/** A back link wanders, often with the person's login, so it keeps away from links that do something. */
export function shunning({ crawl }: Recipe): (link: FoundLink) => Shunned | undefined {
  const passes = addressFilter(crawl);
  return ({ url, nofollow, action }) => {
    if (!isWebAddress(url)) return 'no-page';
    if (action ?? actionAt(url, true)) return 'action';
    return !passes(url) ? 'pattern' : nofollow && 'nofollow';
  };
}
