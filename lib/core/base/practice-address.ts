// Recipes know only web addresses, so the bundled practice shop has one. The name is reserved, and never looked up.
export const PRACTICE_SITE = 'practice.example';
const ORIGIN = `https://${PRACTICE_SITE}`;

export const isPracticeAddress = (url: string) => url.startsWith(`${ORIGIN}/`);

/** Returns the web address that a tab's URL stands for. A practice page has its path after the `#`. */
export function addressOfLocation(href: string): string {
  return /^chrome-extension:\/\/\w+\/(welcome|practice)\.html/.test(href)
    ? new URL(new URL(href).hash.replace(/^#\/*/, '/') || '/', ORIGIN).href
    : href;
}

/**
 * Returns the URL at which a tab shows an address. It uses `location`, so it works only in the extension's own pages.
 */
export const tabUrlFor = (url: string) =>
  isPracticeAddress(url) ? `${location.origin}/welcome.html#${url.slice(ORIGIN.length)}` : url;
