import { sample, shareOf } from '../../core/base/collections';
import { SourceError } from '../../core/base/errors';
import { shorten } from '../../core/base/text';
import type { SitemapListing } from '../../core/model/values';
import { encodeUrlPart } from '../../core/url/address';
import { httpOnlyHosts, parseTypedAddress } from '../../core/url/typed-address';
import { resolveUrl } from '../dom/link';
import { childrenOf } from '../dom/traversal';
import { sitemapsInRobots } from './robots-txt';
import { FORMAT_NAMES, sniffFormat } from './source';
import { parseXml } from './xml';

const MAX_ADDRESSES = 50_000;

export const isRobotsFile = (url: string) => new URL(url).pathname === '/robots.txt';

/** Parses a sitemap, which may be XML, a feed or a text file with one address on each line. */
export function parseSitemap(text: string, url: string): SitemapListing {
  const format = sniffFormat(text);
  if (format === 'html' || format === 'json') throw new SourceError(`Not a sitemap but ${FORMAT_NAMES[format]}`);
  const listing =
    format === 'xml'
      ? parseXmlSitemap(parseXml(text).documentElement, url)
      : { pages: parseTextSitemap(text, url), sitemaps: [] };
  if (listing.pages.length + listing.sitemaps.length > MAX_ADDRESSES)
    throw new SourceError(`The sitemap has more addresses than the limit of ${MAX_ADDRESSES.toLocaleString('en')}`);
  return listing;
}

export function parseRobotsAsSitemap(text: string, url: string): SitemapListing {
  const named = sitemapsInRobots(text);
  return {
    pages: [],
    sitemaps: (named.length ? named : ['/sitemap.xml']).flatMap((each) => resolveUrl(each, url) ?? []),
  };
}

function parseXmlSitemap(root: Element, url: string): SitemapListing {
  const priorities: Record<string, number> = {};
  // Only an entry's own address is taken. Those of its pictures and translations lie deeper or in another namespace.
  const addresses = (entry: string, key: string) =>
    [...root.getElementsByTagNameNS('*', entry)].flatMap((each) => {
      const own = childrenOf(each).find(
        (child) =>
          child.localName === key && child.prefix === each.prefix && child.matches(':not([rel]), [rel=alternate]'),
      );
      const found = entryAddress(own?.getAttribute('href') ?? own?.textContent ?? '', url);
      const priority = Number.parseFloat(
        childrenOf(each).find(({ localName }) => localName === 'priority')?.textContent ?? '',
      );
      if (found[0] && priority >= 0) priorities[found[0]] = priority;
      return found;
    });
  if (root.localName === 'sitemapindex') return { pages: [], sitemaps: addresses('sitemap', 'loc') };
  if (root.localName === 'urlset')
    return { pages: addresses('url', 'loc'), sitemaps: [], ...(Object.keys(priorities).length > 0 && { priorities }) };
  if (/^(rss|feed)$/.test(root.localName))
    return { pages: addresses(root.localName === 'rss' ? 'item' : 'entry', 'link'), sitemaps: [] };
  throw new SourceError(`Not a sitemap but XML that starts with <${shorten(root.nodeName, 40)}>`);
}

/** Even a malformed entry becomes an address, so that it fails alone and does not fail the whole file. */
function entryAddress(text: string, url: string): string[] {
  const address = /^\s*https?:/i.test(text) ? text : (parseTypedAddress(text, httpOnlyHosts([url])) ?? text);
  return [resolveUrl(address, url) ?? (text.trim() ? new URL(encodeUrlPart(text.trim()), url).href : [])].flat();
}

function parseTextSitemap(text: string, url: string): string[] {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() && !line.startsWith('#'));
  if (!lines.length) throw new SourceError('The sitemap is empty');
  if (shareOf(sample(lines, 50), parseTypedAddress) <= 0.5)
    throw new SourceError(`Not a sitemap but text that starts “${shorten(lines[0] ?? '', 60)}”`);
  return lines.flatMap((line) => entryAddress(line, url));
}
