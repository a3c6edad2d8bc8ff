import { baseOf } from '../extract/link';
import { proseIn } from '../extract/prose';
import type { Field, List, PageType } from '../recipe/schema';
import { whileUnchanged } from '../select/memory';
import { fieldSelector } from '../select/write/field-selector';
import { tableOf } from './columns';
import { firstPageOf } from './first-page';
import { lastPageNumber } from './last-page';
import { isProse } from './list-weight';
import { type Candidate, findLists } from './lists';
import { findNext } from './next-page';
import { ARTICLE_LETTERS, pageFields } from './page-fields';
import { pagingBy } from './paging';
import { typicalOf } from './shapes';
import { findTotal } from './stated-total';
import { weightToBeat } from './subject';

/** The rest of a page's fields are offered one by one. */
const MOST_FIELDS = 10;

export interface Detection {
  /** An ordinary page type: the main list with its paging, or the fields of the one thing. */
  page: PageType;
  /** Every field that a page without a main list offers, of which `page` has the first. */
  fields: Field[];
  /** All the page's lists. A main one comes first. */
  lists: Element[][];
  /** The address of page 1, when this is a later one. */
  firstPage?: string;
  /** The words on a button that brings more of the list, and has no address. */
  button?: string;
}

/** What a person would want of a page. It needs no layout, and gives the same answer every time. */
export function detect(document: Document, url: string, opened = false): Detection {
  return whileUnchanged(() => {
    if (!document.body) return { page: {}, fields: [], lists: [] };
    const next = findNext(document, url);
    const found = findLists(document, next?.control);
    const [likeliest] = found;
    const isMain = !opened && likeliest && likeliest.weight > weightToBeat(document, likeliest.items, next?.control);
    // A text's paragraphs are no table, unless they are all that the page has.
    const lists = found
      .map(({ items }) => items)
      .filter((items, i) => (isMain && i === 0) || !isProse(typicalOf(items)));
    const table = isMain ? listOf(likeliest.items, url) : undefined;
    const paging = !opened && next?.url ? pagingBy(next.control, url) : undefined;
    if (!likeliest || !table?.fields?.length) {
      const fields = pageFields(document, baseOf(document, url), otherThings(found));
      const page = {
        ...(fields.length > 0 && { fields: firstOf(fields) }),
        ...(paging && next?.paged && { next: paging }),
      };
      const hasText = !fields.some(({ read }) => read === 'article') && proseIn(document.body) > ARTICLE_LETTERS;
      return { page, fields: hasText ? [...fields, { name: 'main text', read: 'article' }] : fields, lists };
    }
    const total = findTotal(likeliest.items, !!next, lastPageNumber(document, { next: paging }, url));
    const page: PageType = {
      lists: [table],
      ...(paging && { next: paging }),
      ...(total && { total: { selector: fieldSelector(total, document, [document]).selector } }),
    };
    return {
      page,
      fields: [],
      lists,
      firstPage: firstPageOf(document, url),
      button: next && !next.url ? next.words : undefined,
    };
  });
}

export function listOf(items: Element[], url: string): List {
  return whileUnchanged(() => tableOf(items, baseOf((items[0] as Element).ownerDocument, url)));
}

/** The long text and the picture keep their places however many labelled values come before them. */
function firstOf(fields: Field[]): Field[] {
  const kept = fields.filter(({ name }) => /^(description|text|image)$/.test(name));
  const others = fields.filter((field) => !kept.includes(field)).slice(0, MOST_FIELDS - kept.length);
  return fields.filter((field) => kept.includes(field) || others.includes(field));
}

/** The items that are about something else, such as recommended products: each links to its own page. */
function otherThings(lists: Candidate[]): Set<Element> {
  return new Set(
    lists.flatMap(({ items }) =>
      items.filter(
        (item) =>
          !item.querySelector('h1') &&
          (item.closest('a[href]') ||
            item.querySelector('a[href] img, :is(h2, h3, h4) a[href], a[href] :is(h2, h3, h4)')),
      ),
    ),
  );
}
