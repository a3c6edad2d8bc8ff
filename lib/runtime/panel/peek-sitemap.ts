import { count, messageOf } from '../../core/base/words';
import type { Listing } from '../../core/model/values';
import type { Recipe } from '../../core/recipe/schema';
import { usesLoginAt } from '../../core/recipe/sites-of';
import { addressFilter } from '../../core/url/patterns';
import { siteOf } from '../../core/url/sites';
import { sitemapStarts } from '../../engine/crawl/sitemap-starts';
import { isRobotsFile, listingIn, listingInRobots } from '../../page/formats/sitemap';
import { fetchText } from './fetched-copy';

const FILES_READ = 6;

export interface Peek {
  says: string;
  /** The first page, if there is one. */
  example?: string;
}

/** Reads the first files of sitemaps, each once, to say what a run would find. */
export function sitemapPeeker(): (recipe: Recipe) => Promise<Peek> {
  const files = new Map<string, Promise<Listing | string>>();
  return async (recipe) => {
    const [isWanted, site] = [addressFilter(recipe.crawl), siteOf(recipe.start.sitemap as string)];
    let [opened, listed, isWhole, fault] = [0, 0, true, ''];
    const starts = await sitemapStarts(recipe, Infinity, async (url) => {
      isWhole &&= ++opened <= FILES_READ && siteOf(url) === site;
      if (!isWhole) return;
      if (!files.has(url)) files.set(url, listingAt(url, usesLoginAt(recipe, url)).catch(messageOf));
      const listing = await (files.get(url) as Promise<Listing | string>);
      if (typeof listing === 'string') fault ||= ` ${listing}: ${url}`;
      else listed += listing.pages.length;
      return typeof listing === 'string' ? undefined : { ...listing, pages: listing.pages.filter(isWanted) };
    });
    const pages = starts.filter(({ isSitemap }) => !isSitemap);
    const found =
      pages.length < listed
        ? `${pages.length.toLocaleString('en')} of ${count(listed, 'page')}`
        : count(listed, 'page');
    return { says: `${found}${isWhole ? '' : ' in its first files'}.${fault}`, example: pages[0]?.url };
  };
}

async function listingAt(url: string, login: boolean): Promise<Listing> {
  const { text, problem, finalUrl } = await fetchText(url, { login, expects: isRobotsFile(url) ? 'text' : 'sitemap' });
  if (isRobotsFile(url)) return listingInRobots(text ?? '', finalUrl);
  if (problem) throw new Error(problem.message);
  return listingIn(text ?? '', finalUrl);
}
