import { shorten } from '../../../core/base/words';
import { readsWholeScope } from '../../../core/recipe/field';
import { baseOf } from '../../../page/dom/link';
import { isText, readValue } from '../../../page/values/read-value';
import type { Reading } from '../../rpc/picker-protocol';
import { here } from './here';

const NOT_DATA = /^(style|id|href|src|srcset|sizes|loading|decoding|target|rel|tabindex|width|height|on\w+)$/;
const MOST_ATTRIBUTES = 8;

/** The ways to read a match that give something, each with its value. The present way is always among them. */
export function readingsOf(node: Node, present = 'text'): Reading[] {
  const base = baseOf(document, here());
  const names = node instanceof Element ? node.getAttributeNames().filter((name) => !NOT_DATA.test(name)) : [];
  // A class is a value only where there are no words, as with a rating drawn in stars.
  const attributes = names.filter((name) => name !== 'class' || !node.textContent?.trim()).slice(0, MOST_ATTRIBUTES);
  const text = isText(present) ? present : 'text';
  const ways =
    node instanceof Element && !readsWholeScope(present)
      ? [text, 'link', present === 'image:src' ? present : 'image', ...attributes.map((name) => `@${name}`), 'html']
      : [];
  return [...new Set([...ways, present])].flatMap((read) => {
    const value = readValue(node, read, base) ?? '';
    const plain = read === 'html' && !value.includes('<');
    return read === present || (value && !plain) ? { read, value: shorten(value, 200) } : [];
  });
}
