import { sample, shareOf } from '../../../core/base/collections';
import { siteOf } from '../../../core/url/sites';
import { memoize } from '../../dom/dom-cache';
import { resolveUrl } from '../../dom/link';
import { proseLength } from '../../dom/prose';
import { textOf } from '../../dom/text';
import { byDocumentOrder, childrenOf, isInsideAny } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { hasSchemaType, schemaEntitiesIn } from '../../values/data/entities';
import { mainEntityOf } from '../../values/data/structured-data';
import { findLists } from '../lists/find-lists';
import { recordElementsFor } from '../lists/sibling-records';
import { contentPartsOf } from '../signals/content-parts';
import { zoneWeight } from '../signals/zones';
import { findArticleAuthor } from './article-author';
import { findArticleDate, findPublishedDate } from './article-date';
import { findArticleTitle } from './article-title';
import { isInSentence, namesOf } from './byline-texts';
import { mainListThreshold } from './main-list-threshold';
import { findVisiblePrice } from './product-price';
import { isForSale, mainEntityType, openGraphType } from './subject';

/** The running text that an article needs, by the number of other signs that it is one. */
const MIN_PROSE_BY_SIGNS = [2000, 600, 140];
/** The sections of an article have at least this much running text on average. */
const MIN_SECTION_PROSE = 250;

const HOME_PATH = /^\/([a-z]{2}([-_][a-z]{2})?\/?)?((index|default|home)\.\w+)?$/i;
const ARTICLE_PATH = /\/(blogs?|news|articles?|posts?|stor(y|ies)|(19|20)\d\d\/\d\d?)\/.*\p{L}{2}/iu;
const ARCHIVE_PATH =
  /\/(tags?|categor(y|ies)|topics?|authors?|archives?|page|search)(\/[^/]+)?\/?$|\/(blog|news|articles|posts|(19|20)\d\d(\/\d\d){0,2})\/?$/i;
const ARCHIVE_QUERY = /^\?(tag|cat|category|author|paged?|[sqm])=[^&]*$/;
const THREAD_PATH = /\/(forums?|threads|(show|view)(thread|topic))\b/i;
/** Every site has these pages, and they are long texts too. */
const STANDING_PAGE =
  /^(about( us| me)?|who we are|our (story|team|mission)|contact( us)?|careers|jobs|pricing|faqs?|frequently asked questions|imprint|impressum|über uns|kontakt|agb|datenschutz\S*|à propos|mentions légales|aviso legal|(our |website )?(privacy|cookies?|returns?|refund|shipping|accessibility|legal)( (and|&) \w+)?( policy| notice| statement)?|terms( (and|&) conditions| of \w+)?|disclaimer)$/i;
const OTHER_PAGE_TYPES = ['DiscussionForumPosting', 'QAPage', 'CollectionPage', 'SearchResultsPage', 'ProfilePage'];

/** True if the page is one article, and not a list, a home page, a thread, a product or a page such as "About us". */
export const isArticle = (document: Document, url: string) => verdictsOf(document)(url);

const verdictsOf = memoize((document: Document) => memoize((url: string) => !!document.body && judge(document, url)));

