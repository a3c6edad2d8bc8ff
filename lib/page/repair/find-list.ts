import { best } from '../../core/base/collections';
import { keyOfList, type PageMemory, partsOf } from '../../core/model/page-memory';
import type { List } from '../../core/recipe/schema';
import { repeatsAround } from '../detect/lists/items';
import { findLists } from '../detect/lists/lists';
import { typicalOf } from '../detect/signals/shapes';
import { elementOf } from '../dom/tree';
import { itemsOf } from '../extract/scope-reader';
import { listSelector } from '../selector-gen/list-selector';
import { candidatesIn, sceneOf } from './candidates';
import { ranked } from './find-part';
import { lookFrom } from './look';
import { placeOfList } from './order';

/** On average, its columns must be this much like those remembered. */
const LEAST = 1;
/** The list that the recipe has stays, unless another is this much better. */
const LEAD = 1.5;
const MOST_FOR_PLACE = 4;

/** The selector of the items that hold the remembered columns. Nothing if the page has no such list. */
export function findList(document: Document, list: List, memory: PageMemory, base: string): string | undefined {
  const parts = partsOf(list).flatMap((part) =>
    memory[part.key]?.looks ? { ...part, looks: memory[part.key]?.looks ?? [] } : [],
  );
  const { found: wanted, place } = memory[keyOfList(list)] ?? {};
  if (!parts.length) return;

  function judge(items: Element[]) {
    const scene = sceneOf(items, base);
    const tops = parts.flatMap(
      ({ read, looks }) => ranked(candidatesIn(scene, read, lookFrom(looks[0] ?? '')), looks)[0] ?? [],
    );
    const likeness = tops.reduce((sum, { score }) => sum + Math.max(0, score), 0) / parts.length;
    // A page may have several lists of one design.
    const moved = place === undefined ? 0 : Math.min(MOST_FOR_PLACE, 2 * Math.abs(place - placeOfList(items)));
    return {
      moved,
      items,
      tops,
      score: likeness - (wanted ? Math.min(2, Math.abs(Math.log2(items.length / wanted))) : 0),
    };
  }

  const present = itemsOf(document, list);
  const now = present.length ? judge(present) : undefined;
  const found = findLists(document).map(({ items }) => judge(items));
  // Detection may have taken a row of cards for an item, or a part of a card.
  const likeliest = best(found, ({ score, moved }) => score - moved);
  const anchor = best(likeliest?.tops ?? [], ({ score }) => score)?.seen[0];
  const near = anchor
    ? repeatsAround(elementOf(anchor.node))
        .slice(0, 3)
        .map(({ items }) => judge(items))
    : [];
  const chosen = best([...found, ...near], ({ score, moved }) => score - moved);
  if (
    now &&
    now.score >= LEAST &&
    now.score - now.moved > (chosen?.score ?? 0) - (chosen?.moved ?? 0) - LEAD &&
    now.items.length * 2 > Math.min(chosen?.items.length ?? 0, wanted ?? 0)
  )
    return list.selector;
  return chosen && chosen.score - chosen.moved / 2 >= LEAST
    ? listSelector(chosen.items, typicalOf(chosen.items))
    : undefined;
}
