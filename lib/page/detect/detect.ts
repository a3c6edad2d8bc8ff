import { sample } from '../../core/base/collections';
import { parseStatedTotal } from '../../core/clean/stated-total';
import type { Field, List, PageType } from '../../core/recipe/schema';
import { withDomCache } from '../dom/dom-cache';
import { baseUrlOf } from '../dom/link';
import { proseLength } from '../dom/prose';
import { textOf } from '../dom/text';
import { fieldSelector } from '../selector-gen/field-selector';
import { inferList } from './columns/infer-list';
import { findLists, itemsOfOtherPages, type ListCandidate } from './lists/find-lists';
import { isProse } from './lists/list-weight';
import { findTotalElement } from './paging/find-total';
import { findFirstPageUrl } from './paging/first-page';
import { inferPaging } from './paging/infer-paging';
import { looksLikeInfiniteScroll } from './paging/infinite-scroll';
import { findNextButton, findNextLink, type NextCandidate } from './paging/next-page';
import { lastPageNumber } from './paging/pagers';
import { dataRowsAround, dataRowsOf, dataTablesIn, isPlainTable } from './signals/data-tables';
import { mostTypical } from './signals/similarity';
import { WEIGHT } from './signals/weights';
import { zoneWeight } from './signals/zones';
import { mainListThreshold } from './single/main-list-threshold';
import { detectPageFields, MIN_ARTICLE_PROSE } from './single/page-fields';
import { findPairFields, withPairField } from './single/pair-fields';

/** The rest of a page's fields are offered one by one. */
const MAX_FIELDS = 10;

export interface Detection {
  /** An ordinary page type: the main list with its paging, or the fields of the one thing. */
  page: PageType;
  /** The main list's, also on an opened page, where `page` has fields all the same. */
  main?: PageType;
  /** Every field that a page about one thing offers, of which `page` has some. */
  fields: Field[];
  /** All the page's lists. A main one comes first. */
  lists: Element[][];
  /** The address of page 1, when this is a later one. */
  firstPage?: string;
}

/** What a person would want of a page. It needs no layout, and gives the same answer every time. */
export function detect(document: Document, url: string, opened = false): Detection {
  return withDomCache(() => {
    if (!document.body) return { page: {}, fields: [], lists: [] };
    const next = findNextLink(document, url);
    const found = findLists(document, next?.control);
    const [likeliest] = found;
    const isMain = likeliest && likeliest.weight > mainListThreshold(document, likeliest.items, next?.control);
    const listed = isMain ? mainList(likeliest.items, url, next) : undefined;
    const lists = found
      .filter((each) => (listed && each === likeliest) || isWorthOffering(each))
      .map(({ items }) => items);
    const listedTables = new Set(lists.map(dataRowsAround));
    lists.push(
      ...dataTablesIn(document).filter(
        (rows) => !listedTables.has(rows) && zoneWeight(rows[0] as Element) > WEIGHT.zone.navigation,
      ),
    );
    if (listed && !opened) return { ...listed, page: listed.main, fields: [], lists };

    const others = itemsOfOtherPages(found);
    const single = detectPageFields(document, baseUrlOf(document, url), others);
    const labels = findPairFields(document, others);
    // The next item's page may have other labels than this one.
    const fields = opened ? labels.reduce(withPairField, single) : single;
    const page: PageType = {
      ...(fields.length > 0 && { fields: limitFields(fields) }),
      ...(!opened && next?.isPagination && { next: inferPaging(next.control, url) }),
    };
    const hasText = !fields.some(({ read }) => read === 'article') && proseLength(document.body) > MIN_ARTICLE_PROSE;
    return {
      page,
      main: listed?.main,
      fields: [
        ...labels.filter(({ hasOnlyPairs: isSure }, i) => (opened ? !isSure && !i : !i)).map(({ field }) => field),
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
  const total = findTotalElement(items, !!paging, lastPageNumber(document, { next: paging }, url));
  const isShort = !!total && (parseStatedTotal(textOf(total)) ?? 0) > 1.2 * items.length;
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
    const rows = dataRowsAround(items);
    const asIs = !!rows && isPlainTable(rows);
    return inferList(asIs ? rows : items, baseUrlOf((items[0] as Element).ownerDocument, url), asIs);
  });
}

/** Menus, a text's paragraphs and the headings of tables are no table, unless they are all that the page has. */
const isWorthOffering = ({ items, weight }: ListCandidate) =>
  weight >= WEIGHT.list.minOffered &&
  !sample(items, 4).every((item) =>
    [item, item.nextElementSibling].some((each) => each instanceof HTMLTableElement && dataRowsOf(each).length),
  ) &&
  zoneWeight(mostTypical(items)) > WEIGHT.zone.navigation &&
  !(items[0]?.matches('p, li') && isProse(mostTypical(items)));

/** The long text, the picture and the labels keep their places however many labelled values come before them. */
function limitFields(fields: Field[]): Field[] {
  const kept = fields.filter(({ name, read }) => /^(description|text|image)$/.test(name) || read === 'pairs');
  const others = fields.filter((field) => !kept.includes(field)).slice(0, MAX_FIELDS - kept.length);
  return fields.filter((field) => kept.includes(field) || others.includes(field));
}
