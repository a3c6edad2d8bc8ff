import { NEXT_KEY, type PageMemory, type Part, partsOf } from '../../core/model/page-memory';
import { NOWHERE, selectorOf } from '../../core/recipe/field';
import type { Field, List, PageType, Scope } from '../../core/recipe/schema';
import { detect } from '../detect/detect';
import { evidenceOf } from '../detect/links/item-links';
import { anchorOf, baseOf } from '../dom/link';
import { whileUnchanged } from '../dom/memory';
import { itemsOf } from '../extract/scope-reader';
import { nextControls } from '../values/next';
import { agreement, type Candidate, pickedBy, type Scene, sceneOf } from './candidates';
import { findList } from './find-list';
import { findPart, fits, ranked } from './find-part';

const SAMPLES = 3;
/** A selector that still finds something gives way only to what is this much more like the column. */
const CLEARLY_BETTER = 2;

/** One broken piece of a page type. Without samples, it was not found again. */
export interface Mending {
  what: 'field' | 'link' | 'list' | 'next';
  /** A column's name, or the page type that a link leads to. */
  name: string;
  samples: string[];
  /** Its old selector finds nothing here, and not something else. */
  wasEmpty?: boolean;
}

export interface Proposal {
  /** The page type with what was found again. It has the same fields, lists and links in the same places. */
  page: PageType;
  mendings: Mending[];
}

/** Looks for what the page type no longer finds on a page, by what is remembered of it, or else by its column's name. */
export function propose(document: Document, old: PageType, memory: PageMemory, url: string): Proposal {
  const page = structuredClone(old);
  const mendings: Mending[] = [];
  const base = baseOf(document, url);
  let detection: ReturnType<typeof detect> | undefined;
  const detected = () => (detection ??= detect(document, url, !old.lists?.length));

  /** `was` is the scope as it is remembered, and `scope` its copy to change. */
  function mendScope(was: Scope, scope: Scope, scene: Scene): void {
    const copies = partsOf(scope);
    for (const [i, part] of partsOf(was).entries()) {
      const { looks, found = 0, of = 1 } = memory[part.key] ?? {};
      const now = pickedBy(selectorOf({ selector: part.selector || undefined }), part.read, scene);
      const isEmpty = now.seen.length / scene.roots.length <= found / of / 2;
      const rated = looks && ranked([now], looks)[0];
      if (!isEmpty && (!rated || fits(rated))) continue;
      const likeliest = looks ? findPart(looks, part.read, scene) : byName(part, scene);
      const again = likeliest && (!part.read?.startsWith('link') || mayOpen(likeliest, scene)) ? likeliest : undefined;
      const isBetter =
        again &&
        agreement(again, now) < 0.9 &&
        (isEmpty || ('score' in again && again.score > (rated?.score ?? 0) + CLEARLY_BETTER));
      if (isBetter)
        Object.assign(
          copies[i]?.field ?? copies[i]?.link ?? {},
          { selector: again.selector },
          'read' in again && { read: again.read },
        );
      const samples = isBetter ? again.seen.slice(0, SAMPLES).map(({ value }) => value) : [];
      // In other items, an old selector that finds something else would fill the column with wrong values.
      const strays =
        !isBetter && !isEmpty && !!rated && rated.lead < 0 && (was as List).selector !== (scope as List).selector;
      if (strays) Object.assign(copies[i]?.field ?? copies[i]?.link ?? {}, { selector: NOWHERE });
      if (isBetter || isEmpty || strays)
        mendings.push({
          what: part.field ? 'field' : 'link',
          name: part.field?.name ?? part.link?.to ?? '',
          samples,
          wasEmpty: !now.seen.length,
        });
    }
    for (const [i, list] of (was.lists ?? []).entries()) mendList(list, scope.lists?.[i] as List, scene);
  }

  function mendList(was: List, list: List, outer: Scene): void {
    const itemsNow = () => outer.roots.flatMap((root) => itemsOf(root, list));
    const [isOutermost, before] = [outer.roots[0] === document, itemsNow()];
    const isKnown = partsOf(was).some(({ key }) => memory[key]?.looks);
    const guess = () => (before.length || old.lists?.length !== 1 ? undefined : detected().main?.lists?.[0]?.selector);
    if (isOutermost) list.selector = (isKnown ? findList(document, was, memory, base) : guess()) ?? was.selector;
    const items = itemsNow();
    if (items.length === before.length && items.every((item, i) => item === before[i])) list.selector = was.selector;
    if (!items.length || list.selector !== was.selector)
      mendings.push({ what: 'list', name: '', samples: items.length ? [String(items.length)] : [] });
    if (items.length) mendScope(was, list, sceneOf(items, base));
  }

  /** What detection would give a column of that name. */
  function byName(
    { field, link }: Part,
    scene: Scene,
  ): (Candidate & Pick<Field, 'read'> & { selector: string }) | undefined {
    const offered = scene.roots[0] === document ? detected().fields : detected().main?.lists?.[0]?.fields;
    const name = link && scene.roots[0] !== document ? 'link' : field?.name.toLowerCase();
    const twin = offered?.find((each) => each.name.toLowerCase() === name);
    const found = twin && pickedBy(selectorOf(twin), twin.read, scene);
    return found?.seen.length
      ? { ...found, selector: selectorOf(twin ?? {}), ...(field && { read: twin?.read }) }
      : undefined;
  }

  whileUnchanged(() => {
    if (document.body) mendScope(old, page, sceneOf([document], base));
    const next =
      memory[NEXT_KEY] && old.next && !nextControls(document, old, url).length ? detected().main?.next : undefined;
    if (!next?.selector) return;
    page.next = next.by === 'click' && old.next?.by === 'click' ? { ...old.next, selector: next.selector } : next;
    mendings.push({
      what: 'next',
      name: '',
      samples: [nextControls(document, page, url)[0]?.textContent?.trim() || 'Next'],
    });
  });
  return { page, mendings };
}

/** A link is proposed only where it is known to show a page. "Archive" can look much like the "View" that was picked. */
function mayOpen({ seen }: Candidate, { base }: Scene): boolean {
  const found = seen.flatMap(({ node, root, value: url }) => {
    const link = anchorOf(node);
    return link ? { link, url, item: root instanceof Element ? root : link } : [];
  });
  return !!evidenceOf(found, base);
}
