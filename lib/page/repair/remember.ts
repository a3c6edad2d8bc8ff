import { hasLook, keyOfList, NEXT_KEY, type PageMemory, partsOf } from '../../core/model/page-memory';
import { selectorOf } from '../../core/recipe/field';
import type { PageType, Scope } from '../../core/recipe/schema';
import { baseOf } from '../dom/link';
import { whileUnchanged } from '../dom/memory';
import { itemsOf } from '../extract/scope-reader';
import { nextControls } from '../values/next';
import { candidatesIn, keptBy, pickedBy, type Scene, sceneOf } from './candidates';
import { likeness } from './likeness';
import { spell } from './look';
import { placeOfList } from './order';

/** The neighbours that are most like a column are remembered too, so that none is taken for it once it has gone. */
const RIVALS = 8;

/** What the page type's lists, fields and links are like on this page. Those that find nothing are left out. */
export function remember(document: Document, page: PageType, url: string): PageMemory {
  const memory: PageMemory = {};
  function note(scope: Scope, scene: Scene): void {
    for (const part of partsOf(scope)) {
      const own = pickedBy(selectorOf({ selector: part.selector || undefined }), part.read, scene);
      if (!own.seen.length) continue;
      const rivals = (hasLook(part) ? candidatesIn(scene, part.read, own.look) : [])
        .filter((other) => keptBy(other, own) <= 0.5)
        .map(({ look }) => ({ look, score: likeness(own.look, look) }))
        .sort((a, b) => b.score - a.score);
      const looks = [...new Set([own, ...rivals].map(({ look }) => spell(look)))].slice(0, 1 + RIVALS);
      memory[part.key] = { found: own.seen.length, of: scene.roots.length, ...(hasLook(part) && { looks }) };
    }
    for (const list of scope.lists ?? []) {
      const items = scene.roots.flatMap((root) => itemsOf(root, list));
      if (!items.length) continue;
      memory[keyOfList(list)] = { found: items.length, of: scene.roots.length, place: placeOfList(items) };
      note(list, sceneOf(items, scene.base));
    }
  }
  whileUnchanged(() => note(page, sceneOf([document], baseOf(document, url))));
  if (page.next?.selector && nextControls(document, page, url).length) memory[NEXT_KEY] = { found: 1, of: 1 };
  return memory;
}
