import { shareOf } from '../../../core/base/collections';
import type { List, PageType } from '../../../core/recipe/schema';
import { textOf } from '../../dom/text';
import { selectElements } from '../../select/select';
import type { Detection } from '../detect';
import { areTemplateSections } from './counterparts';
import { areBlocksOfOneEntry, areRemarksOnRecord, isMainlyList, isPricedTable } from './mainly-list';
import { mergeLists, widenList } from './merge-lists';
import type { SampledPage } from './sampled-page';

const ENOUGH_ITEMS = 4;

/**
 * Returns the list that opened pages of this kind are there to show, with its paging. Any of them may reveal it, since
 * a thread with one post shows no list, and a short one no Next.
 */
export function findOpenedList(
  pages: SampledPage[],
  detectionOn: (page: SampledPage) => Detection,
): PageType | undefined {
  const listed = pages.flatMap((page) => {
    const { main } = detectionOn(page);
    const list = main?.lists?.[0];
    return main && list ? { page, main, list } : [];
  });
  const items = pages.filter(({ isNextPage }) => !isNextPage);
  const itemsOn = ({ document }: SampledPage, { selector }: List) => selectElements(document, selector);
  const isRecord = listed.some(
    ({ page, list }) =>
      detectionOn(page).isDiscussion && !page.isNextPage && areRemarksOnRecord(page, itemsOn(page, list)),
  );
  if (isRecord) return;
  const showsList = (page: SampledPage, rows: Element[]) => {
    if (rows.length && detectionOn(page).isDiscussion) return true;
    const others = items.flatMap((other) => (other === page ? [] : other.document));
    const areRecords = isPricedTable(rows) || !!rows[0]?.querySelector('time') || !areTemplateSections(rows, others);
    return areRecords && !areBlocksOfOneEntry(page, rows, others) && isMainlyList(page, rows);
  };
  // Selectors that are written on a few items are less sure, and a flat thread does not show how replies nest.
  const merit = ({ page, list }: (typeof listed)[number]) =>
    Math.min(itemsOn(page, list).length, ENOUGH_ITEMS) +
    (list.fields?.some(({ name }) => name === 'depth') ? ENOUGH_ITEMS : 0);
  const source = listed
    .toSorted((a, b) => merit(b) - merit(a))
    .find(({ list }) => {
      const contents = new Set(items.map((page) => itemsOn(page, list).map(textOf).join('\n')));
      const isFrame = items.length > 1 && contents.size === 1;
      return !isFrame && shareOf(items, (page) => showsList(page, itemsOn(page, list))) >= 0.5;
    });
  if (!source) return;
  const alike = listed.filter(({ page, list }) => widenList(source.list, source.page, list, page));
  const list = alike.reduce(
    (merged, each) => (each === source ? merged : mergeLists(merged, source.page, each.list, each.page)),
    source.list,
  );
  const ways = alike.flatMap(({ main }) => main.next ?? []);
  // Scrolling is only a guess, which one page must not force on all.
  const next = ways.find(({ by }) => by !== 'scroll') ?? (ways.length > alike.length / 2 ? ways[0] : undefined);
  const { total } = source.main;
  const hasTotal = total && alike.every(({ main }) => main.total?.selector === total.selector);
  return { lists: [list], ...(next && { next }), ...(hasTotal && { total }) };
}
