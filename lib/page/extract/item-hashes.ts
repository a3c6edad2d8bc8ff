import { hash } from '../../core/base/hash';
import type { ItemHashes, PageValues, ScopeValues } from '../../core/model/values';
import { textOf } from '../dom/text';
import type { ListItem } from './scope-reader';

/** Values shorter than this in total could be equal on two different pages by chance. */
const MIN_DISTINCTIVE_LENGTH = 40;

/**
 * Returns the hashes by which a repeated page is recognised. `items` holds the lists' items, or else the page itself.
 */
export function hashItems(items: [ListItem, ScopeValues][]): ItemHashes {
  const picked = withoutPageParameters(items.map(([, values]) => JSON.stringify(values)));
  const distinct = new Set(picked);
  const isDistinctive =
    distinct.size * 2 > picked.length &&
    items.reduce((sum, [, values]) => sum + lengthOf(values), 0) >= MIN_DISTINCTIVE_LENGTH;
  return {
    items: items.map(([item], i) =>
      hash(`${picked[i]}${item instanceof Element ? textOf(item) : JSON.stringify(item.value)}`),
    ),
    whole: isDistinctive ? hash(picked.join()) : undefined,
  };
}

/** Merges the hashes of a visit that was read in batches. */
export function mergeItemHashes(batches: PageValues[]): ItemHashes | undefined {
  if (batches.length < 2) return batches[0]?.marks;
  return { items: batches.flatMap(({ marks }) => marks?.items ?? []) };
}

/** Removes query parameters that every item has, such as `from=5`, because they identify the page and not the item. */
function withoutPageParameters(picked: string[]): string[] {
  const parameter = /[?&][^?&="]+=[^&"#]*/g;
  const each = picked.map((text) => new Set(text.match(parameter)));
  const shared = each.length > 1 ? each.reduce((a, b) => a.intersection(b)) : new Set();
  return shared.size
    ? picked.map((text) => text.replace(parameter, (found) => (shared.has(found) ? '' : found)))
    : picked;
}

function lengthOf({ fields, lists, links }: ScopeValues): number {
  const own = [...fields.flat(), ...links.flat().map(({ url }) => url)].join('').length;
  return lists.flat().reduce((sum, item) => sum + lengthOf(item), own);
}
