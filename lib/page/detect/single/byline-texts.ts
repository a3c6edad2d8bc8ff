import { memoize } from '../../dom/dom-cache';
import { isHiddenByMarkup } from '../../dom/hidden';
import { nameWords } from '../../dom/name-words';
import { proseLength } from '../../dom/prose';
import { textOf } from '../../dom/text';
import { collapseWhitespace } from '../../dom/whitespace';
import { findArticleTitle } from './article-title';

/** A run of text in a page. */
export interface PageText {
  text: string;
  element: Element;
  /** The number of texts from the headline, which is negative before it. */
  distance: number;
  /** True if the text is beside the headline, where an article has its byline and date. */
  isNear: boolean;
}

const MAX_TEXTS = 5000;
const NEAR = { before: 10, after: 50 };
/** A standfirst, a caption and a notice may lie above a byline. After this much running text, the article has begun. */
const MAX_PROSE_ABOVE_BYLINE = 900;
const MIN_PROSE_TEXT = 80;
const MAX_BYLINE_LENGTH = 200;

const FOREIGN_TAGS = 'nav, figcaption, blockquote, select, textarea, svg, pre, dialog, [role=dialog], [role=tooltip]';
const FOREIGN_NAMES =
  /\b(comments?|commentlist|replies|related\w*|recommend\w*|popular|trending|recent|latest|testimonials?|\w*menu|(image|photo|media|wp) (caption|credits?)|cookies?)\b/;
const LINKED_HEADING = ':is(h2, h3, h4, h5) a[href]:not([href*="#"]), a[href]:not([href*="#"]) :is(h2, h3, h4, h5)';
export const AUTHOR_LINK =
  'a:is([rel~=author], [href*="/author/" i], [href*="/authors/" i], [href*="author=" i], [href*="/by/"], [href*="/autor/" i], [href*="/auteur/" i], [href*="/contributor" i], [href*="/writers/" i])';
/** A teaser for another article has no more running text than this. */
const MAX_TEASER_PROSE = 400;

/** Returns the texts that may be about the page's own article: menus, comments, captions and teasers are left out. */
export const bylineTextsOf = memoize((document: Document): PageText[] => {
  const heading = findArticleTitle(document)?.element;
  const teasers = findTeasers(document, heading);
  const maxForeignProse = proseLength(document.body) / 2;
  const isForeign = (element: Element) =>
    isHiddenByMarkup(element) ||
    teasers.has(element) ||
    element.matches(FOREIGN_TAGS) ||
    (FOREIGN_NAMES.test(nameWords(element)) &&
      (/\bcomment/.test(nameWords(element)) || proseLength(element) <= maxForeignProse));
  const texts: PageText[] = [];
  let at: number | undefined;
  // What follows another page's linked heading is about that page.
  let end = Infinity;
  const visit = (parent: Element) => {
    for (let node = parent.firstChild; node && texts.length < MAX_TEXTS; node = node.nextSibling) {
      if (node === heading) at = texts.length;
      else if (node instanceof Element) {
        if (at !== undefined && isOtherHeadline(node)) end = Math.min(end, texts.length);
        if (node.contains(heading ?? null) || !isForeign(node)) visit(node);
      } else if (node instanceof Text) {
        let { data } = node;
        // A server-rendered template leaves comments between the pieces of one text.
        while (node.nextSibling instanceof Comment || node.nextSibling instanceof Text) {
          node = node.nextSibling;
          if (node instanceof Text) data += node.data;
        }
        if (/\S/.test(data))
          texts.push({ text: collapseWhitespace(data), element: parent, distance: 0, isNear: false });
      }
    }
  };
  visit(document.body);
  // Without a heading, the byline is where the running text begins.
  at ??= texts.findIndex(({ text }) => text.length >= MIN_PROSE_TEXT);
  let prose = 0;
  for (const [i, each] of texts.entries()) {
    each.distance = i < at ? i - at : i - at + 1;
    each.isNear =
      each.distance >= -NEAR.before && each.distance <= NEAR.after && i < end && prose < MAX_PROSE_ABOVE_BYLINE;
    if (i >= at && each.text.length >= MIN_PROSE_TEXT && !/\b(bio|author|editor)/.test(namesOf(each.element)))
      prose += each.text.length;
  }
  return texts;
});

const isOtherHeadline = (element: Element) =>
  element.matches('h1, h2, h3') &&
  element.matches('a[href]:not([href*="#"]) *, :has(a[href]:not([href*="#"]))') &&
  !element.querySelector(AUTHOR_LINK) &&
  !/\b(author|byline)/.test(namesOf(element)) &&
  textOf(element.querySelector('a') ?? element) === textOf(element);

/** Returns the blocks that lead to other pages by a linked heading. Their authors and dates are those pages'. */
function findTeasers(document: Document, heading?: Element): Set<Element> {
  const teasers = new Set<Element>();
  for (const linked of document.body.querySelectorAll(LINKED_HEADING)) {
    if (linked.closest(AUTHOR_LINK) || (linked.textContent ?? '').trim().length < 25) continue;
    let block = linked;
    for (let depth = 0; depth < 4; depth++) {
      const parent = block.parentElement;
      if (!parent || parent.contains(heading ?? document.body) || proseLength(parent) > MAX_TEASER_PROSE) break;
      block = parent;
    }
    teasers.add(block);
  }
  return teasers;
}

/** Returns the words that the markup has for an element and for the two around it. */
export const namesOf = memoize((element: Element): string =>
  [element, element.parentElement, element.parentElement?.parentElement]
    .map((each) => (each && each.localName !== 'body' && each.localName !== 'article' ? ownNamesOf(each) : ''))
    .join(' '),
);

const ownNamesOf = (element: Element) =>
  `${nameWords(element)} ${['itemprop', 'data-testid'].map((name) => element.getAttribute(name)?.toLowerCase() ?? '').join(' ')}`;

/** Returns the texts beside the headline, the nearest first. A byline is more often below it than above. */
export const nearestFirst = <T extends { distance: number }>(texts: T[]): T[] => {
  const cost = ({ distance }: T) => (distance < 0 ? -3 * distance : distance);
  return texts.toSorted((a, b) => cost(a) - cost(b));
};

/** True if the element is part of a paragraph that is too long for a byline. */
export const isInSentence = (element: Element) =>
  textOf(element.closest('p, li') ?? element).length > MAX_BYLINE_LENGTH &&
  !/\b(byline|author|date)/.test(namesOf(element));
