const TRACKING =
  /^(utm_\w+|gclid|gclsrc|gbraid|wbraid|dclid|fbclid|msclkid|yclid|twclid|ttclid|igshid|srsltid|mc_[ce]id|_ga|_gl|_hsenc|_hsmi|mkt_tok)(=|$)/i;

export function isWebAddress(address: string): boolean {
  return /^https?:\/\//i.test(address) && URL.canParse(address);
}

/** The one spelling of an address: no tracking parameters, and no fragment unless it is a route. */
export function normalise(address: string): string {
  const url = new URL(address);
  if (!/^#[/!]/.test(url.hash)) url.hash = '';
  // Not URLSearchParams: it would re-encode the parameters that stay, and servers can tell.
  url.search = url.search
    .slice(1)
    .split('&')
    .filter((pair) => !TRACKING.test(pair))
    .join('&');
  return url.href;
}

/** An address without its scheme and host. */
export const pathOf = (address: string) => address.replace(/^[^/]*\/\/[^/]*/, '');
