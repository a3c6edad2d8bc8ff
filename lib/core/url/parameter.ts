/** The address with one parameter set. The others keep their spelling, which URLSearchParams would change. */
export function withParameter(address: string, name: string, value: string | number): string {
  const url = new URL(address);
  const pairs = url.search.slice(1).split('&').filter(Boolean);
  const at = pairs.findIndex((pair) => new URLSearchParams(pair).has(name));
  const key = pairs[at]?.split('=')[0] ?? encodeURIComponent(name);
  url.search = pairs.toSpliced(at < 0 ? pairs.length : at, 1, `${key}=${encoded(value)}`).join('&');
  return url.href;
}

/** A value as one part of an address, whatever it holds. */
export const encoded = (value: string | number) => encodeURIComponent(String(value).toWellFormed());
