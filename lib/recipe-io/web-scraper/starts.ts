import { ADDRESS_RANGE, escapeRanges } from '../../core/recipe/ranges';
import type { Recipe } from '../../core/recipe/schema';
import { parseTypedAddress } from '../../core/url/typed-address';
import { cleaningStepError } from '../validate/check-columns';
import { startAddressError } from '../validate/check-start';
import { type AddNote, asText, asTexts, quoteValue, type SitemapSelector } from './selectors';

export type RecipeStart = Omit<Recipe['start'], 'page'>;

/** Matches the placeholder that a shared template has for an address, or for a part of one. */
const PLACEHOLDER = /(INSERT|PASTE|ENTER|YOUR|REPLACE)[_-]|[_-](URL_)?HERE\b|<[\w -]+>|\{\{?\w+\}\}?/;

function addressOf(given: string, addNote: (text: string) => void): string[] {
  const typed = PLACEHOLDER.test(given) ? undefined : parseTypedAddress(given);
  const bare = typed?.replace(/^(https?:\/\/)[^/?#]*@/i, '$1');
  if (!bare || startAddressError(bare.replace(ADDRESS_RANGE, '1'))) return [];
  if (bare !== typed)
    addNote('The user name and password in a start address are not kept. Log in to the site before a run.');
  const [range] = bare.matchAll(ADDRESS_RANGE);
  if (!range) return [bare];
  const [whole, from = '', to = '', step] = range;
  if (Number(from) > Number(to)) {
    addNote(`The start address ${quoteValue(bare)} is left out, because its range runs backwards.`);
    return [];
  }
  // Web Scraper expands only the first range, and pads only where both ends are equally long.
  const first = from.length === to.length ? from : Number(from);
  const rest = escapeRanges(bare.slice(range.index + whole.length));
  return [`${bare.slice(0, range.index)}[${first}-${to}${step ? `:${step}` : ''}]${rest}`];
}

export function convertStartUrls(startUrl: unknown, addNote: (text: string) => void): RecipeStart {
  const given = asTexts(startUrl).map((text) => ({ text, urls: addressOf(text, addNote) }));
  const urls = given.flatMap((each) => each.urls);
  const invalid = given.filter((each) => !each.urls.length).map(({ text }) => text.replace(/\/\/[^/]*@/, '//'));
  if (!urls.length) return { ask: invalid[0] ?? '' };
  for (const text of invalid)
    if (!text.match(ADDRESS_RANGE))
      addNote(`The start address ${quoteValue(text)} is left out, because it is not a web address.`);
  return { urls };
}

/**
 * Returns the start of a Sitemap.xml link. Without addresses of its own, it uses the sitemap of the start address's
 * site.
 */
export function convertSitemapXmlLink(
  { id, raw }: SitemapSelector,
  { urls = [] }: RecipeStart,
  note: AddNote,
): RecipeStart {
  const named = asTexts(raw.sitemapXmlUrls).flatMap((text) => addressOf(text, (says) => note(id, says)));
  const [sitemap, ...others] = named.length
    ? named
    : urls.slice(0, 1).map((url) => new URL('/', url.replace(ADDRESS_RANGE, '1')).href);
  if (!sitemap) return { ask: 'a sitemap.xml' };
  const matching = asText(raw.sitemapXmlUrlRegex);
  const error = matching && cleaningStepError({ do: 'match', pattern: matching });
  if (error) note(id, `takes every address, because its regex ${error}.`);
  const leastPriority = Number(raw.sitemapXmlMinimumPriority);
  return {
    sitemap: others.length ? [sitemap, ...others] : sitemap,
    ...(matching && !error && { matching }),
    ...(leastPriority > 0 && { leastPriority }),
  };
}
