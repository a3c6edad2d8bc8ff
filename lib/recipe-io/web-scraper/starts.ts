import { RANGE, withoutRanges } from '../../core/recipe/ranges';
import type { Recipe } from '../../core/recipe/schema';
import { typedAddress } from '../../core/url/typed';
import { stepFault } from '../validate/check-columns';
import { patternFault } from '../validate/check-start';
import { type Note, quoted, type Selector, textIn, textsIn } from './selectors';

export type Starts = Omit<Recipe['start'], 'page'>;

/** What a shared template has where an address, or a part of one, is to go. */
const PLACEHOLDER = /(INSERT|PASTE|ENTER|YOUR|REPLACE)[_-]|[_-](URL_)?HERE\b|<[\w -]+>|\{\{?\w+\}\}?/;

function addressOf(given: string, say: (text: string) => void): string[] {
  const typed = PLACEHOLDER.test(given) ? undefined : typedAddress(given);
  const bare = typed?.replace(/^(https?:\/\/)[^/?#]*@/i, '$1');
  if (!bare || patternFault(bare.replace(RANGE, '1'))) return [];
  if (bare !== typed)
    say('The user name and password in a start address are not kept. Log in to the site before a run.');
  const [range] = bare.matchAll(RANGE);
  if (!range) return [bare];
  const [whole, from = '', to = '', step] = range;
  if (Number(from) > Number(to)) {
    say(`The start address ${quoted(bare)} is left out, because its range runs backwards.`);
    return [];
  }
  // Web Scraper expands only the first range, and pads only where both ends are equally long.
  const first = from.length === to.length ? from : Number(from);
  const rest = withoutRanges(bare.slice(range.index + whole.length));
  return [`${bare.slice(0, range.index)}[${first}-${to}${step ? `:${step}` : ''}]${rest}`];
}

export function startsOf(startUrl: unknown, say: (text: string) => void): Starts {
  const given = textsIn(startUrl).map((text) => ({ text, urls: addressOf(text, say) }));
  const urls = given.flatMap((each) => each.urls);
  const odd = given.filter((each) => !each.urls.length).map(({ text }) => text.replace(/\/\/[^/]*@/, '//'));
  if (!urls.length) return { ask: odd[0] ?? '' };
  for (const text of odd)
    if (!text.match(RANGE)) say(`The start address ${quoted(text)} is left out, because it is not a web address.`);
  return { urls };
}

/** The starts of a Sitemap.xml link. Without addresses of its own, it looks for the sitemap of the start's site. */
export function sitemapStartsOf({ id, raw }: Selector, { urls = [] }: Starts, note: Note): Starts {
  const named = textsIn(raw.sitemapXmlUrls).flatMap((text) => addressOf(text, (says) => note(id, says)));
  const [sitemap, ...others] = named.length
    ? named
    : urls.slice(0, 1).map((url) => new URL('/', url.replace(RANGE, '1')).href);
  if (!sitemap) return { ask: 'a sitemap.xml' };
  const matching = textIn(raw.sitemapXmlUrlRegex);
  const fault = matching && stepFault({ do: 'match', pattern: matching });
  if (fault) note(id, `takes every address, because its regex ${fault}.`);
  const leastPriority = Number(raw.sitemapXmlMinimumPriority);
  return {
    sitemap: others.length ? [sitemap, ...others] : sitemap,
    ...(matching && !fault && { matching }),
    ...(leastPriority > 0 && { leastPriority }),
  };
}
