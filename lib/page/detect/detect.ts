import { sample } from '../../core/base/collections';
import { statedTotal } from '../../core/clean/stated-total';
import type { Field, List, PageType } from '../../core/recipe/schema';
import { baseOf } from '../dom/link';
import { whileUnchanged } from '../dom/memory';
import { proseIn } from '../dom/prose';
import { textOf } from '../dom/text';
import { fieldSelector } from '../selector-gen/field-selector';
import { tableOf } from './columns/columns';
import { isProse } from './lists/list-weight';
import { type Candidate, findLists, otherThings } from './lists/lists';
import { looksEndless } from './paging/endless';
import { firstPageOf } from './paging/first-page';
import { lastPageNumber } from './paging/last-page';
import { type FoundNext, findButton, findNext } from './paging/next-page';
import { pagingBy } from './paging/paging';
import { findTotal } from './paging/stated-total';
import { typicalOf } from './signals/shapes';
import { dataRowsOf, dataTablesIn, isPlainTable, tableAround } from './signals/tables';
import { WEIGHT } from './signals/weights';
import { zoneOf } from './signals/zones';
import { labelsOf, withEveryLabel } from './single/every-label';
import { ARTICLE_LETTERS, pageFields } from './single/page-fields';
import { weightToBeat } from './single/subject';

/** The rest of a page's fields are offered one by one. */
const MOST_FIELDS = 10;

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
  return whileUnchanged(() => {
    if (!document.body) return { page: {}, fields: [], lists: [] };
    const next = findNext(document, url);
    const found = findLists(document, next?.control);
    const [likeliest] = found;
    const isMain = likeliest && likeliest.weight > weightToBeat(document, likeliest.items, next?.control);
    const listed = isMain ? mainList(likeliest.items, url, next) : undefined;
    const lists = found
      .filter((each) => (listed && each === likeliest) || isWorthOffering(each))
      .map(({ items }) => items);
    const listedTables = new Set(lists.map(tableAround));
    lists.push(
      ...dataTablesIn(document).filter(
        (rows) => !listedTables.has(rows) && zoneOf(rows[0] as Element) > WEIGHT.zone.furniture,
      ),
    );
    if (listed && !opened) return { ...listed, page: listed.main, fields: [], lists };

    const others = otherThings(found);
    const single = pageFields(document, baseOf(document, url), others);
    const labels = labelsOf(document, others);
    // The next item's page may have other labels than this one.
    const fields = opened ? labels.reduce(withEveryLabel, single) : single;
    const page: PageType = {
      ...(fields.length > 0 && { fields: firstOf(fields) }),
      ...(!opened && next?.paged && { next: pagingBy(next.control, url) }),
    };
    const hasText = !fields.some(({ read }) => read === 'article') && proseIn(document.body) > ARTICLE_LETTERS;
    return {
      page,
      main: listed?.main,
      fields: [
        ...labels.filter(({ isSure }, i) => (opened ? !isSure && !i : !i)).map(({ field }) => field),
        ...fields,
        ...(hasText ? [{ name: 'main text', read: 'article' }] : []),
      ],
      lists,
    };
  });
}

function mainList(items: Element[], url: string, link?: FoundNext) {
  const document = (items[0] as Element).ownerDocument;
  const list = listOf(items, url);
  if (!list.fields?.length) return;
  const control = (link ?? findButton(items, url))?.control;
  const paging = control && pagingBy(control, url);
  const firstPage = firstPageOf(document, url);
  const total = findTotal(items, !!paging, lastPageNumber(document, { next: paging }, url));
  const isShort = !!total && (statedTotal(textOf(total)) ?? 0) > 1.2 * items.length;
  const next = paging ?? (!firstPage && (isShort || looksEndless(items)) ? { by: 'scroll' as const } : undefined);
  const main: PageType = {
    lists: [list],
    ...(next && { next }),
    ...(total && { total: { selector: fieldSelector(total, document, [document]).selector } }),
  };
  return { main, firstPage };
}

export function listOf(items: Element[], url: string): List {
  return whileUnchanged(() => {
    const rows = tableAround(items);
    const asIs = !!rows && isPlainTable(rows);
    return tableOf(asIs ? rows : items, baseOf((items[0] as Element).ownerDocument, url), asIs);
  });
}

/** Menus, a text's paragraphs and the headings of tables are no table, unless they are all that the page has. */
const isWorthOffering = ({ items, weight }: Candidate) =>
  weight >= WEIGHT.list.least &&
  !sample(items, 4).every((item) =>
    [item, item.nextElementSibling].some((each) => each instanceof HTMLTableElement && dataRowsOf(each).length),
  ) &&
  zoneOf(typicalOf(items)) > WEIGHT.zone.furniture &&
  !(items[0]?.matches('p, li') && isProse(typicalOf(items)));

/** The long text, the picture and the labels keep their places however many labelled values come before them. */
function firstOf(fields: Field[]): Field[] {
  const kept = fields.filter(({ name, read }) => /^(description|text|image)$/.test(name) || read === 'pairs');
  const others = fields.filter((field) => !kept.includes(field)).slice(0, MOST_FIELDS - kept.length);
  return fields.filter((field) => kept.includes(field) || others.includes(field));
}
