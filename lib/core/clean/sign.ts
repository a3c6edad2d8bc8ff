import { CURRENCY_BEFORE } from './currency';

/** Matches a dash at the end of a text, with the space on either side. */
export const DASH = /([^\S\n]?)([-−–—])(\s?)$/;
/** A dash after this text cannot be the separator between a name and its price. */
export const BEFORE_VALUE = /(^|[\n:=([<>~≈])$/;
/** A ticker's arrow, a word such as "minus", and a dash before an unknown currency may each mean a negative number. */
export const TICKER_ARROW = /[▼▲△▽↓]/;
export const MAYBE_NEGATIVE = /(?<!\p{L})(minus|moins|menos|минус) $|^[-−]\p{L}{1,4}\.? ?$/iu;
/** Brackets mean a loss in accounts, but a unit price in a shop. */
export const UNIT_PRICE = /^[^)]*(\/|\b(per|each|ea|off)\b)/;
export const CLOSING_BRACKET = /^\p{L}{0,2}\)$/u;
export const MAYBE_LOSS = /[.,]\d+%?\)$|^\d+%\)$|\p{Sc}\)$/u;

/** Returns 1 or -1, or undefined if a dash or a bracket may or may not be a minus. */
export function signOf(before: string, digits: string, after: string): number | undefined {
  if (TICKER_ARROW.test(before + after)) return;
  if (after === '-' && /[.,]/.test(digits)) return -1;
  if (!before) return 1;
  const currency = CURRENCY_BEFORE.exec(before);
  const [lead, inner = ''] = [before.slice(0, currency?.index), currency?.[2]];
  if (MAYBE_NEGATIVE.test(lead)) return;
  if ((lead === '(' || inner === '(') && after.endsWith(')') && !UNIT_PRICE.test(after)) {
    if (currency) return CLOSING_BRACKET.test(after) ? -1 : undefined;
    if (MAYBE_LOSS.test(digits + after)) return;
  }
  const signed = DASH.test(inner) ? inner : lead;
  const match = DASH.exec(signed);
  if (!match) return 1;
  const [, spaceBefore, dash, spaceAfter] = match;
  const isFirst = BEFORE_VALUE.test(signed.slice(0, match.index));
  if (spaceAfter) return !isFirst ? 1 : dash === '−' ? -1 : undefined;
  return dash !== '—' && (isFirst || (spaceBefore && dash !== '–')) ? -1 : undefined;
}
