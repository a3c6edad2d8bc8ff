import type { ReadEnd } from '../../core/model/reader';
import { withDomCache } from '../dom/dom-cache';
import { isNestedTooDeep } from '../dom/nesting';
import { textOf } from '../dom/text';
import { looksSignedIn } from '../values/account-action';
import { detectBlocker } from './blockers';
import { parsePage } from './parse-page';

/** A copy with less than this share of a page's links, or of its text, is a shell that a script fills. */
const MAX_SHELL_SHARE = 0.3;
const ACCOUNT_MENU = ['account', 'profile', 'user menu', 'avatar']
  .map((word) => `:is(header, nav, [role=banner]) :is(button, img):is([aria-label*="${word}" i], [class*="${word}" i])`)
  .join();

/** What a crawl of the whole site needs. `window` is for a site that scripts draw, where nobody seems to be signed in. */
export type SiteAccess = 'fetch' | 'window' | 'login';

/** Compares the page that the person sees with the answer to a request for it without cookies. */
export function siteAccessOf(shown: Document, url: string, { text, status, finalUrl, problem }: ReadEnd): SiteAccess {
  if (problem?.reason === 'login' || status === 401 || status === 403) return 'login';
  if (text === undefined || isNestedTooDeep(text)) return 'fetch';
  const copy = parsePage(text);
  return withDomCache(() => {
    const isBlocked = (page: Document, at: string) => !!detectBlocker(page, undefined, url, at);
    if (isBlocked(copy, finalUrl) && !isBlocked(shown, url)) return 'login';
    const sizes = [(page: Document) => page.links.length, (page: Document) => textOf(page.body).length];
    if (!sizes.some((sizeOf) => sizeOf(copy) < MAX_SHELL_SHARE * sizeOf(shown))) return 'fetch';
    return !copy.scripts.length || looksSignedIn(shown) || shown.querySelector(ACCOUNT_MENU) ? 'login' : 'window';
  });
}
