import { type Interpretation, resolveValue } from './interpretation';
import { memoizeByLocale, toWesternDigits } from './locale';
import { parseRelativeDate } from './relative-date';
import { timeIn } from './time';

export const ISO_DATE_TIME = /^(\d{4})-(\d\d)-(\d\d)T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?$/;
export const YEAR_FIRST = /(?<!\d)(\d{4})\s?[-/.年년]\s?(\d\d?)\s?[-/.月월]\s?(\d\d?)(?!\d)/g;
export const YEAR_LAST = /(?<!\d)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})(?!\d)/g;
export const DAY_MONTH =
  /(?<![\d:])(\d\d?)(?:st|nd|rd|th|er|º|\.)?(?: de| of)?[ -](\p{L}+)\.?,?(?: de)?[ -](\d{4})(?!\d)/gu;
export const MONTH_DAY = /(\p{L}+)\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})(?!\d)/gu;
export const MONTH_YEAR = /^(\p{L}+)\.?(?: de)? (\d{4})$/u;
/** Matches the end of a date range's first date, which has no year of its own. */
export const RANGE_BEFORE =
  /((?<![\d:])\d\d?(st|nd|rd|th|er|[./]\d\d?)?\.?|\d\.? \p{L}+\.?)\s?([-–—&/+]|to|and|through|thru|until|till?|bis|und|au|et|al?|e|y|en|tot|t\/m|do|по|и)\s?$/u;
export const RANGE_AFTER = /^[日일]?\s?[〜～~至到\-–]\s?\d\d?[日일月월]/;
/** These patterns match current years of the Persian, Islamic and Buddhist calendars, by language. */
export const OTHER_CALENDARS: Record<string, RegExp> = { fa: /^1[34]/, ar: /^1[34]/, th: /^2[4-6]/ };

export const parseDate = (text: string, locale?: string) => resolveValue(interpretDate(text, locale));

/**
 * Interprets the date in a text as ISO 8601. A text with two dates has no value. The notations are "day" and "month",
 * for what comes first. `at` is when the page was read.
 */
export function interpretDate(raw: string, locale?: string, at?: number): Interpretation<string> {
  const text = toWesternDigits(raw).replace(/\s/g, ' ');
  const iso = ISO_DATE_TIME.exec(text);
  if (iso) return { value: dateOf(iso[1], iso[2], iso[3]) && text };
  const named = (match: RegExpExecArray, name?: string, day?: string, year?: string) => {
    const month = monthNamed(name, locale);
    return month ? [{ match, interpretation: { value: dateOf(year, month, day) } }] : [];
  };
  const [found, second]: { match: RegExpExecArray; interpretation: Interpretation<string> }[] = [
    ...Array.from(text.matchAll(YEAR_FIRST), (match) => ({
      match,
      interpretation: { value: dateOf(...match.slice(1)) },
    })),
    ...Array.from(text.matchAll(YEAR_LAST), (match) => ({ match, interpretation: inEitherOrder(match, locale) })),
    ...[...text.matchAll(DAY_MONTH)].flatMap((match) => named(match, match[2], match[1], match[3])),
    ...[...text.matchAll(MONTH_DAY)].flatMap((match) => named(match, match[1], match[2], match[3])),
  ];
  if (!found)
    return { value: monthIn(text, locale) ?? (at === undefined ? undefined : parseRelativeDate(text, locale, at)) };
  const { match, interpretation } = found;
  const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
  const isForeign = OTHER_CALENDARS[locale?.slice(0, 2) ?? '']?.test(/\d{4}/.exec(match[0])?.[0] ?? '');
  if (second || isForeign || RANGE_BEFORE.test(before) || RANGE_AFTER.test(after)) return {};
  const time = timeIn(`${before} ${after}`);
  if (time === undefined) return {};
  const { value, byNotation } = interpretation;
  return {
    ...interpretation,
    value: value && value + time,
    byNotation: byNotation && { day: byNotation.day + time, month: byNotation.month + time },
  };
}

function dateOf(...parts: (string | number | undefined)[]): string | undefined {
  const [year = 0, month = 0, day = 0] = parts.map(Number);
  const date = new Date(Date.UTC(year, month - 1, day));
  return year > 99 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day
    ? date.toISOString().slice(0, 10)
    : undefined;
}

// English dates are written in both orders, and only a region tells which.
export const dateOrderOf = memoizeByLocale((locale) =>
  locale.toLowerCase() === 'en' ? undefined : new Intl.DateTimeFormat(locale).formatToParts(0)[0]?.type,
);

function inEitherOrder([, a, mark, b, year]: RegExpExecArray, locale?: string): Interpretation<string> {
  const [day, month] = [dateOf(year, b, a), dateOf(year, a, b)];
  if (day === month) return { value: day };
  if (!day || !month) return { value: day ?? month, evidence: day ? 'day' : 'month' };
  return { byNotation: { day, month }, likely: mark === '.' ? 'day' : locale && dateOrderOf(locale) };
}

function monthIn(text: string, locale?: string): string | undefined {
  const [, name, year] = MONTH_YEAR.exec(text) ?? [];
  return dateOf(year, monthNamed(name, locale), 1)?.slice(0, 7);
}

export const MONTH_LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'pl', 'tr', 'ru'];

/** Looks the word up in the page's language, then in the common ones, where all that know it must agree. */
function monthNamed(word = '', locale = 'en'): number | undefined {
  const start = word.toLowerCase();
  const monthsIn = (each: string) =>
    monthNamesOf(each).flatMap((name, i) => (start.length >= 3 && name.startsWith(start) ? (i % 12) + 1 : []));
  for (const languages of [[locale], ['en'], MONTH_LANGUAGES]) {
    const [month, other] = new Set(languages.flatMap(monthsIn));
    if (month) return other ? undefined : month;
  }
}

/** Returns the month names with a day and then without, since some languages decline the month beside a day. */
export const monthNamesOf = memoizeByLocale((locale) =>
  (['numeric', undefined] as const).flatMap((day) => {
    const format = new Intl.DateTimeFormat(locale, { day, month: 'long', timeZone: 'UTC', calendar: 'gregory' });
    return Array.from({ length: 12 }, (_, month) => {
      const parts = format.formatToParts(Date.UTC(2001, month, 15));
      return parts.find((part) => part.type === 'month')?.value.toLowerCase() ?? '';
    });
  }),
);
