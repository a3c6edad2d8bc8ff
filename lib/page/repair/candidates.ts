import { sample } from '../../core/base/collections';
import { labelledTexts } from '../detect/columns/slots';
import { recordsOf } from '../detect/lists/records';
import { kindOf } from '../dom/kinds';
import { isUnread } from '../dom/text';
import type { Root } from '../dom/tree';
import { childrenOf } from '../dom/tree';
import { select } from '../select/select';
import { isPicture } from '../values/image';
import { isText, readable, readValue } from '../values/read-value';
import { type Look, lookOf, type Sighted, sign } from './look';

const MOST_JUDGED = 200;
const ROOTS_READ = 20;
/** Of an item, and of a page. */
const MOST_ELEMENTS = { item: 300, page: 6000 };

/** Some items of a list, or one page. */
export interface Scene {
  /** What could be a column, for each way of reading. */
  slots: Map<string | undefined, Sighted[][]>;
  roots: Root[];
  all: Root[];
  base: string;
}

export const sceneOf = (all: Root[], base: string): Scene => ({
  roots: sample(all, ROOTS_READ),
  all,
  base,
  slots: new Map(),
});

export interface Candidate {
  seen: Sighted[];
  look: Look;
}

const candidateOf = (seen: Sighted[], { roots }: Scene): Candidate => ({ seen, look: lookOf(seen, roots.length) });

/** What a selector gives. */
export function pickedBy(selector: string, read: string | undefined, scene: Scene): Candidate {
  const seen = scene.roots.flatMap((root): Sighted[] => {
    const [match] = readable(select(root, selector, scene.all[scene.all.indexOf(root) + 1] as Element), read);
    const value = match && readValue(match, read, scene.base);
    const node = match instanceof Attr ? match.ownerElement : match;
    return value && node ? [{ node: node as Element | Text, root, value }] : [];
  });
  return candidateOf(seen, scene);
}

function canHold(element: Element, read = 'text'): boolean {
  if (read.startsWith('link')) return element.matches('a[href]');
  if (read.startsWith('image')) return isPicture(element);
  return !read.startsWith('@') || element.hasAttribute(read.slice(1));
}

/** Everything that could be a column with this way of reading: the same part of each root, once for the same values. */
function slotsIn(scene: Scene, read: string | undefined): Sighted[][] {
  const { roots, all, base } = scene;
  const [first] = roots;
  const recordOf = first instanceof Element ? recordsOf(all as Element[]) : (root: Root) => [(root as Document).body];
  const classes = Map.groupBy(
    roots.flatMap((root) => [
      ...new Set(Array.from(root.querySelectorAll('[class]')).flatMap((each) => [...each.classList])),
    ]),
    String,
  );
  // A class that few items have is a state, such as "sold-out", unless it is the element's only one.
  const nameOf = ({ classList: [...names] }: Element) =>
    names.find((name) => (classes.get(name)?.length ?? 0) >= roots.length / 2) ?? names[0]?.replace(/\d+/g, '') ?? '';
  const slots = new Map<string, Sighted[]>();
  for (const root of roots) {
    let left = MOST_ELEMENTS[root instanceof Element ? 'item' : 'page'];
    const add = (key: string, node: Element | Text) => {
      const value = readValue(node, read, base);
      if (value && !slots.get(key)?.push({ node, root, value })) slots.set(key, [{ node, root, value }]);
    };
    const visit = (elements: Element[], above: string) => {
      const times = new Map<string, number>();
      for (const element of elements) {
        if (isUnread(element) || left-- <= 0) continue;
        const name = !above || element.matches('td, th') ? '' : `${element.localName}.${nameOf(element)}`;
        times.set(name, (times.get(name) ?? 0) + 1);
        const key = `${above}>${name} ${times.get(name)}`;
        visit(childrenOf(element), key);
        if (canHold(element, read)) add(key, element);
        for (const [i, [, text]] of (isText(read) ? labelledTexts(element) : []).entries())
          add(`${key} text ${i}`, text);
      }
    };
    visit(recordOf(root as Element).filter(Boolean), '');
  }
  const distinct = Map.groupBy(slots.values(), (seen) =>
    seen.map(({ root, value }) => `${roots.indexOf(root)} ${value}`).join('\n'),
  );
  // On a page, the same value in another place may well be another thing's.
  const kept =
    first instanceof Element
      ? Array.from(distinct.values(), ([innermost]) => innermost as Sighted[])
      : [...distinct.values()].flatMap(apart);
  return kept;
}

/** A page has thousands, and working out a look is slow. Kind and size are enough to leave most of them out. */
export function candidatesIn(scene: Scene, read: string | undefined, like: Look): Candidate[] {
  const slots = scene.slots.get(read) ?? slotsIn(scene, read);
  scene.slots.set(read, slots);
  const distance = ([{ value }]: [Sighted]) =>
    Math.abs(Math.log2(value.length) - like.size) + (like.kind.includes(sign(kindOf(value))) ? 0 : 3);
  const near =
    slots.length <= MOST_JUDGED
      ? slots
      : slots
          .map((seen) => ({ seen, far: distance(seen as [Sighted]) }))
          .sort((a, b) => a.far - b.far)
          .slice(0, MOST_JUDGED)
          .map(({ seen }) => seen);
  return near.map((seen) => ({ seen, look: lookAt(seen, scene.roots.length) }));
}

const looks = new WeakMap<Sighted[], Look>();

function lookAt(seen: Sighted[], roots: number): Look {
  if (!looks.has(seen)) looks.set(seen, lookOf(seen, roots));
  return looks.get(seen) as Look;
}

const apart = (slots: Sighted[][]) => slots.filter(([own], i) => !own?.node.contains(slots[i - 1]?.[0]?.node ?? null));

const sharedBy = (a: Candidate, b: Candidate) =>
  a.seen.filter(({ root, value }) => b.seen.some((other) => other.root === root && other.value === value)).length;

/** Of the roots in which either has a value, the share in which both have the same. */
export const agreement = (a: Candidate, b: Candidate) =>
  sharedBy(a, b) / (new Set([...a.seen, ...b.seen].map(({ root }) => root)).size || 1);

/** The share of the first one's values that the second has too. */
export const keptBy = (a: Candidate, b: Candidate) => sharedBy(a, b) / a.seen.length;
