import robotsParser from 'robots-parser';
import { isWebAddress } from '../address/normalise';
import { absolute } from '../extract/link';
import { childrenOf } from '../select/tree';
import { shorten } from '../words';
import { FORMAT_NAMES, formatIn } from './source';
import { SourceFault } from './source-fault';
import { openXml } from './xml';

const MOST_ADDRESSES = 50_000;

/** What one file of a sitemap names. */
export interface Listing {
  pages: string[];
  sitemaps: string[];
  /** How many more pages it names, which the recipe's patterns leave out. */
  unwanted?: number;
}

export const isRobotsFile = (url: string) => new URL(url).pathname === '/robots.txt';

/** A sitemap as XML, a feed or a line for each address. A robots.txt is read as an index of the sitemaps it names. */
export function listingIn(text: string, url: string): Listing {
  const format = formatIn(text);
  if (format === 'html' || format === 'json') throw new SourceFault(`Not a sitemap but ${FORMAT_NAMES[format]}`);
  const listing = format === 'xml' ? inXml(openXml(text).documentElement, url) : { pages: inText(text), sitemaps: [] };
  if (listing.pages.length + listing.sitemaps.length > MOST_ADDRESSES)
    throw new SourceFault(`The sitemap has more addresses than the limit of ${MOST_ADDRESSES.toLocaleString('en')}`);
  return listing;
}

export function listingInRobots(text: string, url: string): Listing {
  const named = robotsParser(url, text).getSitemaps();
  return {
    pages: [],
    sitemaps: (named.length ? named : ['/sitemap.xml']).flatMap((each) => absolute(each, url) ?? []),
  };
}

function inXml(root: Element, url: string): Listing {
  // Only an entry's own address: its pictures and translations have theirs further in, or in another namespace.
  const addresses = (entry: string, key: string) =>
    [...root.getElementsByTagNameNS('*', entry)].flatMap((each, i) => {
      const own = childrenOf(each).find(
        (child) =>
          child.localName === key && child.prefix === each.prefix && child.matches(':not([rel]), [rel=alternate]'),
      );
      const text = own?.getAttribute('href') ?? own?.textContent ?? '';
      const address = /^\s*(https?:)?\//i.test(text) && absolute(text, url);
      if (!address && text.trim())
        throw new SourceFault(`Entry ${i + 1} of the sitemap is not a web address: “${shorten(text.trim(), 60)}”`);
      return address || [];
    });
  if (root.localName === 'sitemapindex') return { pages: [], sitemaps: addresses('sitemap', 'loc') };
  if (root.localName === 'urlset') return { pages: addresses('url', 'loc'), sitemaps: [] };
  if (/^(rss|feed)$/.test(root.localName))
    return { pages: addresses(root.localName === 'rss' ? 'item' : 'entry', 'link'), sitemaps: [] };
  throw new SourceFault(`Not a sitemap but XML that starts with <${shorten(root.nodeName, 40)}>`);
}

function inText(text: string): string[] {
  if (!text.trim()) throw new SourceFault('The sitemap is empty');
  return text.split(/\r\n?|\n/).flatMap((raw, i) => {
    const line = raw.trim();
    if (!line || line.startsWith('#')) return [];
    if (isWebAddress(line)) return line;
    throw new SourceFault(`Line ${i + 1} of the sitemap is not a web address: “${shorten(line, 60)}”`);
  });
}
