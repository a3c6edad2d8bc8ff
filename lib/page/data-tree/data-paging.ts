import type { PageType } from '../../core/recipe/schema';
import { type DataBranch, valueBranchesOf, walkBranches } from './branch';

const NEXT = /(^| |_)next([ _-]?(page|link|ur[li]|href))*$|nextLink$/i;
const CURSOR = /cursor|token|^(data )?after$|continuation/i;
const PAGE_PARAMETER = /^(page|p|pg|page_?(no|num(ber)?|index)|page\[number\]|_page)$/i;
const OFFSET_PARAMETER = /^(offset|skip|start|from|start_?(index|at)|\$skip|page\[offset\]|_start)$/i;
const TOTAL = /^(total([ _-]?(count|results|items|hits|records|elements))?|count|nbHits|numFound)$/i;

/** The address that data came from, and the `rel=next` address in its Link header. */
export interface DataOrigin {
  url: string;
  linkHeaderUrl?: string;
}

/** Returns the values that occur once in the data, outside its lists. */
export const singleValueBranches = (trees: DataBranch[]) =>
  trees
    .filter(({ isRepeated }) => !isRepeated)
    .flatMap(valueBranchesOf)
    .filter(({ isRepeated }) => !isRepeated);

const wordsOf = ({ keys }: DataBranch) => keys.slice(-2).join(' ');

export function detectPaging(
  trees: DataBranch[],
  rows: DataBranch,
  origin: DataOrigin,
): Pick<PageType, 'next' | 'total'> {
  const singleValues = singleValueBranches(trees).filter(({ values }) => values.length);
  const total = singleValues.find(
    ({ label, keys, values }) =>
      TOTAL.test(label === 'value' ? (keys.at(-2) ?? '') : label) && Number(values[0]) > rows.count,
  );
  const next = (['link', 'header', 'cursor', 'page', 'offset'] as const)
    .map((by) => suggestDataPaging(by, trees, origin, rows.path))
    .find(({ sure }) => sure)?.next;
  return { ...(next && { next }), ...(total && { total: { selector: total.path } }) };
}

export type DataPaging = 'link' | 'header' | 'cursor' | 'page' | 'offset';

/**
 * Returns the likeliest settings for one kind of paging. `sure` is true if the data or its address confirms that kind.
 */
export function suggestDataPaging(
  by: DataPaging,
  trees: DataBranch[],
  { url, linkHeaderUrl }: DataOrigin,
  rows = '',
): { next: PageType['next']; sure: boolean } {
  if (by === 'header') return { next: { by }, sure: !!linkHeaderUrl };
  const singleValues = singleValueBranches(trees);
  const parameters = [...new URL(url).searchParams.keys()];
  if (by === 'page' || by === 'offset') {
    const pattern = by === 'page' ? PAGE_PARAMETER : OFFSET_PARAMETER;
    const given = parameters.find(
      (name) => pattern.test(name) && /^\d{1,6}$/.test(new URL(url).searchParams.get(name) ?? ''),
    );
    const stated = singleValues.find(({ label, values }) => pattern.test(label) && /^[01]$/.test(String(values[0])));
    return { next: { by, param: given ?? stated?.label ?? by }, sure: !!(given ?? stated) };
  }
  const isAddress = ({ values }: DataBranch) => /^(https?:\/\/|[/?])/.test(String(values[0]));
  const found = singleValues.find((each) =>
    by === 'link'
      ? isAddress(each) && NEXT.test(wordsOf(each))
      : each.values.length &&
        !isAddress(each) &&
        CURSOR.test(each.label) &&
        !/prev|start|before|csrf|access|auth/i.test(wordsOf(each)),
  );
  const selector = (found ?? singleValues[0])?.path ?? '$.next';
  if (by === 'link') return { next: { selector }, sure: !!found };
  const hasMore = singleValues.some(({ label, values }) => /^has_?more$/i.test(label) && values[0] === 'true');
  if (!found && walkBranches(trees).some(({ path }) => path === `${rows}.id`))
    return { next: { by, selector: `${rows.replace(/\[\*\]$/, '[-1]')}.id`, param: 'starting_after' }, sure: hasMore };
  const named = found?.label.replace(/^(next|end)_?(.)/i, (_, __, first: string) => first.toLowerCase());
  const param =
    parameters.find((name) => CURSOR.test(name) && !/access|auth|api|^token$/i.test(name)) ?? named ?? 'cursor';
  return { next: { by, selector, param }, sure: !!found };
}
