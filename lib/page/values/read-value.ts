import type { Scalar } from '../../core/model/values';
import { cellOf } from '../dom/footnotes';
import { Datum } from '../dom/json-path';
import { linkOf } from '../dom/link';
import { isStruckOut } from '../dom/struck';
import { fullTextOf, plainText, priceOf, textOf, tidy } from '../dom/text';
import { frameBase } from '../select/frames';
import { allTextOf, rawTextOf } from './all-text';
import { articleOf } from './article/article';
import { dataAt } from './data/read-data';
import { imageOf, sourceOf } from './image';
import { LINK_SOURCES } from './link-sources';
import type { Match } from './match';
import { pairsIn } from './pairs';
import { readDatum } from './read-datum';
import { snippetOf } from './snippet';

/** One match as a value, by a field's `read`. Nothing, or only white space, is null. */
export function readValue(node: Node, read: string | undefined, base: string): string | null;
export function readValue(match: Match, read: string | undefined, base: string): Scalar | null;
export function readValue(node: Match, read = 'text', pageBase: string): Scalar | null {
  if (node instanceof Datum) return readDatum(node, read, pageBase)[0] ?? null;
  const base = frameBase(node) ?? pageBase;
  if (read === 'link') return linkOf(node, base);
  if (read === 'image') return imageOf(node, base);
  if (read === 'plain')
    return (
      plainText(node instanceof Element && node.firstElementChild ? node.innerHTML : (node.textContent ?? '')) || null
    );
  if (!(node instanceof Element)) return tidy(node.textContent ?? '') || null;
  if (read === 'text') return textOf(node) || null;
  if (read === 'all-text') return allTextOf(node) || null;
  if (read === 'raw-text') return rawTextOf(node) || null;
  if (read === 'image:src') return sourceOf(node, base);
  if (read.startsWith('link:')) return LINK_SOURCES[read]?.(node, base) ?? null;
  if (read.startsWith('group')) return allTextOf(node) || null;
  if (read === 'article') return articleOf(node) || null;
  if (read.startsWith('data:')) return dataAt(node, read.slice(5), base)[0] ?? null;
  if (read.startsWith('find:')) return snippetOf(node, read.slice(5));
  if (read === 'price') return priceOf(node) || null;
  if (read === 'full-text') return fullTextOf(node) || null;
  if (read === 'cell') return cellOf(node) || null;
  if (read === 'pairs') return pairsIn(node).join('\n').replaceAll('\t', ': ') || null;
  return (read === 'html' ? node.innerHTML : node.getAttribute(read.slice(1)))?.trim() || null;
}

/** Every value of a match. Only structured data and a block of labels can have several. */
export function readValues(match: Match, read = 'text', base: string): Scalar[] {
  if (match instanceof Datum) return readDatum(match, read, base);
  if (read.startsWith('data:') && match instanceof Element) return dataAt(match, read.slice(5), base, true);
  if (read === 'pairs') return match instanceof Element ? pairsIn(match) : [];
  return [readValue(match, read, base) ?? []].flat();
}

export function firstValue(matches: Node[], read: string | undefined, base: string): string | null {
  const [match] = readable(matches, read);
  return match ? readValue(match, read, base) : null;
}

export const isText = (read = 'text') => /^(text|full-text|all-text|raw-text|price|cell)$/.test(read);

/** The matches that count. A tab holds the inside of `<noscript>` as text and a parsed page as elements; neither shows it. */
export function readable<T extends Match>(matches: T[], read?: string): T[] {
  const isOldPrice = (node: Node) => read === 'price' && node instanceof Element && isStruckOut(node);
  return matches.filter(
    (each) => each instanceof Datum || (!each.parentElement?.closest('noscript') && !isOldPrice(each)),
  );
}
