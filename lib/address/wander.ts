import type { FoundLink } from '../extract/values';
import type { Recipe } from '../recipe/schema';
import { isWebAddress } from './normalise';
import { addressFilter } from './patterns';

const ACTION =
  /(^|[/?&=_])((log|sign)[-_]?(out|off)|delete|destroy|unsubscribe|abmelden|deconnexion)(\.\w+)?($|[/?&=#_])|[/?&=](delete|remove)[-_]?(account|item|post|user|comment)\b/i;

/** Why a back link is not followed. */
export type Shunned = 'no-page' | 'nofollow' | 'action' | 'pattern';

/** A back link wanders, often with the person's login, so it keeps away from links that do something. */
export function shunning({ crawl }: Recipe): (link: FoundLink) => Shunned | undefined {
  const passes = addressFilter(crawl);
  return ({ url, nofollow }) => {
    if (!isWebAddress(url)) return 'no-page';
    const { pathname, search } = new URL(url);
    if (ACTION.test(pathname + search)) return 'action';
    return !passes(url) ? 'pattern' : nofollow && 'nofollow';
  };
}
