import { childrenOf } from '../../dom/traversal';
import { gridOfRow } from '../../select/aria-grid';
import { keepRecords } from '../../select/keep-records';
import { lineSourceOf, linesPseudoFor } from '../../select/line-rows';
import { selectElements } from '../../select/select';
import { withFilter } from '../../selector-gen/combine';
import { listSelector } from '../../selector-gen/list-selector';
import { multiRowRecordsOf } from '../signals/multi-row-records';

/** Returns a selector for these items, which leaves out the totals, notices and look-alikes of other pages too. */
export function recordSelector(items: Element[], example = items[0] as Element): string {
  if (gridOfRow(example)) return listSelector(items, example);
  const { layout } = lineSourceOf(example) ?? {};
  if (layout) {
    const hosts = new Set(items.map((row) => lineSourceOf(row)?.host as Element));
    return onlyRecords(withFilter(listSelector([...hosts]), linesPseudoFor(layout)), example);
  }
  const table = example.localName === 'tr' ? example.closest('table') : null;
  const records = table && multiRowRecordsOf(table);
  const byPlace = records?.isStacked && `${listSelector([table as Element])} > tbody > tr${records.filter}`;
  return onlyRecords(byPlace || listSelector(withOtherLines(items, example), example), example);
}

/** Adds `:record` to a list's selector, unless it would leave out the example, as in a list of recommendations. */
export function onlyRecords(selector: string, example: Element): string {
  const filtered = withFilter(selector, ':record');
  return selectElements(example.ownerDocument, filtered).includes(example) ? filtered : selector;
}

/** Adds the like siblings that `:record` leaves out, so that no accident of their markup is used to tell them apart. */
function withOtherLines(items: Element[], example: Element): Element[] {
  const wanted = new Set(items);
  const siblings = [...new Set(items.map((item) => item.parentElement as Element))].flatMap(childrenOf);
  const alike = siblings.filter(
    (each) => wanted.has(each) || (each.localName === example.localName && each.className === example.className),
  );
  if (alike.length === items.length) return items;
  const records = new Set(keepRecords(alike));
  return records.has(example) ? alike.filter((each) => wanted.has(each) || !records.has(each)) : items;
}
