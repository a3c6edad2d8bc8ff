import { CURRENCY_AFTER, CURRENCY_BEFORE, currencyBeside } from './currency';
import { RATE } from './decimal-mark';
import { resolveValue } from './interpretation';
import { DIGITS, interpretNumber, isCode } from './number';
import { scaleIn } from './scale';
import { signOf } from './sign';

export const RANGE_SEPARATOR = /^\D{0,8}?(?:[-–—~〜…]|\.\.|\b(?:to|and|bis|und|à|a|al|tot|till|til|do)\b)\D{0,6}$/iu;
export const SECOND_MINUS = /[-–—a-zà]\s+[-−]\p{Sc}?$|−$/u;
export const UPPER_BOUND = /\b(up to|under|below|less than|max|bis( zu)?|unter|hasta|jusqu['’]à)\W*$|[<≤]\W*$/iu;
/** "2020-21" is short for two years. */
export const TWO_YEARS = /^\s*(19|20)\d\d[-–]\d\d\s*$/;

/** True for text such as "Up to $500", which has no lowest value. */
export const isUpperBound = (text: string) => UPPER_BOUND.test(text.slice(0, text.search(/\d/)));

/** Returns the two ends of a range, the lower first, each as the text of one number with its currency and scale. */
export function rangeEndsOf(text: string, locale?: string): [string, string] | undefined {
  const [first, second, third] = text.matchAll(DIGITS);
  if (!first || !second || third) return;
  const [before, between, after] = [
    text.slice(0, first.index),
    text.slice(first.index + first[0].length, second.index),
    text.slice(second.index + second[0].length),
  ];
  if (!RANGE_SEPARATOR.test(between)) return;
  if (TWO_YEARS.test(text))
    return [first[0], String(Number(first[0]) + ((Number(second[0]) - Number(first[0].slice(2)) + 100) % 100))];
  const sign = signOf(before, first[0], '');
  const [own, shared] = [
    scaleIn(before, first[0], between + second[0], locale),
    scaleIn(before, second[0], after, locale),
  ];
  const isUnclear = [own?.text === shared?.text ? shared : own, shared].some((scale) => scale && !scale.power);
  const rest = after.slice(shared?.text.length);
  if (!sign || isUnclear || isCode(before, '', currencyBeside(before, rest))) return;
  const prefix = CURRENCY_BEFORE.exec(before)?.[0].replace(/[-−–(]\s?$/, '') ?? '';
  const suffix = RATE.exec(rest)?.[0] ?? CURRENCY_AFTER.exec(rest)?.[0] ?? '';
  const amount = (end: string, mark?: string) => resolveValue(interpretNumber(end, locale ?? 'en'), mark) ?? Number.NaN;
  // In "50–60k" both are thousands, and in "900–1.2k" only the second is.
  const lowScale = own ?? (amount(first[0]) > amount(second[0]) ? undefined : shared);
  const ends: [string, string] = [
    (sign < 0 ? '-' : '') + prefix + first[0] + (lowScale?.text ?? '') + suffix,
    (SECOND_MINUS.test(between) ? '-' : '') + prefix + second[0] + (shared?.text ?? '') + suffix,
  ];
  const isReversed = ['.', ','].every((mark) => amount(ends[0], mark) > amount(ends[1], mark));
  return isReversed ? [ends[1], ends[0]] : ends;
}
