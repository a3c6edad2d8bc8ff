/** A base URL for callers that only need the shape of an address. */
export const PLACEHOLDER_BASE_URL = 'http://page.invalid/list/';

/** Returns the URL that relative addresses resolve against. A parsed page's own `baseURI` is the extension's. */
export function baseUrlOf(document: Document, url: string): string {
  return resolveUrl(document.querySelector('base[href]')?.getAttribute('href'), url) ?? url;
}

export function resolveUrl(address: string | null | undefined, base: string): string | null {
  const text = address?.trim();
  if (!text || !URL.canParse(text, base)) return null;
  const { href, protocol } = new URL(text, base);
  return protocol === 'javascript:' ? null : href;
}

/** True if a robots meta tag asks crawlers to follow none of the page's links. */
export function hasNofollowMeta(document: Document): boolean {
  const tags = document.querySelectorAll('meta:is([name=robots i], [name=gleaner i])');
  return [...tags].some((tag) => saysNofollow(tag.getAttribute('content') ?? ''));
}

const saysNofollow = (rules: string) => /(^|[\s,;])(nofollow|none)([\s,;]|$)/i.test(rules.replace(/:\s*none/gi, ''));

/** Returns the link that a node is, lies in or contains. */
export function anchorOf(node: Node): Element | null {
  if (!(node instanceof Element)) return null;
  if (node.hasAttribute('href')) return node;
  // An `<a>` without an address is a disabled link, and must not borrow the address of another.
  return node.closest('a') ?? node.querySelector('a[href]');
}

export function linkUrlOf(node: Node, base: string): string | null {
  // In XML an address is an element's text, or its `href`.
  if (!(node instanceof Element) || (node.ownerDocument.contentType === 'text/xml' && !anchorOf(node)))
    return resolveUrl(node.textContent, base);
  if (node.matches('meta[http-equiv=refresh i]'))
    return resolveUrl(/[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(node.getAttribute('content') ?? '')?.[1], base);
  const href = anchorOf(node)?.getAttribute('href');
  // A bare "#" marks a link that is handled by a script.
  return href?.trim() === '#' ? null : resolveUrl(href, base);
}
