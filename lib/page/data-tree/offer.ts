import { best } from '../../core/base/collections';
import type { Format } from '../../core/recipe/format';
import type { Field, PageType } from '../../core/recipe/schema';
import { type Branch, branchesIn, valuesUnder } from './branch';
import { columnsFor } from './columns';
import { isUnder, withPicks } from './picks';

const NEXT = /(^| |_)next([ _-]?(page|link|ur[li]|href))*$|nextLink$/i;
const CURSOR = /cursor|token|^(data )?after$|continuation/i;
const PAGE_PARAMETER = /^(page|p|pg|page_?(no|num(ber)?|index)|page\[number\]|_page)$/i;
const OFFSET_PARAMETER = /^(offset|skip|start|from|start_?(index|at)|\$skip|page\[offset\]|_start)$/i;
const TOTAL = /^(total([ _-]?(count|results|items|hits|records|elements))?|count|nbHits|numFound)$/i;

const MAIN = /^(data|results?|items|hits|records|entries|rows|products|posts|articles|edges|children|value)$/i;
const ASIDE =
  /included|menu|nav|links|facet|filter|aggreg|breadcrumb|footer|header|locale|language|translation|related/i;

/** Where data came from, and the address that its Link header calls next. */
export interface Answered {
  url: string;
  linked?: string;
}

/** The table that a person would want of data. `opened`: it was reached by a link, so it is about one thing. */
export function offerFor(trees: Branch[], format: Format, answer: Answered, opened = false): PageType {
  const own = format === 'html' ? {} : { format };
  const rows = opened ? trees.find(({ many }) => many) : mainList(trees);
  const from = rows ?? best(trees, (tree) => valuesUnder(tree).length);
  // Rows inside the items of another list need those items' values to be told apart.
  const around = [...branchesIn(trees)].filter(
    (each) => each.many && each !== rows && each.count > 1 && isUnder(rows?.path ?? '', each.path),
  );
  const fields: Field[] = [];
  for (const each of [...around, ...(from ? [from] : [])])
    fields.push(
      ...columnsFor(
        each,
        fields.map(({ name }) => name),
      ),
    );
  const page = withPicks(own, { rows: rows?.path, fields, links: [] }, trees);
  return rows && !opened ? { ...page, ...pagingFor(trees, rows, answer) } : page;
}

/** Many items, each with many values. A list inside the items of another is a detail of those. */
function mainList(trees: Branch[]): Branch | undefined {
  const lists = [...branchesIn(trees)].filter(
    (branch) => branch.many && (branch.children.length || trees.includes(branch)),
  );
  const weightOf = (list: Branch) => {
    const around = lists.filter(
      (other) => other !== list && isUnder(list.path, other.path) && valuesUnder(other).length > 2,
    );
    const isDetail = around.some(
      (other) =>
        other.count * 8 > list.count ||
        /(item|entry)$/.test(other.path) ||
        (MAIN.test(other.label) && !MAIN.test(list.label)),
    );
    return (
      Math.sqrt(list.count) *
      Math.min(valuesUnder(list).length, 12) *
      (isDetail ? 0.01 : 1) *
      (list.keys.some((key) => ASIDE.test(key)) ? 0.05 : MAIN.test(list.label) ? 2 : 1)
    );
  };
  return best(lists, weightOf);
}

/** The values that the data has once, beside its lists. */
export const singleValues = (trees: Branch[]) =>
  trees
    .filter(({ many }) => !many)
    .flatMap(valuesUnder)
    .filter(({ many }) => !many);

const wordsOf = ({ keys }: Branch) => keys.slice(-2).join(' ');

function pagingFor(trees: Branch[], rows: Branch, answer: Answered): Pick<PageType, 'next' | 'total'> {
  const singles = singleValues(trees).filter(({ values }) => values.length);
  const total = singles.find(
    ({ label, keys, values }) =>
      TOTAL.test(label === 'value' ? (keys.at(-2) ?? '') : label) && Number(values[0]) > rows.count,
  );
  const next = (['link', 'header', 'cursor', 'page', 'offset'] as const)
    .map((by) => nextBy(by, trees, answer, rows.path))
    .find(({ sure }) => sure)?.next;
  return { ...(next && { next }), ...(total && { total: { selector: total.path } }) };
}

export type DataPaging = 'link' | 'header' | 'cursor' | 'page' | 'offset';

/** The likeliest settings for one way of paging, and whether the data or its address shows that it is the way. */
export function nextBy(
  by: DataPaging,
  trees: Branch[],
  { url, linked }: Answered,
  rows = '',
): { next: PageType['next']; sure: boolean } {
  if (by === 'header') return { next: { by }, sure: !!linked };
  const singles = singleValues(trees);
  const parameters = [...new URL(url).searchParams.keys()];
  if (by === 'page' || by === 'offset') {
    const pattern = by === 'page' ? PAGE_PARAMETER : OFFSET_PARAMETER;
    const given = parameters.find(
      (name) => pattern.test(name) && /^\d{1,6}$/.test(new URL(url).searchParams.get(name) ?? ''),
    );
    const stated = singles.find(({ label, values }) => pattern.test(label) && /^[01]$/.test(String(values[0])));
    return { next: { by, param: given ?? stated?.label ?? by }, sure: !!(given ?? stated) };
  }
  const isAddress = ({ values }: Branch) => /^(https?:\/\/|[/?])/.test(String(values[0]));
  const found = singles.find((each) =>
    by === 'link'
      ? isAddress(each) && NEXT.test(wordsOf(each))
      : each.values.length &&
        !isAddress(each) &&
        CURSOR.test(each.label) &&
        !/prev|start|before|csrf|access|auth/i.test(wordsOf(each)),
  );
  const selector = (found ?? singles[0])?.path ?? '$.next';
  if (by === 'link') return { next: { selector }, sure: !!found };
  const hasMore = singles.some(({ label, values }) => /^has_?more$/i.test(label) && values[0] === 'true');
  if (!found && branchesIn(trees).some(({ path }) => path === `${rows}.id`))
    return { next: { by, selector: `${rows.replace(/\[\*\]$/, '[-1]')}.id`, param: 'starting_after' }, sure: hasMore };
  const named = found?.label.replace(/^(next|end)_?(.)/i, (_, __, first: string) => first.toLowerCase());
  const param =
    parameters.find((name) => CURSOR.test(name) && !/access|auth|api|^token$/i.test(name)) ?? named ?? 'cursor';
  return { next: { by, selector, param }, sure: !!found };
}
