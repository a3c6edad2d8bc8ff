import { isOneOf, sample } from '../../core/base/collections';
import { parseStatedTotal } from '../../core/clean/stated-total';
import { readsAs } from '../../core/recipe/read';
import type { Field, List, PageType } from '../../core/recipe/schema';
import { withDomCache } from '../dom/dom-cache';
import { baseUrlOf } from '../dom/link';
import { proseLength } from '../dom/prose';
import { textOf } from '../dom/text';
import { lineSourceOf } from '../select/line-rows';
import { fieldSelector } from '../selector-gen/field-selector';
import { inferList } from './columns/infer-list';
import { postList } from './columns/post-list';
import { findDiscussion, offersDiscussion, withDiscussion } from './lists/find-discussion';
import { findLists, itemsOfOtherPages } from './lists/find-lists';
import { isProse, type ListCandidate } from './lists/list-weight';
import { findStatedTotal, isPlausibleTotal } from './paging/find-total';
import { findFirstPageUrl } from './paging/first-page';
import { inferPaging } from './paging/infer-paging';
import { looksLikeInfiniteScroll } from './paging/infinite-scroll';
import { findNextButton, findNextLink, type NextCandidate } from './paging/next-page';
import { lastPageNumber } from './paging/pagers';
import { dataRowsAround, dataRowsOf, dataTablesIn, isPlainTable } from './signals/data-tables';
import { mostTypical } from './signals/similarity';
import { WEIGHT } from './signals/weights';
import { zoneWeight } from './signals/zones';
import { withContactFields } from './single/contact-fields';
import { withFormFields } from './single/form-fields';
import { findIdField, type LinkedName } from './single/linked-item';
import { mainListThreshold } from './single/main-list-threshold';
import { detectPageFields, MIN_ARTICLE_PROSE } from './single/page-fields';
import { findPairFields, withPairField } from './single/pair-fields';
import { isForSale, statesOneOffer } from './single/subject';

/** A page's further fields are left out of the table, and are suggested one by one. */
const MAX_FIELDS = 10;

export interface Detection {
  /** The detected page type: the main list with its paging, or the fields of a single item. */
  page: PageType;
  /** The page type of the main list. It is also set on a detail page, where `page` has the item's fields. */
  main?: PageType;
  /** The page as one row, if it is an opened page whose `page` is a list. */
  single?: PageType;
  /** Every field found on a single-item page, including those that `page` leaves out. */
  fields: Field[];
  /** All the page's lists, with the main list first if there is one. */
  lists: Element[][];
  /** The address of page 1, when this is a later one. */
  firstPage?: string;
  /** True if `main` lists the posts of a discussion. */
  isDiscussion?: boolean;
}

/**
 * Finds the table that a person most likely wants from a page. It is deterministic and needs no layout. `isDetailPage`
 * is true for a detail page, and `linkedName` is the item's name as the link to it showed it.
 */
export function detect(document: Document, url: string, isDetailPage = false, linkedName?: LinkedName): Detection {
  return withDomCache(() => {
    if (!document.body) return { page: {}, fields: [], lists: [] };
    const next = findNextLink(document, url);
    const repeated = findLists(document, next?.control);
    const discussion = findDiscussion(document, url);
    const isDiscussion =
      !!discussion &&
      offersDiscussion(
        discussion,
        url,
        isDetailPage,
        statesOneOffer(document) || isForSale(document, discussion.items[0]),
      );
    const found = discussion ? withDiscussion(repeated, discussion, isDiscussion) : repeated;
    const [likeliest] = found;
    const isMain =
      likeliest &&
      (likeliest.items === discussion?.items
        ? isDiscussion
        : likeliest.weight > mainListThreshold(document, likeliest.items, next?.control));
    const listed = isMain ? mainList(likeliest.items, url, next) : undefined;
    const lists = found
      .filter((each) => (listed && each === likeliest) || each.items === discussion?.items || isWorthOffering(each))
      .map(({ items }) => items);
    const listedTables = new Set(lists.map(dataRowsAround));
    lists.push(
      ...dataTablesIn(document).filter(
        (rows) => !listedTables.has(rows) && zoneWeight(rows[0] as Element) > WEIGHT.zone.navigation,
      ),
    );
    if (listed && !isDetailPage) return { ...listed, page: listed.main, fields: [], lists, isDiscussion };

    const foreignItems = itemsOfOtherPages(found);
    const single = detectPageFields(document, baseUrlOf(document, url), foreignItems, linkedName);
    const pairFields = findPairFields(document, foreignItems, isDetailPage ? undefined : 1);
    // Other detail pages may have other labels, so whole blocks are read in place of this page's single values.
    const paired = isDetailPage ? pairFields.reduce(withPairField, single) : single;
    const own = withFormFields(withContactFields(paired, document, baseUrlOf(document, url), foreignItems), document);
    const id = isDetailPage ? findIdField(document, url, own, foreignItems) : undefined;
    const fields = id ? [...own, id] : own;
    const page: PageType = {
      ...(fields.length > 0 && { fields: limitFields(fields) }),
      ...(!isDetailPage && next?.isPagination && { next: inferPaging(next.control, url) }),
    };
    const hasText = !fields.some(({ read }) => read === 'article') && proseLength(document.body) > MIN_ARTICLE_PROSE;
    return {
      page,
      main: listed?.main,
      isDiscussion,
      fields: [
        ...pairFields
          .filter(({ hasOnlyPairs }, i) => (isDetailPage ? !hasOnlyPairs && !i : !i))
          .map(({ field }) => field),
        ...fields,
        ...(hasText ? [{ name: 'main text', read: 'article' }] : []),
      ],
      lists,
    };
  });
}

