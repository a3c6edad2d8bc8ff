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
  Euro: 'EUR',
  euro: 'EUR',
  euros: 'EUR',
  грн: 'UAH',
  đ: 'VND',
  Rp: 'IDR',
  RM: 'MYR',
  TL: 'TRY',
  KD: 'KWD',
  BD: 'BHD',
  JD: 'JOD',
  DT: 'TND',
};

const CODES = Intl.supportedValuesOf('currency').join('|');
const WORDS = [...Object.keys(CURRENCY_CODES).filter((sign) => /^\p{L}+$/u.test(sign)), 'kr', 'Kr', 'Rs'].join('|');
const SIGN = String.raw`(?<!\p{L})[A-Z]{1,2}\$|\p{Sc}|[円元원]`;

/** Matches a currency at the end of the text before an amount. A minus sign or a bracket may follow it. */
export const CURRENCY_BEFORE = new RegExp(
  String.raw`(${SIGN}|(?<!\p{L})(?:${CODES}|${WORDS}|R|S/))\.?\s?([-−–(]?\s?)$`,
  'u',
);
export const CURRENCY_AFTER = new RegExp(String.raw`^[.,]?[-–]{0,2}\s?(${SIGN}|(?:${CODES}|${WORDS})(?!\p{L}))`, 'u');
export const CURRENCY_CODE = new RegExp(
  String.raw`(?<!\p{L})(${CODES})(?=\s?\p{Sc}?\d)|\d[.,-]{0,2}\s?\p{Sc}?\s?(${CODES})(?!\p{L})`,
  'u',
);
export const CURRENCY_SIGN = /(?<!\p{L})(?:[A-Z]{1,2} ?\$|(?:kr|zł|Kč|Ft|lei|руб|Rs)(?!\p{L}))|\p{Sc}|[円元원]/u;

/** Returns the currency that stands directly beside an amount. */
export function currencyBeside(before: string, after: string): string | undefined {
  const sign = (before && CURRENCY_BEFORE.exec(before)?.[1]) || (after && CURRENCY_AFTER.exec(after)?.[1]);
  return sign ? (CURRENCY_CODES[sign] ?? sign) : undefined;
}

/** Returns the currency named anywhere in a text. A code wins over a sign, as in "$5 CAD". */
export function currencyIn(text: string): string | undefined {
  const [, before, after] = CURRENCY_CODE.exec(text) ?? [];
  const sign = CURRENCY_SIGN.exec(text)?.[0].replace(' ', '');
  return before ?? after ?? (sign && (CURRENCY_CODES[sign] ?? sign));
}
