import type { Field, PageType } from '../../../core/recipe/schema';
import { withDomCache } from '../../dom/dom-cache';
import { elementOf, isInsideAny } from '../../dom/traversal';
import { selectElements } from '../../select/select';
import { type Detection, detect } from '../detect';
import type { LinkedName } from '../single/linked-item';
import { pageRootOf, shownNodes } from './field-values';
import { findItemFields } from './item-fields';
import { isPricedTable } from './mainly-list';
import { mergeLists } from './merge-lists';
import { findOpenedList } from './opened-list';
import { comparablePages, detectionOf, type SampledPage } from './sampled-page';

/** Finds a start page's table. Further pages of its list add the columns that first appear there. */
export function detectAcrossList(own: SampledPage, others: SampledPage[]): Detection {
  return withDomCache(() => {
    const detection = detect(own.document, own.url);
    const [first] = detection.main?.lists ?? [];
    if (!first) return detection;
    const list = others.reduce((merged, page) => {
      const [other] = detectionOf(page, false).main?.lists ?? [];
      return other ? mergeLists(merged, own, other, page) : merged;
    }, first);
    const main = { ...detection.main, lists: [list] };
    return { ...detection, main, page: main };
  });
}

/**
 * Finds the table of an item's page from that page and those of other items. It is a list with its paging if the pages
 * are mainly one, and otherwise one row. `linkedName` is the item's name as the link to `own` showed it.
 */
export function detectAcrossItems(own: SampledPage, others: SampledPage[], linkedName?: LinkedName): Detection {
  return withDomCache(() => {
    const detection = detect(own.document, own.url, true, linkedName);
    if (!own.document.body) return detection;
    const pages = [own, ...comparablePages(own, others)];
    const detectionOn = (page: SampledPage) => (page === own ? detection : detectionOf(page, true));
    const items = pages.filter(({ isNextPage }) => !isNextPage);
    const { offered, further } =
      items.length > 1
        ? findItemFields(items, items.map(detectionOn))
        : { offered: detection.page.fields ?? [], further: [] };
    const single: PageType = offered.length ? { fields: offered } : {};
    const rest = detection.fields.filter((field) => !detection.page.fields?.includes(field));
    const fields = items.length > 1 ? [...rest, ...offered, ...further] : detection.fields;
    const main = findOpenedList(pages, detectionOn);
    if (!main?.lists?.[0]) return { ...detection, page: single, fields };

    const rows = selectElements(own.document, main.lists[0].selector);
    const members = new Set(rows);
    const isOutsideList = (field: Field) =>
      shownNodes(field, pageRootOf(own)).every(
        (match) => !isInsideAny(elementOf(match), members) && !match.contains(rows[0] ?? null),
      );
    // An order's number and customer belong to each of its lines.
    const shared = isPricedTable(rows) ? offered.filter((field) => field.selector && isOutsideList(field)) : [];
    const columns = main.lists[0].fields ?? [];
    const head = shared.filter(({ name }) => !columns.some((column) => column.name === name));
    return {
      page: { ...(head.length > 0 && { fields: head }), ...main },
      main,
      single,
      fields: fields.filter((field) => !field.selector || isOutsideList(field)),
      lists: [rows, ...detection.lists.filter((list) => !list.some((item) => members.has(item)))],
    };
  });
}