function judge(document: Document, url: string): boolean {
  const prose = proseLength(document.body);
  const title = prose >= Math.min(...MIN_PROSE_BY_SIGNS) && findArticleTitle(document);
  if (!title || isAboutOtherThing(document)) return false;
  const canonical = resolveUrl(document.querySelector('link[rel~=canonical i]')?.getAttribute('href') ?? url, url);
  const addresses = [url, canonical].flatMap((each) => URL.parse(each ?? '') ?? []);
  const [{ pathname = '', search = '' } = {}] = addresses;
  const [author, date] = [findArticleAuthor(document), findArticleDate(document)];
  if (!author?.signature && (STANDING_PAGE.test(title.value) || STANDING_PAGE.test(lastWordsOf(pathname))))
    return false;
  if (THREAD_PATH.test(pathname) && mainEntityType(document) !== 'Article') return false;
  const isStated = mainEntityType(document) === 'Article' || !!findPublishedDate(document);
  const hasArticlePath = addresses.some((each) => ARTICLE_PATH.test(each.pathname));
  // The address of a home page or an archive outweighs all but a whole byline.
  const hasIndexPath = search
    ? ARCHIVE_QUERY.test(search) && (HOME_PATH.test(pathname) || ARCHIVE_PATH.test(pathname))
    : HOME_PATH.test(pathname) || ARCHIVE_PATH.test(pathname);
  // An index may show its first article whole, under a heading that links to that article's own page.
  if (hasIndexPath && title.element?.matches('a[href] *, :has(a[href]:not([href^="#"]))')) return false;

  const hasEnoughProse = (entries: Element[]) => {
    const inEntries = new Set(entries);
    const shown = [author, date].filter((part) => part?.signature && !isInsideAny(part.signature, inEntries)).length;
    const signs = shown + Number(isStated) + Number(hasArticlePath);
    if (shown < (hasIndexPath ? 2 : entries.length ? 1 : 0)) return false;
    if (!isStated && !date?.signature && openGraphType(document) !== 'article' && hasOwnPrice(document)) return false;
    return proseBefore(document.body, entries[0]) >= (MIN_PROSE_BY_SIGNS[Math.min(signs, 2)] as number);
  };
  const isCertain =
    author?.signature && date?.signature && mainEntityOf(document.documentElement, 'Article').isHeadline;
  // Lists are costly to find, and can only speak against an article.
  return hasEnoughProse([]) && ((!!isCertain && !hasIndexPath) || hasEnoughProse(findEntries(document, addresses)));
}

/** An amount in a table or a sentence is only a figure of the text. */
function hasOwnPrice(document: Document): boolean {
  const price = findVisiblePrice(document, new Set());
  return !!price && (/price/.test(namesOf(price)) || !(price.closest('table, li') || isInSentence(price)));
}

const lastWordsOf = (path: string) => (/([^/.]+)(\.\w+|\/)?$/.exec(path)?.[1] ?? '').replace(/[-_]/g, ' ');

/** A review or a blog's recipe describes both an article and its subject, and is an article. */
function isAboutOtherThing(document: Document): boolean {
  const root = document.documentElement;
  const type = mainEntityType(document);
  if (mainEntityOf(root, 'Article').isHeadline) return type === 'Product' && isForSale(document);
  const isMarked = openGraphType(document) === 'article' || !!findPublishedDate(document);
  if (type) return type !== 'Article' && !(findPublishedDate(document) && findArticleAuthor(document)?.signature);
  return (
    openGraphType(document) === 'product' ||
    (isForSale(document) && !(findArticleAuthor(document)?.signature && isMarked)) ||
    schemaEntitiesIn(root).some((entity) => OTHER_PAGE_TYPES.some((other) => hasSchemaType(entity, other)))
  );
}

/** Returns the elements of the page's main list, unless its items are the sections of one text. */
function findEntries(document: Document, addresses: URL[]): Element[] {
  const [list] = findLists(document);
  if (!list || list.weight <= mainListThreshold(document, list.items)) return [];
  const recordOf = recordElementsFor(list.items);
  const records = sample(list.items, 12).map(recordOf);
  const sites = new Set(addresses.map(({ href }) => siteOf(href)));
  const leadsToOwnPage = (element: Element) =>
    [...element.querySelectorAll(':is(h1, h2, h3, h4) a[href], a[href]:has(h1, h2, h3, h4)')].some((link) => {
      const href = link.getAttribute('href') ?? '';
      const target = !href.includes('#') && resolveUrl(href, addresses[0]?.href ?? '');
      return !!target && sites.has(siteOf(target));
    });
  const isDated = (element: Element) =>
    !!element.querySelector('time') ||
    contentPartsOf(element).some((part) => textOf(part).length < 50 && kindOf(textOf(part)) === 'date');
  const areSections =
    records.flat().reduce((sum, element) => sum + proseLength(element), 0) >= MIN_SECTION_PROSE * records.length &&
    shareOf(records, (record) => record.some((element) => leadsToOwnPage(element) || isDated(element))) < 0.6;
  return areSections ? [] : list.items.flatMap(recordOf);
}

/** Measures the running text of the main content, up to an element or else to the end. */
function proseBefore(element: Element, end?: Element): number {
  const length = proseLength(element);
  if (!length || zoneWeight(element) < 1 || (end && (element === end || byDocumentOrder(end, element) < 0))) return 0;
  return childrenOf(element).reduce((sum, child) => sum - proseLength(child) + proseBefore(child, end), length);
}
