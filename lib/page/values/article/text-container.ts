import { maxBy } from '../../../core/base/collections';
import { selfAndAncestors } from '../../dom/traversal';

const MIN_PARAGRAPH_LENGTH = 60;
/** If Readability keeps less than this share of the paragraphs of one layout, it has taken only some sections. */
const MIN_KEPT_SHARE = 0.85;

export const lettersOf = (element?: Element) => element?.textContent?.replace(/\s+/g, '') ?? '';

/**
 * Returns the element that holds a whole text, if `content` is only a part of it. Readability takes one container, but a
 * page builder gives each section its own. The other sections are known by being laid out like the part that was taken.
 */
export function findWholeText(body: Element, content?: Element): Element | undefined {
  const taken = lettersOf(content);
  const paragraphs = [...body.querySelectorAll('p, li:not(:has(p, li))')].flatMap((element) => {
    const letters = lettersOf(element);
    if (letters.length < MIN_PARAGRAPH_LENGTH) return [];
    return { element, length: letters.length, isTaken: taken.includes(letters.slice(0, MIN_PARAGRAPH_LENGTH)) };
  });
  const lengthOf = (some: typeof paragraphs) => some.reduce((sum, { length }) => sum + length, 0);
  const takenOf = (some: typeof paragraphs) => lengthOf(some.filter(({ isTaken }) => isTaken));
  const alike = maxBy(Map.groupBy(paragraphs, ({ element }) => layoutOf(element)).values(), takenOf) ?? [];
  const [first, last] = [alike[0]?.element, alike.at(-1)?.element];
  if (!first || !last || !takenOf(alike) || takenOf(alike) >= MIN_KEPT_SHARE * lengthOf(alike)) return;
  return selfAndAncestors(first).find((each) => each !== first && each.contains(last));
}

/** A class with a digit is left out, since builders number their blocks. */
function layoutOf(paragraph: Element): string {
  const [, parent, ...above] = selfAndAncestors(paragraph.closest('ul, ol') ?? paragraph);
  const names = [...(parent?.classList ?? [])].filter((name) => !/\d/.test(name)).join(' ');
  return names ? `.${names}` : above.map(({ localName }) => localName).join(' ');
}
