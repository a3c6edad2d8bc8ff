import { textOf } from '../../dom/text';
import { selfAndAncestors } from '../../dom/traversal';
import { hasSchemaType, schemaEntitiesIn } from '../../values/data/entities';
import { mainEntityOf } from '../../values/data/structured-data';
import { mainHeadingOf } from '../signals/zones';

/** The schema.org types that a whole page can be about, the more specific first. */
const SUBJECTS = ['Product', 'Recipe', 'JobPosting', 'Event', 'Movie', 'Book', 'Course', 'Application', 'Article'];
const BUY =
  /^\W*(add to (my )?(shopping )?(cart|bag|basket|trolley)|buy (it )?now|sold out|out of stock|ausverkauft|in den (warenkorb|einkaufswagen)|ajouter au panier|añadir (al carrito|a la cesta)|aggiungi al carrello|in winkelwagen|в корзину|カートに入れる|加入购物车)/i;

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
  const buttons = block?.querySelectorAll('button, input[type=submit], input[type=button], a[class*=cart i]') ?? [];
  return [...buttons].some((each) => BUY.test(textOf(each)) || BUY.test(each.getAttribute('value') ?? ''));
}
