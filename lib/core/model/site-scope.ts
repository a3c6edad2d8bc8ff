import { isWebAddress } from '../url/address';
import { ANY_SITE, hasSubdomains, isLocalAddress, siteOf } from '../url/sites';
import type { Problem } from './reader';

/** Where a run may go. */
export interface SiteScope {
  /** True for an address on a site that the recipe names. Only those get the person's cookies. */
  isOwn(url: string): boolean;
  refusal(url: string): Problem | undefined;
  /**
   * The same rule as a `connect-src` list. It is absent for "any public site" and IPv6 addresses, which CSP cannot
   * express.
   */
  connectSrc?: string;
}

export function siteScopeOf(sites: string[]): SiteScope {
  const own = new Set(sites);
  const isOwn = (url: string) => own.has(siteOf(url));
  const hosts = sites.flatMap((site) => (hasSubdomains(site) ? [site, `*.${site}`] : site));
  const sayable = !own.has(ANY_SITE) && !sites.some((site) => site.startsWith('['));
  return {
    isOwn,
    connectSrc: sayable ? hosts.flatMap((host) => [`http://${host}:*`, `https://${host}:*`]).join(' ') : undefined,
    refusal(url) {
      if (!isWebAddress(url)) return { reason: 'forbidden', message: 'Only http and https addresses are read' };
      if (isOwn(url)) return;
      if (isLocalAddress(url)) return { reason: 'forbidden', message: 'Links may not lead into a private network' };
      const site = siteOf(url);
      if (!own.has(ANY_SITE))
        return { reason: 'other-site', site, message: `${site} is not one of the recipe’s sites` };
    },
  };
}
