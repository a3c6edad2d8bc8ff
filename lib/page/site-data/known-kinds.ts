import { numberOfLeaf, timeOfLeaf } from './leaf-formats';
import type { Leaf, Leaves } from './records';

/** A value with at most so many variants, which repeat, is a code. A new code may change how its row is shown. */
const MAX_CODES = 12;
const MAX_CODE_SHARE = 0.7;
/** Pages cut long texts short at a round length, from this one on. */
const MIN_CUT_LENGTH = 20;
const CUT_STEPS = [5, 8];
const DAY_MS = 86_400_000;
/** Within so many days, a page may say "Today" or "on Monday". */
const RECENT_DAYS = [-7, 0, 1, 2, 7, 31];
/** A page may turn these into something else: markup, line breaks, and the underscores of a code. */
const SPECIAL_CHARACTERS = /[<\n*_`[]|&#?\w+;|\s\s/g;
const ID_PATH = /(\b|_)id$|[a-z]I[dD]$/;

const valuesAt = (leaves: Leaves, path: string) => [leaves.get(path) ?? null].flat();

/** The number of digits decides on grouping, padding, "12k" and "99+". Words agree with a number's plural form. */
function kindsOfNumber(n: number, plurals: Intl.PluralRules): string[] {
  const digits = Math.max(0, Math.floor(Math.log10(Math.abs(n))) + 1);
  return [`${Math.sign(n)} ${digits}`, Number.isInteger(n) ? `${plurals.select(n)} ${n === 1}` : 'fraction'];
}

/** A page may leave out the present year, and may show a time as it is written, whatever its zone. */
function kindsOfTime(leaf: Leaf, time: number): string[] {
  const days = (Date.now() - time) / DAY_MS;
  return [
    `age ${RECENT_DAYS.findIndex((most) => days < most)}`,
    `this year ${new Date(time).getFullYear() === new Date().getFullYear()}`,
    `zone ${/:\d\d[\d.]*(Z|[+-][\d:]+)$/.exec(String(leaf))?.[1]}`,
  ];
}

/** Returns the traits of a value on which its display may depend. `plurals` is given for one that a column shows. */
function kindsOf(leaf: Leaf, plurals?: Intl.PluralRules): string[] {
  if (!leaf || leaf === true) return [JSON.stringify(leaf)];
  const number = numberOfLeaf(leaf);
  // Many APIs send their amounts as texts, such as "0.00".
  if (number === 0) return ['zero'];
  if (!plurals) return [typeof leaf];
  const time = timeOfLeaf(leaf);
  return [
    typeof leaf,
    ...(number === undefined
      ? (String(leaf).match(SPECIAL_CHARACTERS) ?? []).map((each) => each.charAt(0))
      : kindsOfNumber(number, plurals)),
    ...(time === undefined ? [] : kindsOfTime(leaf, time)),
  ];
}

/** The first of several numbers may have been shown for being the lowest or the highest. */
function rankOfFirst(leaves: Leaves, path: string): string {
  const [first = NaN, ...others] = valuesAt(leaves, path.replace(/(?<!^\$)\[0\]/, '[*]')).flatMap(
    (leaf) => numberOfLeaf(leaf) ?? timeOfLeaf(leaf) ?? [],
  );
  return `${others.some((other) => other < first)} ${others.some((other) => other > first)}`;
}

interface KindOptions {
  /** The paths that the columns read. */
  shownPaths?: string[];
  /** True if numbers and dates must lie among the known ones. A column that has never varied may change at a threshold. */
  bindsRanges?: boolean;
  lang?: string;
}

/** Returns a test of whether a record has only values of the kinds that these have. */
export function knownKinds(
  records: Leaves[],
  { shownPaths = [], bindsRanges, lang = '' }: KindOptions = {},
): (leaves: Leaves) => boolean {
  const shown = new Set(shownPaths);
  const pagePlurals = new Intl.PluralRules(/^[a-z]{2}\b/i.exec(lang)?.[0] ?? 'en');
  const ranks = [...shown]
    .filter((path) => path.lastIndexOf('[0]') > 1)
    .map((path) => ({ path, known: new Set(records.map((leaves) => rankOfFirst(leaves, path))) }));
  const shownLengths = new Set(shownPaths.flatMap((path) => path.match(/^.*(?=\[\*\])/)?.[0].concat('.length') ?? []));
  const tests = new Map<string, (leaf: Leaf) => boolean>();
  for (const path of new Set(records.flatMap((leaves) => [...leaves.keys()]))) {
    const values = records.flatMap((leaves) => valuesAt(leaves, path));
    const isShown = shown.has(path);
    // A number in a page's address names that page.
    const isId =
      ID_PATH.test(path) || (path.startsWith('@') && values.every((leaf) => numberOfLeaf(leaf) !== undefined));
    const plurals = isShown && !isId ? pagePlurals : undefined;
    const kinds = new Set(values.flatMap((leaf) => kindsOf(leaf, plurals)));
    const filled = values.filter(Boolean);
    const codes = new Set(filled);
    const isCode = codes.size <= Math.min(MAX_CODES, Math.max(1, MAX_CODE_SHARE * filled.length));
    const longest = filled.reduce<number>((most, leaf) => Math.max(most, String(leaf).length), MIN_CUT_LENGTH);
    const maxLength = Math.min(...CUT_STEPS.map((step) => Math.ceil(longest / step) * step));
    const shortest = filled.reduce<number>((least, leaf) => Math.min(least, String(leaf).length), Infinity);
    const amountOf = (leaf: Leaf) => numberOfLeaf(leaf) ?? timeOfLeaf(leaf);
    const amounts = values.flatMap((leaf) => amountOf(leaf) ?? []).sort((a, b) => a - b);
    const isBound = shownLengths.has(path) || (bindsRanges && !isId);
    tests.set(path, (leaf) => {
      const amount = isBound ? amountOf(leaf) : undefined;
      if (amount !== undefined && !(amount >= (amounts[0] ?? NaN) && amount <= (amounts.at(-1) ?? NaN))) return false;
      if (leaf && isCode && !codes.has(leaf)) return false;
      const mayBeCut = isShown && typeof leaf === 'string' && !/^(https?:)?\/\S*$/.test(leaf);
      if (mayBeCut && leaf.length > maxLength) return false;
      const mayBePadded = isShown && isId && !!numberOfLeaf(leaf) && String(leaf).length < shortest;
      return !mayBePadded && kindsOf(leaf, plurals).every((kind) => kinds.has(kind));
    });
  }
  return (leaves) =>
    [...leaves.keys()].every((path) => tests.has(path)) &&
    ranks.every(({ path, known }) => known.has(rankOfFirst(leaves, path))) &&
    [...tests].every(([path, test]) => valuesAt(leaves, path).every(test));
}
