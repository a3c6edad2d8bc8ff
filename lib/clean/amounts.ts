import { DIGITS, parseNumber } from './number';
import { scaleIn } from './scale';

const BETWEEN = /^\D{0,8}?(?:[-–—~〜…]|\.\.|\b(?:to|and|bis|und|à|a|al|tot|till|til|do)\b)\D{0,6}$/iu;
const SIGN = /(?:^|[\s(:])[-−]\p{Sc}?$/u;
const OPEN = /\b(up to|under|below|less than|max|bis( zu)?|unter|hasta|jusqu['’]à)\W*$|[<≤]\W*$/iu;

/** "Up to $500" has no lowest. */
export const isUpperBound = (text: string) => OPEN.test(text.slice(0, text.search(/\d/)));

/** The two ends of a range, the lower first, each as the text of one number. */
export function endsOf(text: string, locale?: string): [string, string] | undefined {
  const [first, second, third] = text.matchAll(DIGITS);
  if (!first || !second || third) return;
  const [before, between, after] = [
    text.slice(0, first.index),
    text.slice(first.index + first[0].length, second.index),
    text.slice(second.index + second[0].length),
  ];
  if (!BETWEEN.test(between)) return;
  const currency = /\p{Sc}\s?$/u.exec(before)?.[0] ?? '';
  const [own, shared] = [between, after].map((rest) => scaleIn(before + after, rest, locale)?.text ?? '');
  const money = currency ? '' : (/\p{Sc}/u.exec(after)?.[0] ?? '');
  // "2020-21" is short for two years.
  if (/^(19|20)\d\d-\d\d$/.test(text.trim().replace('–', '-')))
    return [first[0], String(Number(first[0]) + ((Number(second[0]) - Number(first[0].slice(2)) + 100) % 100))];
  const [low = 0, high = 0] = [first, second].map(([digits]) => parseNumber(digits, locale ?? 'en') ?? 0);
  // In "50–60k" both are thousands, and in "900–1.2k" only the second is.
  const ends: [string, string] = [
    (SIGN.test(before) ? '-' : '') +
      currency +
      first[0] +
      (own || (low <= high ? shared : '')) +
      (own || shared ? money : ''),
    (/[-–—a-zà]\s+[-−]\p{Sc}?$|−$/u.test(between) ? '-' : '') + currency + second[0] + shared + (shared && money),
  ];
  const isReversed = ['en', 'de'].every(
    (locale) => (parseNumber(ends[0], locale) ?? 0) > (parseNumber(ends[1], locale) ?? Infinity),
  );
  return isReversed ? [ends[1], ends[0]] : ends;
}

/** The signs that only one currency has. `$`, `¥` and `kr` stay as they are written. */
export const CURRENCY_CODES: Record<string, string> = {
  '€': 'EUR',
  '£': 'GBP',
  '₹': 'INR',
  '₩': 'KRW',
  원: 'KRW',
  '₽': 'RUB',
  руб: 'RUB',
  '₺': 'TRY',
  '₪': 'ILS',
  '₴': 'UAH',
  '฿': 'THB',
  '₫': 'VND',
  '₱': 'PHP',
  '₦': 'NGN',
  円: 'JPY',
  zł: 'PLN',
  Kč: 'CZK',
  Ft: 'HUF',
  lei: 'RON',
  US$: 'USD',
  CA$: 'CAD',
  C$: 'CAD',
  AU$: 'AUD',
  A$: 'AUD',
  NZ$: 'NZD',
  HK$: 'HKD',
  S$: 'SGD',
  R$: 'BRL',
  MX$: 'MXN',
};
const SIGNS = /(?<!\p{L})(?:[A-Z]{1,2} ?\$|(?:kr|zł|Kč|Ft|lei|руб|Rs)(?!\p{L}))|\p{Sc}|[円元원]/u;
const KNOWN = new Set(Intl.supportedValuesOf('currency'));

export function currencyIn(text: string): string | undefined {
  const beside = text.matchAll(
    /(?<!\p{L})([A-Z]{3})(?=\s?\p{Sc}?\d)|(?<=\d[.,-]{0,2}\s?\p{Sc}?\s?)([A-Z]{3})(?!\p{L})/gu,
  );
  const code = beside.map(([found]) => found).find((each) => KNOWN.has(each));
  const sign = SIGNS.exec(text)?.[0].replace(' ', '');
  return code ?? (sign && (CURRENCY_CODES[sign] ?? sign));
}
