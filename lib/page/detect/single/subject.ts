import { kindOf } from '../../dom/kinds';
import { nameWords } from '../../dom/name-words';
import { proseIn } from '../../dom/prose';
import { textOf } from '../../dom/text';
import { childrenOf, isAmong, lineage } from '../../dom/tree';
import { byDocumentOrder } from '../../select/css';
import { headerRowOf } from '../../select/table-header';
import { subjectOf } from '../../values/data/read-data';
import { isOfType, thingsIn } from '../../values/data/things';
import { captionOf, isBeside, isProse } from '../lists/list-weight';
import { recordsOf } from '../lists/records';
import { ownWords, partsOf, typicalOf } from '../signals/shapes';
import { WEIGHT } from '../signals/weights';
import { headingOf, zoneOf } from '../signals/zones';
import { contentOf } from './shown-values';

/** The types of structured data that a whole page can be about, the more particular first. */
const SUBJECTS = ['Product', 'Recipe', 'JobPosting', 'Event', 'Movie', 'Book', 'Course', 'Application', 'Article'];
const BUY =
  /^\W*(add to (my )?(shopping )?(cart|bag|basket|trolley)|buy (it )?now|sold out|out of stock|ausverkauft|in den (warenkorb|einkaufswagen)|ajouter au panier|añadir (al carrito|a la cesta)|aggiungi al carrello|in winkelwagen|в корзину|カートに入れる|加入购物车)/i;

/** What readers say under an article or a product. */
const TALK = /\b(comments?|commentlist|reviews|responses|replies|thoughts on|kommentare|disqus)\b/;

/** The type of the one thing that the page's structured data describes. A list's items are described many at a time. */
export function subjectType(document: Document): string | undefined {
  const root = document.documentElement;
  const isAlone = (type: string) => {
    const { things } = subjectOf(root, type);
    // A paywall is described as a product without a price.
    const isPaywall = type === 'Product' && !things.some((thing) => thing.offers || thing.hasVariant);
    return (
      things.length > 0 &&
      !isPaywall &&
      things.length === thingsIn(root).filter((thing) => isOfType(thing, type)).length
    );
  };
  // A site describes its own business on every page.
  return [...SUBJECTS, 'LocalBusiness'].find((type) => subjectOf(root, type).isHeadline) ?? SUBJECTS.find(isAlone);
}

export const openGraphType = (document: Document) =>
  /article|product/.exec(document.querySelector('meta[property="og:type"]')?.getAttribute('content') ?? '')?.[0];

/** A button that buys the thing that the page is about: it is nearer to the heading than the list is. */
export function isForSale(document: Document, item?: Element): boolean {
  const heading = headingOf(document);
  const block = heading && lineage(heading, document.body).findLast((each) => !item || !each.contains(item));
  const buttons = block?.querySelectorAll('button, input[type=submit], input[type=button], a[class*=cart i]') ?? [];
  return [...buttons].some((each) => BUY.test(textOf(each)) || BUY.test(each.getAttribute('value') ?? ''));
}

/** What a list must weigh to be the main one. The more the page is about one thing, the more. */
export function weightToBeat(document: Document, items: Element[], pager?: Element): number {
  const { single } = WEIGHT;
  const { before, after } = proseAround(document, items);
  const example = typicalOf(items);
  const type = subjectType(document);
  const isTalk =
    lineage(example, document.body).some((each) => TALK.test(nameWords(each))) ||
    TALK.test(captionOf(items).toLowerCase());
  const forSale = isForSale(document, items[0]);
  const isData = !!headerRowOf(example) && items.reduce((sum, item) => sum + textOf(item).length, 0) > before + after;
  const isPriced = !type && partsOf(example).some((part) => kindOf(textOf(part)) === 'money');
  const leads = !isTalk && !isProse(example) && ((pager && isBeside(pager, items)) || isData || isPriced);
  const recordOf = recordsOf(items);
  const records = new Set(items.flatMap(recordOf));
  const heading = headingOf(document);
  const own = contentOf(document).filter(
    (part) => (!heading?.contains(part) && !pager?.parentElement?.contains(part)) || isAmong(part, records),
  );
  const letters = (parts: Element[]) => parts.reduce((sum, part) => sum + ownWords(part).length, 0);
  const isAlone =
    !type &&
    !forSale &&
    !isTalk &&
    !isProse(example) &&
    !(example.matches('p') && (proseIn(example) > 0 || !example.querySelector('a, br'))) &&
    (items.length > 2 || !!example.querySelector('a[href]')) &&
    letters(own.filter((part) => isAmong(part, records))) > 0.7 * letters(own);
  return (
    single.base *
    (isAlone ? single.alone : 1) *
    (1 + ((before + single.proseAfter * after) * (leads ? single.proseBesideMain : 1)) / single.proseLetters) *
    (type ? single.described : openGraphType(document) ? single.openGraph : 1) *
    (forSale ? single.forSale : 1) *
    (isTalk && (type || before > single.proseLetters) ? single.discussed : 1)
  );
}

/** The running text of the page's content, outside the items. What stands between them counts as before. */
function proseAround(document: Document, items: Element[]): { before: number; after: number } {
  const prose = { before: 0, after: 0 };
  // Paragraphs are running text, even when they are the best list that the page has.
  const [inList, last] = isProse(typicalOf(items)) ? [new Set()] : [new Set(items), items.at(-1)];
  const visit = (element: Element) => {
    if (inList.has(element) || !proseIn(element) || zoneOf(element) < 1) return;
    const children = childrenOf(element);
    const own = children.reduce((rest, child) => rest - proseIn(child), proseIn(element));
    if (own) prose[last && byDocumentOrder(last, element) < 0 ? 'after' : 'before'] += own;
    children.forEach(visit);
  };
  if (document.body) visit(document.body);
  return prose;
}
