import { timeOfLeaf } from './leaf-formats';
import type { Leaf, Leaves } from './records';

/** A value with at most so many variants, which repeat, is a code. A new code may change how its row is shown. */
const MAX_CODES = 12;
const MAX_CODE_SHARE = 0.7;
/** Pages cut long texts short at a round length above this. */
const MIN_CUT_LENGTH = 30;
const CUT_STEP = 5;
/** A page may turn these into something else: markup, line breaks, and the underscores of a code. */
const SPECIAL_CHARACTERS = /[<\n*_]|&#?\w+;|\s\s/g;
const ID_PATH = /(\b|_)id$|[a-z]I[dD]$/;

const valuesAt = (leaves: Leaves, path: string) => [leaves.get(path) ?? null].flat();

/** Returns the traits of a value on which its display may depend. One that a column shows has more. */
function kindsOf(leaf: Leaf, isShown: boolean): string[] {
  if (!leaf || leaf === true) return [JSON.stringify(leaf)];
  if (!isShown) return [typeof leaf];
  if (typeof leaf === 'string')
    return ['string', ...(leaf.match(SPECIAL_CHARACTERS) ?? []).map((each) => each.charAt(0))];
  const size = leaf === 1 ? 'one' : Math.max(0, Math.floor(Math.log10(Math.abs(leaf)) / 3));
  return [`${Math.sign(leaf)} ${size}`, `whole ${Number.isInteger(leaf)}`];
}

/**
 * Returns a test of whether a record has only values of the kinds that these have. `shownPaths` are those that the
 * columns read. With `bindsRanges`, numbers and dates must lie among the known ones: a column that has never varied,
 * such as "In stock", may change at a threshold.
 */
export function knownKinds(records: Leaves[], shownPaths: string[], bindsRanges = false): (leaves: Leaves) => boolean {
  const shown = new Set(shownPaths);
  const shownLengths = new Set(shownPaths.flatMap((path) => path.match(/^.*(?=\[\*\])/)?.[0].concat('.length') ?? []));
  const tests = new Map<string, (leaf: Leaf) => boolean>();
  for (const path of new Set(records.flatMap((leaves) => [...leaves.keys()]))) {
    const values = records.flatMap((leaves) => valuesAt(leaves, path));
    const isShown = shown.has(path);
    const isId = ID_PATH.test(path);
    const kinds = new Set(values.flatMap((leaf) => kindsOf(leaf, isShown && !isId)));
    const filled = values.filter(Boolean);
    const codes = new Set(filled);
    const isCode = codes.size <= Math.min(MAX_CODES, Math.max(1, MAX_CODE_SHARE * filled.length));
    const longest = filled.reduce<number>((most, leaf) => Math.max(most, String(leaf).length), MIN_CUT_LENGTH);
    const amountOf = (leaf: Leaf) => (typeof leaf === 'number' ? leaf : timeOfLeaf(leaf));
    const amounts = values.flatMap((leaf) => amountOf(leaf) ?? []).sort((a, b) => a - b);
    const isBound = shownLengths.has(path) || (bindsRanges && !isId);
    tests.set(path, (leaf) => {
      const amount = isBound ? amountOf(leaf) : undefined;
      if (amount !== undefined && !(amount >= (amounts[0] ?? NaN) && amount <= (amounts.at(-1) ?? NaN))) return false;
      if (leaf && isCode && !codes.has(leaf)) return false;
      const mayBeCut = isShown && typeof leaf === 'string' && !/^(https?:)?\/\S*$/.test(leaf);
      if (mayBeCut && leaf.length > Math.ceil(longest / CUT_STEP) * CUT_STEP) return false;
      return kindsOf(leaf, isShown && !isId).every((kind) => kinds.has(kind));
    });
  }
  return (leaves) =>
    [...leaves.keys()].every((path) => tests.has(path)) &&
    [...tests].every(([path, test]) => valuesAt(leaves, path).every(test));
}
