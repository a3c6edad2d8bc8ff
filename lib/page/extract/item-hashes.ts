import { hash } from '../../core/base/hash';
import type { ItemHashes, PageValues, ScopeValues } from '../../core/model/values';
import { withoutPathSessionIds } from '../../core/url/session-id';
import type { DataNode } from '../dom/json-path';
import { textOf } from '../dom/text';
import type { ListItem } from './scope-reader';

/** Values shorter than this in total could be equal on two different pages by chance. */
const MIN_DISTINCTIVE_LENGTH = 40;
const ID_KEY = /"(_?id|uu?id|guid|key|slug|url|sku)":/i;

/**
 * Returns the hashes by which a repeated page is recognised. `items` holds the lists' items, or else the page itself.
 */
export function hashItems(items: [ListItem, ScopeValues][], withIds: boolean): ItemHashes {
  const picked = withoutPageParameters(items.map(([, values]) => withoutPathSessionIds(JSON.stringify(values))));
  const distinct = new Set(picked);
  const isDistinctive =
    distinct.size * 2 > picked.length &&
    items.reduce((sum, [, values]) => sum + lengthOf(values), 0) >= MIN_DISTINCTIVE_LENGTH;
  return {
    items: items.map(([item], i) =>
      hash(`${picked[i]}${item instanceof Element ? textOf(item) : JSON.stringify(item.value)}`),
    ),
    whole: isDistinctive ? hash(picked.join()) : undefined,
    ids: withIds
      ? identitiesOf(
          items.map(([item]) => item),
          picked,
        )
      : undefined,
  };
}

/** Returns a hash of each item's values and of what tells it from the page's other items, if something does. */
function identitiesOf(items: ListItem[], picked: string[]): number[] | undefined {
  if (items.length < 2) return;
  const areDistinct = (keys: string[]) => keys.every(Boolean) && new Set(keys).size === keys.length;
  const hashesOf = (keys: string[], values = picked) => keys.map((key, i) => hash(`${values[i]} ${key}`));
  const elements = items.filter((item) => item instanceof Element);
  if (!elements.length) {
    const records = items.map((item) => JSON.stringify((item as DataNode).value) ?? '');
    return records.every((record) => ID_KEY.test(record)) && areDistinct(records) ? hashesOf(records) : undefined;
  }
  const links = elements.map((item) =>
    Array.from([item, ...item.querySelectorAll('a[href]')], (each) =>
      withoutPathSessionIds(each.getAttribute('href') ?? ''),
    )
      .join(' ')
      .trim(),
  );
  // A query may hold the item's place or a token of the search, so it counts only where the path is not enough.
  const withoutQueries = (texts: string[]) => texts.map((text) => text.replace(/\?[\w%[\].-]+=[^\s"]*/g, ''));
  const [paths, queries] = [withoutQueries(links), withoutPageParameters(links)];
  if (areDistinct(paths)) return hashesOf(paths, withoutQueries(picked));
  if (areDistinct(queries)) return hashesOf(queries);
  const ids = elements.map((item) => item.getAttribute('data-id') ?? item.getAttribute('id') ?? '');
  return areDistinct(ids) ? hashesOf(elements.map((item, i) => `${ids[i]} ${textOf(item)}`)) : undefined;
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
