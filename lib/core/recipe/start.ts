import { countAddresses, expandAddresses } from './ranges';
import type { Recipe } from './schema';

export const MAX_START_ADDRESSES = 1_000_000;

/**
 * Returns the addresses that the recipe itself gives: those of its start pages, with their ranges, or of its sitemaps.
 */
export const namedAddresses = ({ start }: Recipe): string[] => start.urls ?? sitemapsOf(start);

export const sitemapsOf = ({ sitemap = [] }: Recipe['start']): string[] => [sitemap].flat();

/** A shared recipe may leave its address to whoever runs it. */
export const lacksStart = ({ start }: Recipe) => start.ask !== undefined;

/** Returns the start address if the recipe has exactly one. */
export function singleStartAddress({ start: { urls = [] } }: Recipe): string | undefined {
  return urls.length === 1 && countAddresses(urls) === 1 ? urls[0] : undefined;
}

/** Returns a page to begin picking on. For a sitemap, that is its site's home page. */
export function firstStartPageOf({ start }: Recipe): string | undefined {
  const [sitemap] = sitemapsOf(start);
  return sitemap ? new URL('/', sitemap).href : expandAddresses(start.urls ?? []).next().value;
}

/**
 * Returns the sitemap file to read first. For a site's home address that is its robots.txt, which names its sitemaps.
 */
export function firstSitemapFile(address: string): string {
  const { pathname, search } = new URL(address);
  return pathname === '/' && !search ? new URL('/robots.txt', address).href : address;
}
