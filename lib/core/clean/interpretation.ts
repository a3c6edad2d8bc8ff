/** What a text says as a number or a date. With neither `value` nor `either`, it is not one. */
export interface Interpretation<T> {
  value?: T;
  /** The way of writing that it proves its column to have, or one of the hints below. */
  shows?: string;
  /** What it is in each way of writing, where the text alone cannot tell. */
  either?: Record<string, T>;
  /** The way that its currency and language suggest, if they agree on one. */
  usual?: string;
  /** Its way in a column that shows no more than one of the hints. */
  besideCents?: string;
  besideHundreds?: string;
  /** Amounts in one currency say nothing of how those in another are written. */
  currency?: string;
}

/** "49.99" only hints at a decimal point, since raised cents are given one that the page never wrote. */
export const CENTS = 'cents';
/** Among prices such as "999 €", none has three decimals. */
export const HUNDREDS = 'hundreds';

export function resolveValue<T>({ value, either, usual }: Interpretation<T>, way = usual): T | undefined {
  return value ?? either?.[way ?? ''];
}

/** A page's `lang` as a locale that Intl knows. Pages write all sorts of things there. */
export const localeOf = memoizeByLocale((lang) => {
  const locale = /^([a-z]{2,3})(?:[-_]([a-z]{2}))?\b/i.exec(lang.trim())?.slice(1).filter(Boolean).join('-');
  return locale && Intl.NumberFormat.supportedLocalesOf(locale).length ? locale : undefined;
});

/** Full-width, Arabic, Persian and Devanagari digits, with their marks. Those for the text's direction are dropped. */
export function toWesternDigits(text: string): string {
  return text
    .replace(/[０-９٠-٩۰-۹०-९]/g, (digit) =>
      String((digit.charCodeAt(0) - (digit >= '०' && digit <= '९' ? 6 : 0)) % 16),
    )
    .replace(/[，٬]/g, ',')
    .replace(/[．٫]/g, '.')
    .replace(/[－‐‑‒]/g, '-')
    .replace(/[\u061C\u200E\u200F\u202A-\u202E\u2066-\u2069]/g, '');
}

/** Answers once for each locale. */
export function memoizeByLocale<T>(work: (locale: string) => T): (locale: string) => T {
  const known = new Map<string, T>();
  return (locale) => {
    if (!known.has(locale)) known.set(locale, work(locale));
    return known.get(locale) as T;
  };
}
