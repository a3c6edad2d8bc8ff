import { nameWords } from '../../dom/name-words';
import { textLength, unlinkedTextLength } from '../../dom/text-length';
import { childrenOf } from '../../dom/traversal';
import { COST, type SelectorCandidate } from '../../selector-gen/costs';
import { templateKeysOf } from '../../selector-gen/template-keys';
import { WEIGHT } from '../signals/weights';
import { zoneWeight } from '../signals/zones';

/** So many more groups are weighed than are asked for, since some lie in menus or repeat others. */
const SPARE_GROUPS = 20;
const NEVER_BODIES = /^(h[1-6]|li|ul|ol|dt|b|i|em|strong|small|sup|sub|code|figcaption|th)$/;
const NO_TEXT = /^(a|script|style|template|svg|select|textarea|button|nav|time|label)$/;
/** These elements are parts of a text, whatever their classes. */
const TEXT_PARTS = /^(p|span|b|i|u|s|em|strong|font|code|pre|blockquote|ul|ol|li|h[1-6]|sub|sup|mark|center)$/;
const BODY_NAMES = /(body|text|content|message|msg|comment|post|prose|markdown|cooked)\b/;
const OTHER_NAMES =
  /\b(signature\w*|sig|quote\w*|author|poster|profile|user ?(info|name|title)|meta|head(er)?|title|date|time|stats|muted|clamp|preview)\b/;
/** The text of a named part counts for less in its parent, so that a body outweighs the wrappers around it. */
const NAMED_PART_SHARE = 0.7;

/** Elements from one line of a template that hold running text. */
export interface BodyGroup {
  key: string;
  bodies: Element[];
  score: number;
}

/** Returns the length of the running text of each element, in document order. */
function textLengthsIn(root: Element): Map<Element, number> {
  const lengths = new Map<Element, number>();
  const measure = (element: Element): number => {
    // Setting it first keeps the map in document order.
    lengths.set(element, 0);
    let length = 0;
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) length += /\p{L}/u.test(node.data) ? node.data.trim().length : 0;
      else if (node instanceof Element && !NO_TEXT.test(node.localName)) length += measure(node) * shareInParent(node);
    }
    lengths.set(element, length);
    return length;
  };
  measure(root);
  return lengths;
}

/** A page that scripts draw may have its posts in `<noscript>`, and little else. */
export function isInContent(element: Element): boolean {
  if (zoneWeight(element) === 1) return true;
  const fallback = element.closest('noscript');
  return (
    !!fallback &&
    unlinkedTextLength(element.ownerDocument.body) <
      childrenOf(fallback).reduce((sum, each) => sum + textLength(each), 0)
  );
}

const scoreOf = (element: Element, length: number) => length ** WEIGHT.post.lengthExponent * nameFactorOf(element);

/** Returns the elements that could be the text of a single post. */
export const likelyBodiesIn = (root: Element) =>
  [...textLengthsIn(root)].flatMap(([body, length]) => (length > 20 ? { body, score: scoreOf(body, length) } : []));

/** Returns the groups of elements that are likeliest to be the texts of posts, at any depth. */
export function findBodyGroups(root: Element, limit: number): BodyGroup[] {
  const lengths = textLengthsIn(root);
  const byKey = new Map<string, SelectorCandidate & { bodies: Element[] }>();
  for (const [element, length] of lengths) {
    if (length < 2 || element === root || NEVER_BODIES.test(element.localName) || element.matches('p:has(> time)'))
      continue;
    for (const key of bodyKeysOf(element)) {
      const group = byKey.get(key.css) ?? { ...key, bodies: [] };
      byKey.set(key.css, group);
      const last = group.bodies.at(-1);
      const isFurtherParagraph = element.localName === 'p' && last?.parentElement === element.parentElement;
      if (!isFurtherParagraph && !last?.contains(element)) group.bodies.push(element);
    }
  }
  const weighed = (key: string, cost: number, bodies: Element[]) => {
    const sum = bodies.reduce((all, body) => all + scoreOf(body, lengths.get(body) ?? 0), 0);
    return { key, cost, bodies, score: sum * (cost < COST.plainTag ? 1 : WEIGHT.post.weakKey) };
  };
  const bestFirst = (a: BodyGroup, b: BodyGroup) => b.score - a.score;
  // Finding an element's zone is slow, so only the best groups are checked.
  const best = Array.from(byKey.values(), ({ css, cost, bodies }) => weighed(css, cost, bodies))
    .sort(bestFirst)
    .slice(0, SPARE_GROUPS + limit)
    .map(({ key, cost, bodies }) => weighed(key, cost, bodies.filter(isInContent)))
    .sort(bestFirst);
  const isSame = (a: Element[], b: Element[]) => a.length === b.length && a[0] === b[0];
  return best
    .filter(({ bodies, score }, i) => score && !best.slice(0, i).some((other) => isSame(other.bodies, bodies)))
    .slice(0, limit);
}

function shareInParent(part: Element): number {
  const isNamed = part.hasAttribute('class') || part.hasAttribute('id') || part.hasAttribute('itemprop');
  if (TEXT_PARTS.test(part.localName)) return isNamed ? NAMED_PART_SHARE : 1;
  return part.localName === 'div' && !isNamed ? NAMED_PART_SHARE : 0;
}

/** An element without a name is known by its parent's. */
function bodyKeysOf(element: Element): SelectorCandidate[] {
  const own = templateKeysOf(element).filter(({ css }) => css !== 'tr');
  if (own.length || !element.matches('div, p, td, pre, blockquote, section')) return own;
  return templateKeysOf(element.parentElement as Element).map(({ css, cost }) => ({
    css: `${css} > ${element.localName}`,
    cost,
  }));
}

function nameFactorOf(element: Element): number {
  const names = nameWords(element);
  if (/^(text|articleBody)$/.test(element.getAttribute('itemprop') ?? '')) return WEIGHT.post.markedBody;
  if (OTHER_NAMES.test(names)) return WEIGHT.post.otherName;
  if (element.localName === 'p' && !BODY_NAMES.test(names)) return WEIGHT.post.paragraph;
  return BODY_NAMES.test(names) ? WEIGHT.post.bodyName : 1;
}
