import { memoize } from '../../dom/dom-cache';
import { isHiddenByMarkup } from '../../dom/hidden';
import { nameWords } from '../../dom/name-words';
import { unlinkedTextLength } from '../../dom/text-length';
import { collapseWhitespace } from '../../dom/whitespace';
import { WEIGHT } from './weights';

const NAVIGATION_TAGS = 'nav, footer, header, [role=navigation], [role=contentinfo], [role=banner], [role=menu]';
const NAVIGATION_NAMES =
  /\b(\w*menu|\w*nav|navbar|navigation|footer|masthead|breadcrumbs?|cookies?|consent|toc|announcement bar|dropdown)\b/;
const FILTER_NAMES = /\b(filters?|facets?|refinements?)\b/;
const DIALOG_TAGS = 'dialog:not([open]), [role=dialog]';
const ARIA_HIDDEN = '[aria-hidden=true]';
const HIDDEN_NAMES = /\b(modal|popup|drawer|offcanvas|minicart)\b/;
const ASIDE_TAGS = 'aside, [role=complementary]';
const ASIDE_NAMES =
  /\b(side ?bar|aside|related|recommend\w*|similar|upsells?|cross ?sells?|recently|popular|trending|carousel|slider|swiper|slick|marquee|ticker|references|reflist|footnotes)\b/;

const TITLE_START_LENGTH = 40;
const MAX_OWN_HEADINGS = 3;

/** Returns the heading that says what a page is about. It skips logos, which can be an `h1` too. */
export const mainHeadingOf = memoize((document: Document): Element | undefined => {
  const all = [...document.querySelectorAll('h1')].filter((each) => /[\p{L}\p{N}]/u.test(each.textContent ?? ''));
  const isLogo = (each: Element) =>
    /\b(logo|site (title|name))\b/.test(nameWords(each)) || !!each.querySelector('a[href="/"]');
  const shown = all.filter((each) => !isLogo(each) && !each.closest(`nav, footer, aside, [hidden], ${DIALOG_TAGS}`));
  // While a pop-up is open, the whole page is hidden from screen readers.
  const announced = shown.filter((each) => !each.closest(ARIA_HIDDEN));
  const proper = announced.length || !document.querySelector('[role=dialog], [aria-modal], dialog') ? announced : shown;
  const first = proper.find((each) => each.closest('main, article, [role=main]')) ?? proper[0];
  // Pop-ups and menus have headings of the first level too. The title tells which one is the page's own.
  const title = collapseWhitespace(document.title).toLowerCase();
  const isInTitle = (each: Element) => {
    const text = collapseWhitespace(each.textContent ?? '').toLowerCase();
    return (
      title.includes(text.slice(0, TITLE_START_LENGTH)) && (text.length > 0.3 * title.length || title.startsWith(text))
    );
  };
  if (!first || proper.length < 2 || isInTitle(first)) return first ?? headingMatchingTitle(document);
  // Some sites head each card or menu with an `h1`, and the page itself with a lesser heading.
  return (
    proper.find(isInTitle) ?? (proper.length > MAX_OWN_HEADINGS ? headingMatchingTitle(document) : undefined) ?? first
  );
});

function headingMatchingTitle(document: Document): Element | undefined {
  const title = collapseWhitespace(document.title);
  const shared = collapseWhitespace(
    document.querySelector('meta[property="og:title"]')?.getAttribute('content') ?? title,
  );
  const opens = (whole: string, text: string) =>
    whole.startsWith(text) && /^($|\s*[|–—:·-])/.test(whole.slice(text.length));
  // A site may put its name before the shared title and after the document's.
  const names = (text: string) =>
    text.length > 3 && (opens(shared, text) || (opens(title, text) && shared.endsWith(text)));
  return [...document.querySelectorAll('h2, h3, [itemprop=name], [class*=title i]')].find(
    (each) =>
      each.childElementCount < 3 && names(collapseWhitespace(each.textContent ?? '')) && !each.closest('nav, footer'),
  );
}

const mainOf = memoize((document: Document) => document.querySelector('main, [role=main]'));

/** Returns the outermost asides beside a marked main content with the heading. They are not the content, however long. */
export const asidesBesideMain = memoize((document: Document): Element[] => {
  const main = mainOf(document);
  if (!main?.contains(mainHeadingOf(document) ?? null)) return [];
  return [...document.querySelectorAll(`:is(${ASIDE_TAGS}):not(:is(${ASIDE_TAGS}) *)`)].filter(
    (each) => !main.contains(each) && !each.contains(main),
  );
});

/** Returns 1 for an element in the main content, and less for one in a menu, a sidebar or hidden markup. */
export const zoneWeight = memoize((element: Element): number => {
  const parent = element.parentElement;
  return parent && element.localName !== 'body' ? Math.min(zoneWeight(parent), ownZoneWeight(element)) : 1;
});

function ownZoneWeight(element: Element): number {
  const names = nameWords(element);
  const zone =
    isHiddenByMarkup(element) ||
    element.matches(DIALOG_TAGS) ||
    (element.matches(ARIA_HIDDEN) && !mainHeadingOf(element.ownerDocument)?.closest(ARIA_HIDDEN)) ||
    HIDDEN_NAMES.test(names)
      ? WEIGHT.zone.hidden
      : element.matches(NAVIGATION_TAGS) || NAVIGATION_NAMES.test(names) || isFilter(element, names)
        ? WEIGHT.zone.navigation
        : element.matches(ASIDE_TAGS) || ASIDE_NAMES.test(names)
          ? WEIGHT.zone.aside
          : 1;
  return zone < 1 && wrapsContent(element) ? 1 : zone;
}

/** A "filter" container with several linked pictures holds the filtered results, and not the controls. */
const isFilter = (element: Element, names: string) => FILTER_NAMES.test(names) && !element.querySelectorAll('a img')[3];

/** True if the element holds the main content, since a layout wrapper is often named after its sidebar or menu. */
function wrapsContent(element: Element): boolean {
  const document = element.ownerDocument;
  if (element.contains(mainHeadingOf(document) ?? null) || element.contains(mainOf(document))) return true;
  if (asidesBesideMain(document).includes(element)) return false;
  const whole = mainOf(document)?.contains(element) ? (mainOf(document) as Element) : document.body;
  return (
    !element.matches(NAVIGATION_TAGS) && unlinkedTextLength(element) > Math.max(500, 0.6 * unlinkedTextLength(whole))
  );
}
