const WHOLE_NUMBER = /\d{1,3}(?:[.,'’ ]\d{3})+(?!\d)|\d+/g;
const BEFORE = /(?:\b(?:of|von|sur|de|di|van|av|z|total:?)|из|共|全)(?: about| over)?\s?$/i;
const AFTER =
  /^\+?\s?(?:results?|items?|products?|hits|matches|entries|records|treffer|ergebnis|artikel|résultat|resultado|risultat|件|条)/i;

/** Returns the size of a list from text such as "Showing 1–24 of 1,400 results for “TV 2026”". */
export function parseStatedTotal(text: string): number | undefined {
  const numbers = Array.from(text.matchAll(WHOLE_NUMBER), ({ 0: digits, index }) => ({
    value: Number(digits.replace(/\D/g, '')),
    marked:
      BEFORE.test(text.slice(Math.max(0, index - 16), index)) ||
      AFTER.test(text.slice(index + digits.length, index + digits.length + 16)),
  }));
  const likely = numbers.some(({ marked }) => marked) ? numbers.filter(({ marked }) => marked) : numbers;
  return likely.length ? likely.reduce((max, { value }) => Math.max(max, value), 0) : undefined;
}
