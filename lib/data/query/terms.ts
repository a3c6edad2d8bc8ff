/** These scripts put no space between words, so each character is a term. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
export const SEARCH_TOKEN = new RegExp(String.raw`[${UNSPACED}]|[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]+`, 'gv');

const MIN_PREFIX_LENGTH = 4;

/** Removes case and accents. */
export function normaliseTerm(word: string): string {
  const lower = word.toLowerCase();
  return /^\w*$/.test(lower)
    ? lower
    : lower
        .replaceAll('ß', 'ss')
        .normalize('NFKD')
        .replace(/[\u0300-\u036F]/g, '');
}

export const tokenize = (text: string) => text.match(SEARCH_TOKEN) ?? [];

/** The last word of a query may be unfinished, so it matches as a prefix. */
export const isPrefixTerm = (term: string, i: number, terms: string[]) =>
  i === terms.length - 1 && term.length >= MIN_PREFIX_LENGTH;