function mainList(items: Element[], url: string, link?: NextCandidate) {
  const document = (items[0] as Element).ownerDocument;
  const list = listForItems(items, url);
  if (!list.fields?.length) return;
  const control = (link ?? findNextButton(items, url))?.control;
  const paging = control && inferPaging(control, url);
  const firstPage = findFirstPageUrl(document, url);
  const { total: stated = 0, element } = findStatedTotal(items) ?? {};
  const isPlausible =
    stated >= items.length &&
    isPlausibleTotal(stated, items.length, !!paging, lastPageNumber(document, { next: paging }, url));
  const total = isPlausible && element && parseStatedTotal(textOf(element)) === stated ? element : undefined;
  const isShort = stated > 1.2 * items.length;
  const next =
    paging ?? (!firstPage && (isShort || looksLikeInfiniteScroll(items)) ? { by: 'scroll' as const } : undefined);
  const main: PageType = {
    lists: [list],
    ...(next && { next }),
    ...(total && { total: { selector: fieldSelector(total, document, [document]).selector } }),
  };
  return { main, firstPage };
}

export function listForItems(items: Element[], url: string): List {
  return withDomCache(() => {
    const document = (items[0] as Element).ownerDocument;
    const base = baseUrlOf(document, url);
    const discussion = findDiscussion(document, url);
    if (discussion && discussion.items.length === items.length && discussion.items[0] === items[0])
      return postList(discussion, base);
    if (lineSourceOf(items[0] as Element)) return inferList(items, base, true);
    const rows = dataRowsAround(items);
    const asIs = !!rows && isPlainTable(rows);
    return inferList(asIs ? rows : items, base, asIs);
  });
}

/** Menus, paragraphs and the headings of tables repeat too, but are not offered as further lists. */
const isWorthOffering = ({ items, weight }: ListCandidate) =>
  weight >= WEIGHT.list.minOffered &&
  !sample(items, 4).every((item) =>
    [item, item.nextElementSibling].some((each) => each instanceof HTMLTableElement && dataRowsOf(each).length),
  ) &&
  zoneWeight(mostTypical(items)) > WEIGHT.zone.navigation &&
  !(items[0]?.matches('p, li') && isProse(mostTypical(items)));

/** Limits the fields, but always keeps the long text, the picture, the label blocks and a form's values, which come last. */
function limitFields(fields: Field[]): Field[] {
  const kept = fields.filter(
    ({ name, read }) => isOneOf(name, 'description', 'text', 'image') || readsAs(read, 'pairs', 'value'),
  );
  // A sale must not cost a column that the page has on other days.
  const limit = MAX_FIELDS + Number(fields.some(({ read }) => read === 'old-price'));
  const others = fields
    .filter((field) => !kept.includes(field))
    .slice(0, limit - kept.filter(({ read }) => read !== 'value').length);
  return fields.filter((field) => kept.includes(field) || others.includes(field));
}
