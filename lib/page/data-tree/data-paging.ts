import { addressWithBody, bodyParametersOf } from '../../core/recipe/post';
import type { PageType, Post } from '../../core/recipe/schema';
import { withParameter } from '../../core/url/address';
import {
  HAS_MORE_KEY,
  IS_LAST_KEY,
  NEXT_KEY,
  PAGE_KEY,
  PAGES_KEY,
  plainKey,
  TOTAL_KEY,
} from '../values/data/paging-keys';
import { type DataBranch, valueBranchesOf, walkBranches } from './branch';

const CURSOR = /cursor|token|^(data )?after$|continuation/i;
const PARAMETERS = {
  page: /^(page|p|pg|page_?(no|num(ber)?|index)|page\[number\]|_page)$/i,
  offset: /^(offset|skip|start|from|start_?(index|at)|\$skip|page\[offset\]|_start)$/i,
};

/** The address that data came from, and the `rel=next` address in its Link header. */
export interface DataOrigin {
  url: string;
  linkHeaderUrl?: string;
  /** The body that was posted to it. */
  post?: Post;
}

/** Returns the values that occur once in the data, outside its lists. */
export const singleValueBranches = (trees: DataBranch[]) =>
  trees
    .filter(({ isRepeated }) => !isRepeated)
    .flatMap(valueBranchesOf)
    .filter(({ isRepeated }) => !isRepeated);

const wordsOf = ({ keys }: DataBranch) => keys.slice(-2).join(' ');

const isTotalKey = (key: string) => TOTAL_KEY.test(key) || key === 'count';

export function detectPaging(
  trees: DataBranch[],
  rows: Pick<DataBranch, 'path' | 'count'>,
  origin: DataOrigin,
): Pick<PageType, 'next' | 'total'> {
  const singleValues = singleValueBranches(trees).filter(({ values }) => values.length);
  const total = singleValues.find(
    ({ label, keys, values }) =>
      isTotalKey(plainKey(label === 'value' ? (keys.at(-2) ?? '') : label)) && Number(values[0]) > rows.count,
  );
  const next = pagingKindsFor(origin.post)
    .map((by) => suggestDataPaging(by, trees, origin, rows.path))
    .find(({ sure }) => sure)?.next;
  return { ...(next && { next }), ...(total && { total: { selector: total.path } }) };
}

export type DataPaging = 'link' | 'header' | 'cursor' | 'page' | 'offset';

/** A body is never posted to an address that an answer gives. */
export const pagingKindsFor = (post?: Post): DataPaging[] =>
  post ? ['cursor', 'page', 'offset'] : ['link', 'header', 'cursor', 'page', 'offset'];

/**
 * Returns the likeliest settings for one kind of paging. `sure` is true if the data or its address confirms that kind.
 */
export function suggestDataPaging(by: DataPaging, trees: DataBranch[], origin: DataOrigin, rows = ''): Suggestion {
  // A place in a body is judged by its last key, as if that were a parameter of the address.
  const places = [...bodyParametersOf(origin.post)].map(([path, value]) => ({
    path,
    value,
    key: path.replace(/.*\./, ''),
  }));
  const url = places.reduce((address, { key, value }) => withParameter(address, key, String(value ?? '')), origin.url);
  const { next, sure } = suggestForAddress(by, trees, { ...origin, url }, rows);
  const place = places.find(({ key }) => key === next?.param);
  // A GraphQL query takes no parameter that it does not declare.
  return place ? { next: { ...next, param: place.path }, sure } : { next, sure: sure && !origin.post?.graphql };
}

interface Suggestion {
  next: PageType['next'];
  sure: boolean;
}

