import { textOf } from '../../dom/text';
import { elementOf, isInsideAny, selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { hasSchemaType, schemaEntitiesIn } from '../../values/data/entities';
import { mainEntityOf, readStructuredData } from '../../values/data/structured-data';
import { contentPartsOf } from '../signals/content-parts';
import { mainHeadingOf, zoneWeight } from '../signals/zones';
import { buyButtonsOf } from './buy-buttons';
import { ownSkusOf, type ShownSku } from './product-sku';

/** The schema.org types that a whole page can be about, the more specific first. */
const SUBJECTS = ['Product', 'Recipe', 'JobPosting', 'Event', 'Movie', 'Book', 'Course', 'Application', 'Article'];
const MAX_OWN_BUTTONS = 3;
/** A product may have the shop's code and its maker's. */
const MAX_OWN_CODES = 2;
const MAX_PARTS = 3000;

/** Returns the type of the single item that structured data describes. Many entities of one type are a list's items. */
export function mainEntityType(document: Document): string | undefined {
  const root = document.documentElement;
  const isAlone = (type: string) => {
    const { things: entities } = mainEntityOf(root, type);
    // News sites describe their paywall as a product without a price.
    const isPaywall = type === 'Product' && !entities.some((entity) => entity.offers || entity.hasVariant);
    return (
      entities.length > 0 &&
      !isPaywall &&
      entities.length === schemaEntitiesIn(root).filter((entity) => hasSchemaType(entity, type)).length
    );
  };
  // A business counts only if the heading names it, because a site describes its own business on every page.
  return [...SUBJECTS, 'LocalBusiness'].find((type) => mainEntityOf(root, type).isHeadline) ?? SUBJECTS.find(isAlone);
}

export const openGraphType = (document: Document) =>
  /article|product/.exec(document.querySelector('meta[property="og:type"]')?.getAttribute('content') ?? '')?.[0];

/** True if a buy button is nearer to the heading than the list `item` is, so that it buys the page's own product. */
export function isForSale(document: Document, item?: Element): boolean {
  const heading = mainHeadingOf(document);
  const block = heading && selfAndAncestors(heading, document.body).findLast((each) => !item || !each.contains(item));
  return buyButtonsOf(document).some((each) => block?.contains(each));
}

/** True if the page has only a buy button or two, in its main content and in none of these items. */
export function hasOwnBuyButton(document: Document, items: Set<Element>): boolean {
  const buttons = buyButtonsOf(document).filter((each) => zoneWeight(each) === 1);
  return buttons.length > 0 && buttons.length <= MAX_OWN_BUTTONS && !buttons.some((each) => isInsideAny(each, items));
}

/** True if the page shows a product code of its own. A list of products shows none, or one for each item. */
export function showsOwnSku(document: Document, items: Set<Element>): boolean {
  if (mainEntityType(document) === 'Article' || openGraphType(document) === 'article') return false;
  const isByHeading = ({ target }: ShownSku) => !!mainHeadingOf(document)?.parentElement?.contains(target);
  const own = ownSkusOf(document, items).filter((each) => each.isSure || isByHeading(each));
  const count = new Set(own.map(({ code }) => code)).size;
  // A product that cannot be bought has no price, and only the plainest labels tell its page from a document's.
  const isOfShop = () =>
    own.some(({ label }) => /^(sku|asin)/i.test(label?.start ?? '')) ||
    contentPartsOf(document.body, MAX_PARTS).some((part) => kindOf(textOf(part)) === 'money');
  return (
    count > 0 &&
    count <= MAX_OWN_CODES &&
    !own.every(({ target }) => isInsideAny(elementOf(target), items) && count > 1) &&
    isOfShop()
  );
}

/** True if the page's data offers one product at one price. A category that poses as a product has a range. */
export function statesOneOffer(document: Document): boolean {
  const has = (...paths: string[]) =>
    paths.some((path) => readStructuredData(document.documentElement, path, '').length);
  if (openGraphType(document) === 'product' && has('product:price:amount', 'og:price:amount')) return true;
  return (
    mainEntityType(document) === 'Product' &&
    (has('Product.sku', 'Product.gtin13') ||
      (has('Product.offers.price') && has('Product.mpn', 'Product.productID', 'Product.offers.availability')))
  );
}
