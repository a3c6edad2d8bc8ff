const TRACKING =
  /^(utm_\w+|gclid|gclsrc|gbraid|wbraid|dclid|fbclid|msclkid|yclid|twclid|ttclid|igshid|srsltid|mc_[ce]id|_ga|_gl|_hsenc|_hsmi|mkt_tok)(=|$)/i;

export function isWebAddress(address: string): boolean {
  return /^https?:\/\//i.test(address) && URL.canParse(address);
}

/** The one spelling of an address: no tracking parameters, and no fragment unless it is a route. */
export function normaliseAddress(address: string): string {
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

/** What makes two visits one: the normalised address, the page type and the inputs of its steps. An address holds no space. */
export function visitKey(type: string, address: string, inputs?: string[]): string {
  return `${normaliseAddress(address).replaceAll(' ', '%20')} ${type}${inputs?.length ? `\n${JSON.stringify(inputs)}` : ''}`;
}

/** The address with one parameter set. The others keep their spelling, which URLSearchParams would change. */
export function withParameter(address: string, name: string, value: string | number): string {
  const url = new URL(address);
  const pairs = url.search.slice(1).split('&').filter(Boolean);
  const at = pairs.findIndex((pair) => new URLSearchParams(pair).has(name));
  const key = pairs[at]?.split('=')[0] ?? encodeURIComponent(name);
  url.search = pairs.toSpliced(at < 0 ? pairs.length : at, 1, `${key}=${encodeUrlPart(value)}`).join('&');
  return url.href;
}

/** A value as one part of an address, whatever it holds. */
export const encodeUrlPart = (value: string | number) => encodeURIComponent(String(value).toWellFormed());
