const ISO = /^(\d{4})-(\d\d)-(\d\d)T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?$/;
const YEAR_FIRST = /(?<!\d)(\d{4})\s?[-/.年]\s?(\d\d?)\s?[-/.月]\s?(\d\d?)(?!\d)/g;
const YEAR_LAST = /(?<!\d)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})(?!\d)/g;
const DAY_MONTH = /(?<!\d)(\d\d?)(?:st|nd|rd|th|er|\.)?(?: de| of)? (\p{L}+)\.?,?(?: de)? (\d{4})(?!\d)/gu;
const MONTH_DAY = /(\p{L}+)\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})(?!\d)/gu;
const DAY_RANGE = /(?<![\d:])\d\d?\.?\s?[-–—]\s?\d\d?\.? \p{L}/u;

const monthNames = new Map<string, string[]>();

/** The one date in a text, as ISO 8601. Where there are two, or it could be read two ways, there is none. */
export function parseDate(text: string, locale?: string): string | undefined {
  const iso = ISO.exec(text);
  if (iso) return dateOf(iso[1], iso[2], iso[3]) && text;
  const found = [
    ...Array.from(text.matchAll(YEAR_FIRST), ([, year, month, day]) => dateOf(year, month, day)),
    ...Array.from(text.matchAll(YEAR_LAST), ([, a, mark, b, year]) => {
      const dayFirst = mark === '.' || isDayFirst(Number(a), Number(b), locale);
      return dayFirst === undefined ? undefined : dayFirst ? dateOf(year, b, a) : dateOf(year, a, b);
    }),
    ...Array.from(text.matchAll(DAY_MONTH), ([, day, name, year]) =>
      DAY_RANGE.test(text) ? undefined : dateOf(year, monthNamed(name, locale), day),
    ),
    ...Array.from(text.matchAll(MONTH_DAY), ([, name, day, year]) => dateOf(year, monthNamed(name, locale), day)),
  ];
  return found.length === 1 ? found[0] : undefined;
}

function dateOf(...parts: (string | number | undefined)[]): string | undefined {
  const [year = 0, month = 0, day = 0] = parts.map(Number);
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : undefined;
}

function isDayFirst(a: number, b: number, locale?: string): boolean | undefined {
  if (a > 12 || b > 12 || a === b) return b <= 12;
  // English is written both ways, and only a region tells which.
  if (!locale || locale.toLowerCase() === 'en') return;
  return new Intl.DateTimeFormat(locale).formatToParts(0)[0]?.type === 'day';
}

function monthNamed(word = '', locale = 'en'): number | undefined {
  for (const each of [locale, 'en']) {
    const names = monthNames.get(each) ?? namesOfMonths(each);
    monthNames.set(each, names);
    const months = names.flatMap((name, i) => (word.length >= 3 && name.startsWith(word.toLowerCase()) ? i + 1 : []));
    if (months.length === 1) return months[0];
  }
}

/** Formatted with a day, since some languages decline the month beside one. */
function namesOfMonths(locale: string): string[] {
  const format = new Intl.DateTimeFormat(locale, { day: 'numeric', month: 'long', timeZone: 'UTC' });
  return Array.from({ length: 12 }, (_, month) => {
    const parts = format.formatToParts(Date.UTC(2001, month, 15));
    return parts.find((part) => part.type === 'month')?.value.toLowerCase() ?? '';
  });
}
