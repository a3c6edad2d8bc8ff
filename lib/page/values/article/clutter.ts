import { nameWords } from '../../dom/name-words';
import { proseLength } from '../../dom/prose';
import { isHiddenByMarkup, isScreenReaderOnly } from '../../dom/text';
import { childrenOf } from '../../dom/traversal';

const CLUTTER_TAGS =
  'nav, aside, footer, figcaption, button, select, dialog, svg, video, audio, h1, .headerlink, ' +
  '[role=navigation], [role=complementary], [role=contentinfo], [role=dialog], [role=tooltip], ' +
  '[itemprop=author], [itemprop=caption], [itemprop=datePublished], [itemprop=dateModified], [itemprop=comment]';

/** A warning is set apart, and belongs to the text. */
const ADMONITIONS = 'aside:is([role=note], [class*=admonition], [class*=warning], [class*=note])';

const words = (list: string) => new RegExp(`\\b(${list.replaceAll(' ', '|')})\\b`);
const CLUTTER_NAMES = words(
  [
    // Beside a picture.
    '\\w*caption\\w* credits? attribution cutline gallery slideshow carousel',
    // About the article.
    'byline bio author authors dateline timestamp submitted dek standfirst subtitle kicker tags breadcrumbs? copyright',
    // Ways to other pages.
    'related\\w* trending popular recommend\\w* recirc\\w* teasers? outbrain taboola \\w*nav navbar navigation \\w*menu pagination',
    // Appeals.
    'newsletter subscribe subscription signup cta promo advert\\w* ad ads sponsored share sharing comments cookie consent',
    // Shown only now and then.
    'tooltip popover hovercard modal popup print',
  ].join(' '),
);
/** A card that a link opens under the pointer. The link itself often has the same name. */
const HOVER_CARD = /\b(rollover|hover)\b.*\b(block|card|content|box)\b/;

/** Whatever its name, an element with this share of the page's prose is a wrapper of the article. */
const WRAPPER_SHARE = 0.4;
/** So is one that holds the headline and more prose than this. */
const MAX_HEADER_PROSE = 500;

/** Takes out of a page what its markup says is not the article. Readability finds the place, but keeps most of this. */
export function removeClutter(body: Element): void {
  const most = WRAPPER_SHARE * proseLength(body);
  const heading = body.querySelector('h1');
  const story = heading?.closest('article');
  const marked = body.querySelector('[itemprop=articleBody]');
  const isWrapper = (element: Element) =>
    proseLength(element) > most ||
    element.contains(marked) ||
    (element.contains(heading) && proseLength(element) > MAX_HEADER_PROSE);
  const isOtherStory = (element: Element) =>
    element.localName === 'article' && !!story && !story.contains(element) && !element.contains(story);
  const visit = (parent: Element) => {
    for (const child of childrenOf(parent)) {
      const stray = (isClutter(child) || isOtherStory(child)) && !isWrapper(child);
      if (stray || isHiddenByMarkup(child) || isScreenReaderOnly(child)) child.remove();
      // Readability would judge these again by their tag and id.
      else if (child.matches(ADMONITIONS) || isNamedAfterHeading(child)) visit(protectFromReadability(child));
      // Code is marked up with such names as "comment".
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
  // A name inside a sentence, or in a quotation, is about words that belong there.
  return CLUTTER_NAMES.test(names) && !isInSentence(element) && !element.closest('blockquote');
}

/** Manuals make a section's id of its heading, which can be about cookies or printing. */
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
