import { articleOf } from './article/article';
import { dataAt } from './data/read-data';
import { imageOf } from './image';
import { linkOf } from './link';
import { isStruckOut } from './struck';
import { fullTextOf, priceOf, textOf, tidy } from './text';

/** One match as a value, by a field's `read`. Nothing, or only white space, is null. */
export function readValue(node: Node, read = 'text', base: string): string | null {
  if (read === 'link') return linkOf(node, base);
  if (read === 'image') return imageOf(node, base);
  if (!(node instanceof Element)) return tidy(node.textContent ?? '') || null;
  if (read === 'article') return articleOf(node) || null;
  if (read.startsWith('data:')) return dataAt(node, read.slice(5), base)[0] ?? null;
  if (read === 'text') return textOf(node) || null;
  if (read === 'price') return priceOf(node) || null;
  if (read === 'full-text') return fullTextOf(node) || null;
  return (read === 'html' ? node.innerHTML : node.getAttribute(read.slice(1)))?.trim() || null;
}

/** Every value of a match. Only structured data can have several. */
export function readValues(node: Node, read = 'text', base: string): string[] {
  if (read.startsWith('data:') && node instanceof Element) return dataAt(node, read.slice(5), base, true);
  return [readValue(node, read, base) ?? []].flat();
}

export const isText = (read = 'text') => read === 'text' || read === 'full-text' || read === 'price';

/** The matches that count. A tab holds the inside of `<noscript>` as text and a parsed page as elements; neither shows it. */
export function readable<T extends Node>(matches: T[], read?: string): T[] {
  const isOldPrice = (node: Node) => read === 'price' && node instanceof Element && isStruckOut(node);
  return matches.filter((node) => !node.parentElement?.closest('noscript') && !isOldPrice(node));
}
