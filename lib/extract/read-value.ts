import { imageOf } from './image';
import { linkOf } from './link';
import { fullTextOf, textOf, tidy } from './text';

/** One match as a value, by a field's `read`. Nothing, or only white space, is null. */
export function readValue(node: Node, read = 'text', base: string): string | null {
  if (read === 'link') return linkOf(node, base);
  if (read === 'image') return imageOf(node, base);
  if (!(node instanceof Element)) return tidy(node.textContent ?? '') || null;
  if (read === 'text') return textOf(node) || null;
  if (read === 'full-text') return fullTextOf(node) || null;
  return (read === 'html' ? node.innerHTML : node.getAttribute(read.slice(1)))?.trim() || null;
}
