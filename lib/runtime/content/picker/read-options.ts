import { shorten } from '../../../core/base/text';
import { readsAs, readsPart, readsText, readsWholeScope } from '../../../core/recipe/read';
import { baseUrlOf } from '../../../page/dom/link';
import { readValue } from '../../../page/values/read-value';
import type { ReadOption } from '../../rpc/picker-protocol';
import { currentAddress } from './watch-page';

const NOT_DATA = /^(style|id|href|src|srcset|sizes|loading|decoding|target|rel|tabindex|width|height|on\w+)$/;
const MAX_ATTRIBUTES = 8;

/** Returns the ways to read a match that give a value. The current way is always among them. */
export function readOptionsOf(node: Node, present = 'text'): ReadOption[] {
  const base = baseUrlOf(document, currentAddress());
  const names = node instanceof Element ? node.getAttributeNames().filter((name) => !NOT_DATA.test(name)) : [];
  // A class is a value only where there are no words, as with a rating drawn in stars.
  const attributes = names.filter((name) => name !== 'class' || !node.textContent?.trim()).slice(0, MAX_ATTRIBUTES);
  // These leave out or change some words, so the plain text is a choice beside them.
  const isRewritten = readsAs(present, 'current-price', 'old-price', 'rating', 'availability', 'sku');
  const texts = isRewritten ? [present, 'text'] : [readsText(present) ? present : 'text'];
  const reads =
    node instanceof Element && !readsWholeScope(present) && !readsPart(present)
      ? [...texts, 'link', present === 'image:src' ? present : 'image', ...attributes.map((name) => `@${name}`), 'html']
      : [];
  return [...new Set([...reads, present])].flatMap((read) => {
    const value = readValue(node, read, base) ?? '';
    const plain = read === 'html' && !value.includes('<');
    return read === present || (value && !plain) ? { read, value: shorten(value, 200) } : [];
  });
}
