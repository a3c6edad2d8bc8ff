export const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
export const NEGATIVE_NUMBER = /^-\p{Sc}?(\d[\d.,\u00A0 ]*|[.,]\d+)(%|\p{Sc})?$/u;

/**
 * Matches a bullet's words, a number or a phone number. Such text has no operator or call, and the next cell cannot
 * continue it.
 */
const PROSE = String.raw`(?: [\p{L}\p{M}\p{Sc}\d .,;:'’%?/–-]{0,500}[\p{L}\p{M}\p{Sc}\d.%?]|\p{Sc}?\d[\d .,]{0,30}[%\p{Sc}]?|-{0,80}) {0,9}(?:[\r\n]|$)`;
/** Matches the longitude in a map's address: a number after a comma, with no call or operator before the next comma. */
const COORDINATE = String.raw`(?<=,[-+])\d+\.\d+[\w.&=/%:)#?]{0,200}(?:[,\r\n]|$)`;
/**
 * A spreadsheet that splits at another delimiter than the file's ignores the quotes around a cell. A new cell then
 * begins after each such delimiter and each line break in it.
 */
export const INNER_FORMULA = new RegExp(
  String.raw`([,;\t\r\n])(?=[ "]*[=＝]|"*(?:[@＠]|[-+－＋](?!${PROSE}|${COORDINATE})))`,
  'gu',
);

/** Puts an apostrophe before each part of the text that a spreadsheet could run as a formula. */
export function escapeFormulas(text: string): string {
  const inner = text.replace(INNER_FORMULA, "$1'");
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${inner}` : inner;
}
