import { actionRefused, type Problem } from '../../core/model/reader';
import type { FoundLink } from '../../core/model/values';
import { actionAt } from '../../core/url/actions';
import { isWebAddress } from '../../core/url/normalise';
import { siteOf } from '../../core/url/sites';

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
