import { isOneOf } from '../base/collections';
import { CURRENCY_AFTER } from './currency';
import { type Interpretation, memoizeByLocale } from './interpretation';

/** Their amounts have no decimals, or always three. Those of all others have two. */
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

type Marks = Pick<Interpretation<number>, 'usual' | 'besideCents' | 'besideHundreds'>;

export interface Amount {
  /** With one mark, and three digits after it. */
  digits: string;
  /** What follows the digits and their scale. */
  after: string;
  currency?: string;
  isScaled: boolean;
}

/** Which decimal mark "1.299" has, short of proof from its column. Themes often misstate a page's language. */
export function likelyMarks({ digits, after, currency, isScaled }: Amount, locale?: string): Marks {
  // Each reading is named by its decimal mark.
  const [fraction, whole] = digits.includes('.') ? ['.', ','] : [',', '.'];
  const language = locale ? decimalMarkOf(locale) : currency === '$' || currency === 'GBP' ? '.' : undefined;
  const isAfter = CURRENCY_AFTER.test(after);
  const isDollar = isOneOf(currency, '$', 'USD') && !isAfter;
  // Many countries write their peso as "$1.299", but none writes "$1,299" for a fraction.
  const habit =
    currency === 'EUR' && isAfter ? ',' : isDollar && fraction === ',' ? '.' : CURRENCY_MARKS[currency ?? ''];
  if (!currency || isScaled) {
    // Hardly anyone writes twelve as 12.000.
    const isDoubted = (language === fraction && digits.endsWith('000')) || (habit && habit !== language);
    return {
      usual: isDoubted ? undefined : language,
      besideCents: fraction === '.' && language === ',' ? undefined : '.',
    };
  }
  if (NO_DECIMALS.includes(currency)) return { usual: whole, besideCents: whole };
  if (THREE_DECIMALS.includes(currency) || RATE.test(after)) {
    const expected = THREE_DECIMALS.includes(currency) ? (language ?? '.') : (habit ?? language);
    const usual = expected === fraction ? fraction : undefined;
    return { usual, besideCents: usual };
  }
  // In a currency with two decimals, three digits are a group, unless something speaks for a fuel price.
  let usual: string | undefined;
  if (habit === whole) usual = whole;
  else if (language === whole) usual = habit === ',' && LIKE_FUEL.test(digits) ? undefined : whole;
  else if (habit && language && isOneOf(currency, 'EUR', 'GBP') && !digits.endsWith('00')) usual = fraction;
  if (fraction === ',') return { usual, besideCents: usual === ',' ? undefined : '.', besideHundreds: whole };
  const besideCents = isDollar ? language : usual === language ? usual : undefined;
  return { usual, besideCents, besideHundreds: whole };
}
