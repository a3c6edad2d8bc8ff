const PAGING_NAME = /pag|^(p|pg|pn|pno|seite|start\w*|offset|from|skip|first|begin|o|st|s|no|nao|b)$/i;

/** True if a parameter of this name counts pages or items. */
export const isPagingName = (name: string) => PAGING_NAME.test(name) && !/size|per|limit/i.test(name);

/** Returns the numbers in an address, keyed by where they stand, and the rest of the path without them. */
function numbersOf(address: string): { rest: string; numbers: Map<string, number> } {
  const { pathname, searchParams } = new URL(address);
  const numbers = new Map<string, number>();
  const rest = pathname.replace(/([a-z]*)[-_/=,]?(\d+)/gi, (_, word: string, digits: string) => {
    numbers.set(`${word.toLowerCase()}/${numbers.size}`, Number(digits));
    return /^(page|p|pg|seite|pagina)$/i.test(word) ? '' : word;
  });
  for (const [name, value] of searchParams) if (/^\d+$/.test(value)) numbers.set(name, Number(value));
  return { rest: rest.replace(/(index|default)?\.\w+$|\W/g, '').replace(/(index|page)$/, ''), numbers };
}

interface PageStep {
  /** True if the paths differ only in their numbers. */
  samePath: boolean;
  /** True if a number that counts pages or items has gone up, as it does from one page to the next. */
  forward: boolean;
  /** True if a number called "page" has gone up by one, and nothing else has changed. */
  exact: boolean;
  backward: boolean;
}

/** Describes how one address of a list differs from another. */
export function pageStepBetween(from: string, to: string): PageStep {
  const [a, b] = [numbersOf(from), numbersOf(to)];
  const changes = [...b.numbers].flatMap(([place, n]) => {
    const was = a.numbers.get(place);
    const named = isPagingName(place.replace(/\/\d+$/, ''));
    return was === n ? [] : { named, n, was, isPage: /^(page[d]?|pagina|seite)(\/|$)/i.test(place) };
  });
  const samePlace = a.rest === b.rest;
  const steps = ({ named, n, was }: (typeof changes)[number]) =>
    was === undefined
      ? n === 2 || (named && (n === 1 || n % 5 < 2 || n % 6 < 2) && n > 0)
      : n === was + 1
        ? named || n < 1000
        : named && n > was + 4;
  return {
    samePath: samePlace,
    forward: changes.some((change) => steps(change) && (change.named || (samePlace && changes.length === 1))),
    exact: samePlace && changes.length === 1 && changes.every(({ isPage, n, was = 1 }) => isPage && n === was + 1),
    backward: changes.some(({ named, n, was }) => named && was !== undefined && n < was),
  };
}

/** Matches the number in `/page/3`, `?page=3`, `page-3.html` and their like. */
const PAGE_NUMBER =
  /(?<=[/?&_-](?:page|paged|pagina|seite|pg|page_?(?:no|num|number|index))[/=-]?|[?&]p=)\d{1,6}(?=[/&.#]|$)/i;

export function pageNumberInAddress(url: string): number | undefined {
  const digits = PAGE_NUMBER.exec(url)?.[0];
  return digits === undefined ? undefined : Number(digits);
}

export const withPageNumber = (url: string, pageNo: number) => url.replace(PAGE_NUMBER, String(pageNo));

/** True if `to` is a later page of the same list as `from`, by a page number or an offset in its address. */
export function isLaterPage(from: string, to: string, isCounter = isPagingName): boolean {
  const [a, b] = [numbersOf(from), numbersOf(to)];
  const changed = [...b.numbers].filter(([place, n]) => a.numbers.get(place) !== n);
  const [[place = '', n = 0] = [], other] = changed;
  const otherWords = (url: string) => String([...new URL(url).searchParams].filter(([name]) => name !== place));
  return (
    !other &&
    a.rest === b.rest &&
    isCounter(place.replace(/\/\d+$/, '')) &&
    n > (a.numbers.get(place) ?? 0) &&
    otherWords(from) === otherWords(to)
  );
}

/** True if the address counts pages or items, as opposed to holding a cursor. */
export const hasPagingNumber = (url: string) =>
  /\/\d{1,4}\/?$/.test(url) ||
  [...numbersOf(url).numbers.keys()].some((place) => isPagingName(place.replace(/\/\d+$/, '')));

const CURSOR_NAME =
  /cursor|after|before|next|from$|^start|offset|continu|marker|(page|paging)_?(token|key|state)|^(max|last|since)_?id$/i;

/** True if `to` has a new value in a parameter that says where in a list to go on. */
export function hasNewCursor(from: string, to: string): boolean {
  const old = new URL(from).searchParams;
  return [...new URL(to).searchParams].some(
    ([name, value]) => CURSOR_NAME.test(name) && value && value !== old.get(name),
  );
}

/** True if `to` says which part of the list it wants. An address that does not may move a position in the session. */
export const namesPlace = (from: string, to: string) =>
  hasPagingNumber(to) || hasNewCursor(from, to) || pageStepBetween(from, to).forward;

/** True for a name that can only count pages or items. "p" and "pageId" name a record as often. */
export const isPlainPagingName = (name: string) =>
  /^(paged?|pagina|seite|pg|page_?(no|num|number|index)|offset|start|skip)$/i.test(name);

/** True if both addresses have a number in one place that could as well be a record's, and differ in nothing else. */
export function mayBeOtherRecord(from: string, to: string): boolean {
  const [a, b] = [numbersOf(from), numbersOf(to)];
  const changed = [...b.numbers].filter(([place, n]) => a.numbers.get(place) !== n).map(([place]) => place);
  return (
    changed.length > 0 &&
    changed.every(
      (place) =>
        a.numbers.has(place) && (place === 'p' || /id$/i.test(place) || !isPagingName(place.replace(/\/\d+$/, ''))),
    )
  );
}