function suggestForAddress(
  by: DataPaging,
  trees: DataBranch[],
  { url, linkHeaderUrl }: DataOrigin,
  rows: string,
): Suggestion {
  if (by === 'header') return { next: { by }, sure: !!linkHeaderUrl };
  const singleValues = singleValueBranches(trees);
  if (by === 'page' || by === 'offset') return countingPaging(by, singleValues, url);
  const isAddress = ({ values }: DataBranch) => /^(https?:\/\/|[/?])/.test(String(values[0]));
  const isNext = (branch: DataBranch) =>
    [branch.label, wordsOf(branch)].some((words) => NEXT_KEY.test(plainKey(words)));
  const fallback = singleValues[0]?.path ?? '$.next';
  if (by === 'link') {
    const link = singleValues.find((each) => isAddress(each) && isNext(each));
    return { next: { selector: link?.path ?? fallback }, sure: !!link };
  }

  const found = singleValues.find(
    (each) =>
      each.values.length &&
      !isAddress(each) &&
      CURSOR.test(each.label) &&
      !/prev|start|before|csrf|access|auth/i.test(wordsOf(each)),
  );
  const numbered = singleValues.find((each) => isNext(each) && numberIn(each) > 0);
  if (numbered && !found) {
    const unit =
      /offset/i.test(numbered.label) ||
      (!/page/i.test(wordsOf(numbered)) && numberIn(numbered) > 2 && !givenParameter('page', url))
        ? 'offset'
        : 'page';
    return {
      next: { by, selector: numbered.path, param: countingPaging(unit, singleValues, url).next.param },
      sure: true,
    };
  }
  const id = walkBranches(trees).find(({ path }) => path === `${rows}.id`);
  if (!found && id) {
    // APIs that go on after an id have opaque ids, and no page number or offset.
    const counts = (['page', 'offset'] as const).some(
      (unit) => givenParameter(unit, url) ?? statedPosition(unit, singleValues),
    );
    const sure = saysHasMore(singleValues) && !counts && Number.isNaN(numberIn(id));
    return { next: { by, selector: `${rows.replace(/\[\*\]$/, '[-1]')}.id`, param: 'starting_after' }, sure };
  }
  const named = found?.label.replace(/^(next|end)_?(.)/i, (_, __, first: string) => first.toLowerCase());
  const parameters = [...new URL(url).searchParams.keys()];
  const param =
    parameters.find((name) => CURSOR.test(name) && !/access|auth|api|^token$/i.test(name)) ?? named ?? 'cursor';
  return { next: { by, selector: found?.path ?? fallback, param }, sure: !!found };
}

type Unit = keyof typeof PARAMETERS;

const numberIn = ({ values }: DataBranch) => (/^\d+$/.test(String(values[0])) ? Number(values[0]) : Number.NaN);

const saysHasMore = (singleValues: DataBranch[]) =>
  singleValues.some(({ label, values }) =>
    (values[0] === 'true' ? HAS_MORE_KEY : values[0] === 'false' ? IS_LAST_KEY : undefined)?.test(plainKey(label)),
  );

const pageCountIn = (singleValues: DataBranch[]) =>
  singleValues.find((each) => PAGES_KEY.test(plainKey(each.label)) && numberIn(each) > 0);

const givenParameter = (unit: Unit, url: string) =>
  [...new URL(url).searchParams].find(([name, value]) => PARAMETERS[unit].test(name) && /^\d{1,6}$/.test(value))?.[0];

/** Returns the value by which a first answer states its page or its offset. */
function statedPosition(unit: Unit, singleValues: DataBranch[]): DataBranch | undefined {
  // "number" is a page's only beside a count of pages.
  const isPage = (key: string) => PAGE_KEY.test(key) && (key !== 'number' || !!pageCountIn(singleValues));
  return singleValues.find(
    (each) =>
      numberIn(each) <= 1 && (PARAMETERS[unit].test(each.label) || (unit === 'page' && isPage(plainKey(each.label)))),
  );
}

function countingPaging(by: Unit, singleValues: DataBranch[], url: string) {
  const [given, stated] = [givenParameter(by, url), statedPosition(by, singleValues)];
  // A key inside an object about paging, such as `pageable.pageNumber`, is seldom the parameter's own name.
  const isEcho = stated && PARAMETERS[by].test(stated.label) && !/^pageable/i.test(wordsOf(stated));
  const pageCount = pageCountIn(singleValues);
  const hasOffset = givenParameter('offset', url) ?? statedPosition('offset', singleValues);
  const hasPages =
    by === 'page' && !hasOffset && (saysHasMore(singleValues) || (!!pageCount && numberIn(pageCount) > 1));
  return { next: { by, param: given ?? (isEcho ? stated.label : by) }, sure: !!(given ?? stated) || hasPages };
}

/** Returns the address with its page number if the answer calls itself page 0. A run takes a bare address for page 1. */
export function startAddressFor({ next, post }: PageType, trees: DataBranch[], url: string): string {
  if (next?.by !== 'page' || !next.param || new URL(addressWithBody(url, post)).searchParams.has(next.param))
    return url;
  const stated = statedPosition('page', singleValueBranches(trees));
  return stated && numberIn(stated) === 0 ? withParameter(url, next.param, 0) : url;
}
