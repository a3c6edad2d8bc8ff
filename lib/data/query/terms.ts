/** These scripts put no space between words, so each sign is a term. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
export const SEARCH_TOKEN = new RegExp(String.raw`[${UNSPACED}]|[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]+`, 'gv');

const SHORTEST_START = 4;

/** Without case and accents. */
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

/** The last word may be unfinished. */
export const isPrefixTerm = (term: string, i: number, terms: string[]) =>
  i === terms.length - 1 && term.length >= SHORTEST_START;
