import { parse } from 'tldts';

export const ANY_SITE = '*';

const LOCAL_NAME = /(^|\.)(localhost|local|localdomain|internal|intranet|lan|home|corp|home\.arpa)$/;
const PRIVATE_V4 =
  /^(0|10|127|169\.254|172\.(1[6-9]|2\d|3[01])|192\.168|192\.0\.0|198\.1[89]|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])|2(2[4-9]|[3-5]\d))\./;
const PUBLIC_V6 = /^\[[23][\da-f]{3}:/;

const hostOf = (address: string) => new URL(address).hostname.replace(/\.$/, '');

export const isIp = (host: string) => host.startsWith('[') || /^[\d.]+$/.test(host);

/** Returns the registrable domain of an address, or its host if it has none, as with an IP address. */
export function siteOf(address: string): string {
  const host = hostOf(address);
  return parse(host, { allowPrivateDomains: true, validateHostname: false }).domain ?? host;
}

/** True if a site owns its subdomains. Those of a public suffix such as github.io belong to others. */
export function hasSubdomains(site: string): boolean {
  return parse(site, { allowPrivateDomains: true, validateHostname: false }).domain !== null;
}

/** Returns the site meant by an entry of `crawl.sites`, which may be a domain, a host or a whole address. */
export function siteNamed(entry: string): string | null {
  if (entry === ANY_SITE) return entry;
  const address = (entry.includes('://') ? entry : `http://${entry}`).replace('://*.', '://');
  return URL.canParse(address) && isPlainHost(hostOf(address)) ? siteOf(address) : null;
}

/** Hosts go into permission patterns and a content security policy, where other characters have meanings. */
export function isPlainHost(host: string): boolean {
  return /^([\w-]+(\.[\w-]+)*\.?|\[[\da-f:]+\])$/.test(host);
}

/** True if the address belongs to the user's own machine or network. */
export function isLocalAddress(address: string): boolean {
  const host = hostOf(address);
  if (host.startsWith('[')) return !PUBLIC_V6.test(host);
  return isIp(host) ? PRIVATE_V4.test(host) : !host.includes('.') || LOCAL_NAME.test(host);
}

/** Returns the match pattern by which Chrome grants access to a site. */
export function hostPermissionFor(site: string): string {
  if (site === ANY_SITE) return '*://*/*';
  return hasSubdomains(site) ? `*://*.${site}/*` : `*://${site}/*`;
}
