import type { SitemapListing } from '../../core/model/values';
import type { Recipe } from '../../core/recipe/schema';
import { firstSitemapFile, sitemapsOf } from '../../core/recipe/start';
import { normaliseAddress } from '../../core/url/address';
import type { StartAddress } from '../rows/derive';

/**
 * The start addresses that a sitemap gives, each once and in its order. Its files are opened only until there are
 * more than `max`. A file that gave nothing stands in the place of its addresses.
 */
export async function sitemapStarts(
  { start }: Recipe,
  max: number,
  open: (url: string, depth: number) => Promise<SitemapListing | undefined>,
): Promise<StartAddress[]> {
  const starts: StartAddress[] = [];
  const [files, pages] = [new Set<string>(), new Set<string>()];
  async function enter(url: string, depth: number) {
    if (pages.size > max || files.has(normaliseAddress(url))) return;
    files.add(normaliseAddress(url));
    const listing = await open(url, depth);
    if (!listing) starts.push({ url, isSitemap: true });
    for (const page of listing?.pages ?? [])
      if (pages.size < pages.add(normaliseAddress(page)).size) starts.push({ url: page });
    for (const file of listing?.sitemaps ?? []) await enter(file, depth + 1);
  }
  for (const address of sitemapsOf(start)) await enter(firstSitemapFile(address), 0);
  return starts;
}
