import { maxBy } from '../../core/base/collections';
import type { Field, PageType } from '../../core/recipe/schema';
import type { SourceFormat } from '../../core/recipe/source-format';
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
  const own = format === 'html' ? {} : { format };
  const rows = isDetailPage ? trees.find(({ isRepeated }) => isRepeated) : mainList(trees);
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
  const page = applyTreeSelection(own, { rows: rows?.path, fields, links: [] }, trees);
  return rows && !isDetailPage ? { ...page, ...detectPaging(trees, rows, origin) } : page;
}

/**
 * Returns the list with the most items and values. A list nested in another's items usually only adds detail to them.
 */
function mainList(trees: DataBranch[]): DataBranch | undefined {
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
      (list.keys.some((key) => ASIDE.test(key)) ? 0.05 : MAIN.test(list.label) ? 2 : 1)
    );
  };
  return maxBy(lists, weightOf);
}
