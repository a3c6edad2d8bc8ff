import { isWebAddress, normaliseAddress } from '../../core/url/address';
import { isPromptRefresh, parseRefresh } from '../../core/url/refresh';
import { baseUrlOf, resolveUrl } from '../dom/link';

/** A browser downloads these, and stays on the page that refreshes to them. */
const DOWNLOAD = /\.(zip|7z|rar|t?gz|bz2|xz|exe|msi|dmg|pkg|deb|rpm|apk|jar|iso|docx?|xlsx?|pptx?|pdf|csv|epub)$/i;

/** Returns the address to which a Refresh header redirects, or else the page's meta tag. A reload is no redirect. */
export function refreshTargetOf(url: string, { header, document }: { header?: string; document?: Document }) {
  const fromHeader = parseRefresh(header ?? '');
  const tags = document?.querySelectorAll('meta[http-equiv=refresh i]') ?? [];
  const fromTags = Array.from(tags, (tag) => parseRefresh(tag.getAttribute('content') ?? '') ?? []).flat();
  // Of several, the one with the shortest delay takes the tab away first.
  const [refresh] = [fromHeader ?? [], fromTags].flat().sort((a, b) => a.delayS - b.delayS);
  if (!refresh || !isPromptRefresh(refresh) || !isWebAddress(url)) return;
  const page = refresh === fromHeader ? undefined : document;
  const target = resolveUrl(refresh.address, page ? baseUrlOf(page, url) : url, page);
  return target && isWebAddress(target) && normaliseAddress(target) !== normaliseAddress(url) ? target : undefined;
}

/** True if a refresh to this address starts a download, and is no redirect to another page. */
export const isDownloadAddress = (url: string) => DOWNLOAD.test(new URL(url).pathname);
