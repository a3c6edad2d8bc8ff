import { actionRefused, type Problem } from '../../core/model/reader';
import type { FoundLink } from '../../core/model/values';
import { actionOfAddress } from '../../core/url/actions';
import { isWebAddress } from '../../core/url/address';
import { siteOf } from '../../core/url/sites';

/** Without this rule, a shared recipe could send what it reads behind a login to any site that it names. */
export const BUILT_ADDRESS_OFF_SITE: Problem = {
  reason: 'forbidden',
  message: 'An address that is made from a value must stay on its page’s site',
};

/** Checks an address that a link's `address` has built from a value on the page at `from`. */
export const refusalOfBuiltAddress = (url: string, from: string): Problem | undefined =>
  isWebAddress(url) && siteOf(url) !== siteOf(from) ? BUILT_ADDRESS_OFF_SITE : undefined;

/** `allowed` are the actions that the person has said yes to. */
export function refusalOfAction(
  { url, action = actionOfAddress(url) }: FoundLink,
  allowed: string[],
): Problem | undefined {
  return action && !allowed.includes(action) ? actionRefused(action) : undefined;
}
