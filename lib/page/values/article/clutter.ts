import { isHiddenByMarkup, isScreenReaderOnly } from '../../dom/hidden';
import { nameWords } from '../../dom/name-words';
import { proseLength } from '../../dom/prose';
import { childrenOf } from '../../dom/traversal';

const CLUTTER_TAGS =
  'nav, aside, footer, figcaption, button, select, dialog, svg, video, audio, h1, .headerlink, ' +
  '[role=navigation], [role=complementary], [role=contentinfo], [role=dialog], [role=tooltip], ' +
  '[itemprop=author], [itemprop=caption], [itemprop=datePublished], [itemprop=dateModified], [itemprop=comment]';

/** A note or a warning is marked up as an aside, but belongs to the article. */
const ADMONITIONS = 'aside:is([role=note], [class*=admonition], [class*=warning], [class*=note])';

const words = (list: string) => new RegExp(`\\b(${list.replaceAll(' ', '|')})\\b`);
const CLUTTER_NAMES = words(
  [
    // These accompany a picture.
    '\\w*caption\\w* credits? attribution cutline gallery slideshow carousel',
    // These describe the article.
    'byline bio author authors dateline timestamp submitted dek standfirst subtitle kicker tags breadcrumbs? copyright',
    // These lead to other pages.
    'related\\w* trending popular recommend\\w* recirc\\w* teasers? outbrain taboola \\w*nav navbar navigation \\w*menu pagination',
    // These are adverts and calls to action.
    'newsletter subscribe subscription signup cta promo advert\\w* ad ads sponsored share sharing comments cookie consent',
    // These are only shown on demand.
    'tooltip popover hovercard modal popup print',
  ].join(' '),
);
/** Matches a card that opens when a link is hovered. Both words are needed, because the link often has the first. */
const HOVER_CARD = /\b(rollover|hover)\b.*\b(block|card|content|box)\b/;

/** An element with this share of the page's prose wraps the article, whatever its name. */
const WRAPPER_SHARE = 0.4;
/** An element with the headline and more prose than this wraps the article too. */
const MAX_HEADER_PROSE = 500;

/** Removes what the markup shows is not the article. Readability finds the right container, but keeps most of this. */
export function removeClutter(body: Element): void {
  const maxClutterProse = WRAPPER_SHARE * proseLength(body);
  const heading = body.querySelector('h1');
  const story = heading?.closest('article');
  const marked = body.querySelector('[itemprop=articleBody]');
  const isWrapper = (element: Element) =>
    proseLength(element) > maxClutterProse ||
    element.contains(marked) ||
    (element.contains(heading) && proseLength(element) > MAX_HEADER_PROSE);
  const isOtherStory = (element: Element) =>
    element.localName === 'article' && !!story && !story.contains(element) && !element.contains(story);
  const visit = (parent: Element) => {
    for (const child of childrenOf(parent)) {
      const isUnwanted = (isClutter(child) || isOtherStory(child)) && !isWrapper(child);
      if (isUnwanted || isHiddenByMarkup(child) || isScreenReaderOnly(child)) child.remove();
      // Readability would remove these by their tag or id, so both are neutralised.
      else if (child.matches(ADMONITIONS) || isNamedAfterHeading(child)) visit(protectFromReadability(child));
      // Code is left alone, because syntax highlighting uses class names such as "comment".
      else if (!child.matches('pre, code')) visit(child);
    }
  };
  visit(body);
}

function protectFromReadability(element: Element): Element {
  element.removeAttribute('id');
  if (element.localName !== 'aside') return element;
  const quote = element.ownerDocument.createElement('blockquote');
  quote.append(...element.childNodes);
  element.replaceWith(quote);
  return quote;
}

function isClutter(element: Element): boolean {
  if (element.matches(ADMONITIONS) || isNamedAfterHeading(element)) return false;
  const names = nameWords(element);
  if (HOVER_CARD.test(names) || element.matches(CLUTTER_TAGS)) return !isSection(element);
  // Words inside a sentence or a quotation belong to the text, whatever their class.
  return CLUTTER_NAMES.test(names) && !isInSentence(element) && !element.closest('blockquote');
}

/** True if the id is made from the heading, as in manuals. Such a section may really be about cookies or printing. */
function isNamedAfterHeading(element: Element): boolean {
  const heading = element.matches('h2, h3, h4, h5') ? element : element.querySelector(':scope > :is(h2, h3, h4, h5)');
  const letters = (text: string) => text.toLowerCase().replace(/[^a-z]/g, '');
  const isBox = /^(comments|related(posts|articles|stories)?|newsletter|share)$/.test(letters(element.id));
  return !!element.id && !isBox && letters(heading?.textContent ?? '') === letters(element.id);
}

/** Some sites head every section with an `h1`. */
const isSection = (element: Element) => element.localName === 'h1' && !!element.previousElementSibling?.matches('p');

const isInSentence = (element: Element) =>
  element.matches('p :is(a, span, em, b, i, strong)') &&
  [element.previousSibling, element.nextSibling].some((node) => node instanceof Text && /\p{L}/u.test(node.data));
