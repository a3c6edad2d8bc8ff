import { maxBy } from '../../core/base/collections';
import type { Field, PageType } from '../../core/recipe/schema';
import type { SourceFormat } from '../../core/recipe/source-format';
import { ZIPPED_ROWS } from '../dom/zipped-rows';
import { type DataBranch, valueBranchesOf, walkBranches } from './branch';
import { defaultFieldsFor } from './branch-fields';
import { type DataOrigin, detectPaging } from './data-paging';
import { applyTreeSelection, isPathUnder } from './tree-selection';

const MAIN = /^(data|results?|items|hits|records|entries|rows|products|posts|articles|edges|children|value)$/i;
const ASIDE =
  /included|menu|nav|links|facet|filter|aggreg|breadcrumb|footer|header|locale|language|translation|related/i;

/** Returns the default page type for data. `isDetailPage` is true for a detail page, which describes one item. */
export function detectDataTable(
  trees: DataBranch[],
  format: SourceFormat,
  origin: DataOrigin,
  isDetailPage = false,
): PageType {
  const rows = isDetailPage ? trees.find(({ isRepeated }) => isRepeated) : rankLists(trees)[0]?.list;
  const page = tableOfBranch(trees, format, rows);
  return rows && !isDetailPage ? { ...page, ...detectPaging(trees, rows, origin) } : page;
}

/** Returns the page type with the default columns of these rows. Without rows, it reads the data as one item. */
export function tableOfBranch(trees: DataBranch[], format: SourceFormat, rows: DataBranch | undefined): PageType {
  const own = format === 'html' ? {} : { format };
  const from = rows ?? maxBy(trees, (tree) => valueBranchesOf(tree).length);
  // Nested rows also get the columns of the enclosing lists, without which they could not be told apart.
  const around = [...walkBranches(trees)].filter(
    (each) => each.isRepeated && each !== rows && each.count > 1 && isPathUnder(rows?.path ?? '', each.path),
  );
  const fields: Field[] = [];
  for (const each of [...around, ...(from ? [from] : [])])
    fields.push(
      ...defaultFieldsFor(
        each,
        fields.map(({ name }) => name),
      ),
    );
  return applyTreeSelection(own, { rows: rows?.path, fields, links: [] }, trees);
}

/**
 * Returns the lists, those with the most items and values first. A list nested in another's items usually only adds detail to them.
 */
export function rankLists(trees: DataBranch[]): { list: DataBranch; weight: number }[] {
  const lists = [...walkBranches(trees)].filter(
    (branch) => branch.isRepeated && (branch.children.length || trees.includes(branch)),
  );
  const weightOf = (list: DataBranch) => {
    const around = lists.filter(
      (other) => other !== list && isPathUnder(list.path, other.path) && valueBranchesOf(other).length > 2,
    );
    const isDetail = around.some(
      (other) =>
        other.count * 8 > list.count ||
        /(item|entry)$/.test(other.path) ||
        (MAIN.test(other.label) && !MAIN.test(list.label)),
    );
    return (
      Math.sqrt(list.count) *
      Math.min(valueBranchesOf(list).length, 12) *
      (isDetail ? 0.01 : 1) *
      (list.keys.some((key) => ASIDE.test(key)) ? 0.05 : MAIN.test(list.label) || list.label === ZIPPED_ROWS ? 2 : 1)
    );
  };
  return lists.map((list) => ({ list, weight: weightOf(list) })).sort((a, b) => b.weight - a.weight);
}
