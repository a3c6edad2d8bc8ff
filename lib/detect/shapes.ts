import { isPicture } from '../extract/image';
import { isReaderOnly, isUnread } from '../extract/text';
import { classesOf } from '../select/write/names';

const NODES_COMPARED = 250;

function dice(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const mark of a) if (b.has(mark)) shared++;
  return a.size + b.size ? (2 * shared) / (a.size + b.size) : 1;
}

/** Compares elements by their markup. It remembers what it has seen, so make a new one when the page may have changed. */
export class Shapes {
  private readonly marks = new Map<Element, Set<string>>();

  /** From 0 to 1: how alike two elements are, with all that is in them. */
  similarity(a: Element, b: Element): number {
    return a === b ? 1 : dice(this.marksOf(a), this.marksOf(b));
  }

  /** Whether two elements could have come from the same line of a template. */
  alike(a: Element, b: Element): boolean {
    if (a.localName !== b.localName) return false;
    if (a.className === b.className) return true;
    const [mine, theirs] = [classesOf(a), new Set(classesOf(b))];
    const shared = mine.filter((name) => theirs.has(name)).length;
    if (shared > 0 && shared >= 0.5 * Math.min(mine.length, theirs.size)) return true;
    return (!mine.length && !theirs.size) || this.similarity(a, b) >= (mine.length && theirs.size ? 0.75 : 0.6);
  }

  private marksOf(element: Element): Set<string> {
    let marks = this.marks.get(element);
    if (marks) return marks;
    marks = new Set([element.localName]);
    const queue = [element];
    for (const [i, at] of queue.entries()) {
      if (i >= NODES_COMPARED) break;
      if (i > 0) marks.add(`${at.parentElement?.localName}>${at.localName}`);
      for (const name of classesOf(at).slice(0, 3)) marks.add(name);
      if (at.localName === 'svg' || queue.length > NODES_COMPARED) continue;
      for (const child of at.children)
        if (!/^(script|style|noscript|br|b|em|mark|wbr)$/.test(child.localName)) queue.push(child);
    }
    this.marks.set(element, marks);
    return marks;
  }
}

export const hasOwnText = (element: Element) =>
  [...element.childNodes].some((node) => node instanceof Text && /[\p{L}\p{N}\p{S}]/u.test(node.data));

/** The elements that each show one thing: a text or a picture. */
export function partsOf(root: Element, most = 60): Element[] {
  const parts: Element[] = [];
  const visit = (element: Element) => {
    if (parts.length >= most || (element !== root && (isUnread(element) || isReaderOnly(element)))) return;
    if (hasOwnText(element) || (isPicture(element) && element.localName !== 'picture')) parts.push(element);
    for (const child of element.children) visit(child);
  };
  visit(root);
  return parts;
}
