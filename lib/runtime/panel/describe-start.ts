import { count, formatList, shorten } from '../../core/base/text';
import { countAddresses } from '../../core/recipe/ranges';
import type { Recipe } from '../../core/recipe/schema';
import { sitemapsOf } from '../../core/recipe/start';
import { followsEveryLink } from '../../recipe-io/edit/start-changes';

export const shortAddress = (address = '') => shorten(address.replace(/^https?:\/\/|\/$/g, ''), 60);

/** Where a run starts and how far it goes, in a sentence. */
export function describeStart(recipe: Recipe): string {
  const { urls = [], ask } = recipe.start;
  if (ask !== undefined) return 'It asks for an address when you run it.';
  const [sitemap, ...others] = sitemapsOf(recipe.start);
  const { include = [], exclude = [], maxPages } = recipe.crawl ?? {};
  const n = countAddresses(urls);

  const from = sitemap
    ? `Reads the sitemap ${new URL(sitemap).pathname === '/' ? 'of' : 'at'} ${formatList([sitemap, ...others].map(shortAddress), 1)}`
    : `Starts at ${n > 1 ? count(n, 'address', 'addresses') : shortAddress(urls[0])}`;
  const follows = followsEveryLink(recipe);
  const parts = [
    from + (follows ? ' and follows every link' : ''),
    (sitemap || follows) && include.length > 0 && `only ${formatList(include)}`,
    (sitemap || follows) && exclude.length > 0 && `not ${formatList(exclude)}`,
    maxPages && `up to ${count(maxPages, 'page')}`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}
