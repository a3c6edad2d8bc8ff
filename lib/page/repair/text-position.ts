import { memoize } from '../dom/dom-cache';
import { isHiddenByMarkup } from '../dom/hidden';
import type { QueryRoot } from '../dom/traversal';

/** Lists the texts and pictures of an item or a page in order, with the range of them that each node spans. */
const textOrderIn = memoize((root: QueryRoot) => {
  const texts: string[] = [];
  const spans = new Map<Node, [from: number, to: number]>();
  const visit = (node: Node) => {
    const from = texts.length;
    if (node instanceof Text && /[\p{L}\p{N}]/u.test(node.data)) texts.push(node.data.trim());
    else if (node instanceof HTMLImageElement) texts.push('');
    else if (node instanceof Element && !isHiddenByMarkup(node)) node.childNodes.forEach(visit);
    spans.set(node, [from, texts.length]);
  };
  visit(root instanceof Document ? root.documentElement : root);
  const title = root instanceof Document ? spans.get(root.querySelector('h1') as Node)?.[0] : undefined;
  return { texts, spans, title };
});

/**
 * Returns the texts before and after a node, and its position: from 0 to 1 in an item, or by its distance from the
 * heading on a page.
 */
export function textPositionOf(node: Node, root: QueryRoot): { before?: string; after?: string; place: number } {
  const { texts, spans, title = 0 } = textOrderIn(root);
  const [from, to] = spans.get(node) ?? [texts.length, texts.length];
  const place =
    root instanceof Document
      ? (Math.sign(from - title) * Math.log2(1 + Math.abs(from - title))) / 2
      : from / (texts.length || 1);
  return { before: texts[from - 1], after: texts[to], place };
}

export const listPosition = ([first]: Element[]) =>
  first ? Math.round(10 * textPositionOf(first, first.ownerDocument).place) / 10 : 0;
