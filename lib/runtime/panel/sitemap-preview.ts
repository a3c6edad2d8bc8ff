import { messageOf } from '../../core/base/errors';
import { count } from '../../core/base/text';
import type { SitemapListing } from '../../core/model/values';
import type { Recipe } from '../../core/recipe/schema';
import { addressFilter } from '../../core/url/address-filter';
import { siteOf } from '../../core/url/sites';
import { sitemapStarts } from '../../engine/crawl/sitemap-starts';
import { isRobotsFile, parseRobotsAsSitemap } from '../../page/formats/sitemap';
import type { DraftReader } from './draft-reader';

const MAX_FILES_READ = 6;

interface SitemapPreview {
  summary: string;
  /** The first page that a run would read. */
  example?: string;
}

/** Returns a function that reads the first files of a recipe's sitemap, each once, and says what a run would find. */
export function createSitemapPreviewer(): (recipe: Recipe, read: DraftReader) => Promise<SitemapPreview> {
  /** Each file's listing, or why it could not be read. */
  const files = new Map<string, Promise<SitemapListing | string>>();
  return async (recipe, read) => {
    const [isWanted, site] = [addressFilter(recipe.crawl), siteOf(recipe.start.sitemap as string)];
    let [filesRead, pagesListed, isComplete, error] = [0, 0, true, ''];
    const starts = await sitemapStarts(recipe, Infinity, async (url) => {
      isComplete &&= ++filesRead <= MAX_FILES_READ && siteOf(url) === site;
      if (!isComplete) return;
      if (!files.has(url)) files.set(url, readListing(read, url).catch(messageOf));
      const listing = await (files.get(url) as Promise<SitemapListing | string>);
      if (typeof listing === 'string') error ||= ` ${listing}: ${url}`;
      else pagesListed += listing.pages.length;
      return typeof listing === 'string' ? undefined : { ...listing, pages: listing.pages.filter(isWanted) };
    });
    const pages = starts.filter(({ isSitemap }) => !isSitemap);
    const listed = count(pagesListed, 'page');
    const found = pages.length < pagesListed ? `${pages.length.toLocaleString('en')} of ${listed}` : listed;
    return { summary: `${found}${isComplete ? '' : ' in its first files'}.${error}`, example: pages[0]?.url };
  };
}

async function readListing(read: DraftReader, url: string): Promise<SitemapListing> {
  const { content, problem } = await read({ kind: 'sitemap', url });
  if (content?.kind === 'sitemap') return content.listing;
  // A site whose robots.txt does not answer may still have a sitemap at the usual address.
  if (isRobotsFile(url)) return parseRobotsAsSitemap('', url);
  throw new Error(problem?.message);
}
