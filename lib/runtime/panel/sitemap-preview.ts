import { messageOf } from '../../core/base/errors';
import { count } from '../../core/base/text';
import type { SitemapListing } from '../../core/model/values';
import { usesLoginAt } from '../../core/recipe/recipe-sites';
import type { Recipe } from '../../core/recipe/schema';
import { addressFilter } from '../../core/url/address-filter';
import { siteOf } from '../../core/url/sites';
import { sitemapStarts } from '../../engine/crawl/sitemap-starts';
import { isRobotsFile, parseRobotsAsSitemap, parseSitemap } from '../../page/formats/sitemap';
import { fetchText } from './fetched-copy';

const MAX_FILES_READ = 6;

export interface SitemapPreview {
  summary: string;
  /** The first page, if there is one. */
  example?: string;
}

/** Reads the first files of sitemaps, each once, to say what a run would find. */
export function createSitemapPreviewer(): (recipe: Recipe) => Promise<SitemapPreview> {
  const files = new Map<string, Promise<SitemapListing | string>>();
  return async (recipe) => {
    const [isWanted, site] = [addressFilter(recipe.crawl), siteOf(recipe.start.sitemap as string)];
    let [opened, listed, isWhole, fault] = [0, 0, true, ''];
    const starts = await sitemapStarts(recipe, Infinity, async (url) => {
      isWhole &&= ++opened <= MAX_FILES_READ && siteOf(url) === site;
      if (!isWhole) return;
      if (!files.has(url)) files.set(url, listingAt(url, usesLoginAt(recipe, url)).catch(messageOf));
      const listing = await (files.get(url) as Promise<SitemapListing | string>);
      if (typeof listing === 'string') fault ||= ` ${listing}: ${url}`;
      else listed += listing.pages.length;
      return typeof listing === 'string' ? undefined : { ...listing, pages: listing.pages.filter(isWanted) };
    });
    const pages = starts.filter(({ isSitemap }) => !isSitemap);
    const found =
      pages.length < listed
        ? `${pages.length.toLocaleString('en')} of ${count(listed, 'page')}`
        : count(listed, 'page');
    return { summary: `${found}${isWhole ? '' : ' in its first files'}.${fault}`, example: pages[0]?.url };
  };
}

async function listingAt(url: string, login: boolean): Promise<SitemapListing> {
  const { text, problem, finalUrl } = await fetchText(url, { login, expects: isRobotsFile(url) ? 'text' : 'sitemap' });
  if (isRobotsFile(url)) return parseRobotsAsSitemap(text ?? '', finalUrl);
  if (problem) throw new Error(problem.message);
  return parseSitemap(text ?? '', finalUrl);
}
