import { actionAt } from '../address/actions';
import { isWebAddress } from '../address/normalise';
import { siteOf } from '../address/sites';
import type { FoundLink } from '../extract/values';
import { actionRefused, type Problem } from '../read/reader';

/** Otherwise a shared recipe could send what it reads behind a login to any site that it names. */
export const ELSEWHERE: Problem = {
  reason: 'forbidden',
  message: 'An address that is made from a value must stay on its page’s site',
};

/** For an address that a link's `address` has built of a value on the page at `from`. */
export const refusalOfBuilt = (url: string, from: string): Problem | undefined =>
  isWebAddress(url) && siteOf(url) !== siteOf(from) ? ELSEWHERE : undefined;

/** `allowed` are the actions that the person has said yes to. */
export function refusalOfAction({ url, action = actionAt(url) }: FoundLink, allowed: string[]): Problem | undefined {
  return action && !allowed.includes(action) ? actionRefused(action) : undefined;
}
