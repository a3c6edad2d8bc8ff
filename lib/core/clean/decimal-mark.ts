import { isOneOf } from '../base/collections';
import { CURRENCY_AFTER } from './currency';
import type { Interpretation } from './interpretation';
import { memoizeByLocale } from './locale';

/** These currencies have no decimals, and those below always have three. All others have two. */
export const NO_DECIMALS = 'JPY KRW VND IDR HUF CLP COP ISK PYG'.split(' ');
export const THREE_DECIMALS = 'KWD BHD OMR JOD TND LYD'.split(' ');
/** The decimal mark of the countries that use a currency. */
export const CURRENCY_MARKS: Record<string, string> = Object.fromEntries([
  ...'GBP INR Rs CNY ¥ ￥ 元 CHF MYR THB PHP ILS NGN'.split(' ').map((currency) => [currency, '.']),
  ...'BRL kr Kr SEK NOK DKK PLN CZK RON TRY RUB UAH'.split(' ').map((currency) => [currency, ',']),
]);
/** Fuel and energy are priced to a tenth of a cent. */
export const RATE = /^\D{0,6}?(\/|\b(per|pro|je|le|par|por|el|al|a) )\s?(l|lt?r?|lit[er]+o?|gal(lon)?|kwh|therm)\b/i;
export const LIKE_FUEL = /^\d[.,]\d\d[1-9]$/;

export const decimalMarkOf = memoizeByLocale(
  (locale) => (1.5).toLocaleString(locale, { numberingSystem: 'latn' })[1] ?? '.',
);

type LikelyMarks = Pick<Interpretation<number>, 'likely' | 'besideCents' | 'besideHundreds'>;

interface Amount {
  /** The digits have one mark, with three digits after it. */
  digits: string;
  /** The text after the digits and their scale. */
  after: string;
  currency?: string;
  isScaled: boolean;
}

/**
 * Guesses the decimal mark of a number like "1.299" when its column has no proof. The language alone is not enough,
 * because site themes often misstate it.
 */
export function likelyMarks({ digits, after, currency, isScaled }: Amount, locale?: string): LikelyMarks {
  // `fraction` is the decimal mark that makes the digits a fraction, and `whole` is the one that makes them an integer.
  const [fraction, whole] = digits.includes('.') ? ['.', ','] : [',', '.'];
  const languageMark = locale ? decimalMarkOf(locale) : currency === '$' || currency === 'GBP' ? '.' : undefined;
  const isAfter = CURRENCY_AFTER.test(after);
  const isDollar = isOneOf(currency, '$', 'USD') && !isAfter;
  // Many countries write their peso as "$1.299", but none writes "$1,299" for a fraction.
  const currencyMark =
    currency === 'EUR' && isAfter ? ',' : isDollar && fraction === ',' ? '.' : CURRENCY_MARKS[currency ?? ''];
  if (!currency || isScaled) {
    // Hardly anyone writes twelve as 12.000.
    const isDoubted =
      (languageMark === fraction && digits.endsWith('000')) || (currencyMark && currencyMark !== languageMark);
    return {
      likely: isDoubted ? undefined : languageMark,
      besideCents: fraction === '.' && languageMark === ',' ? undefined : '.',
    };
  }
  if (NO_DECIMALS.includes(currency)) return { likely: whole, besideCents: whole };
  if (THREE_DECIMALS.includes(currency) || RATE.test(after)) {
    const expected = THREE_DECIMALS.includes(currency) ? (languageMark ?? '.') : (currencyMark ?? languageMark);
    const likely = expected === fraction ? fraction : undefined;
    return { likely, besideCents: likely };
  }
  // In a currency with two decimals, three digits are a thousands group, unless something suggests a fuel price.
  let likely: string | undefined;
  if (currencyMark === whole) likely = whole;
  else if (languageMark === whole) likely = currencyMark === ',' && LIKE_FUEL.test(digits) ? undefined : whole;
  else if (currencyMark && languageMark && isOneOf(currency, 'EUR', 'GBP') && !digits.endsWith('00')) likely = fraction;
  if (fraction === ',') return { likely, besideCents: likely === ',' ? undefined : '.', besideHundreds: whole };
  const besideCents = isDollar ? languageMark : likely === languageMark ? likely : undefined;
  return { likely, besideCents, besideHundreds: whole };
}
