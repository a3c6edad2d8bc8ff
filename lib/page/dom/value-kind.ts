import { maxBy, shareOf } from '../../core/base/collections';
import { memoize } from './dom-cache';

export const CURRENCY = String.raw`(?:\p{Sc}|(?<!\p{L})(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|RUB|kr|zł|Kč|Ft|lei|руб|Rs|AED|SAR|QAR|KWD|EGP|ZAR|MXN|ARS|CLP|COP|RON|BGN|UAH|KZT|HKD|SGD|TWD|KRW|THB|MYR|IDR|VND|ILS|Rp|тг|грн|лв|дин|ر\.س|د\.إ|ريال|درهم)(?!\p{L})\.?|[円元원])`;
const MONTH = String.raw`(?:jan(?:uary?|vier)?|feb(?:ruary?)?|février|mar(?:ch|s|zo)?|märz|apr(?:il)?|avril|ma[iy]o?|jun[ei]?|juin|jul[iy]?|juillet|aug(?:ust)?|août|sep(?:t|tember|tembre)?|o[ck]t(?:ober|obre)?|nov(?:ember|embre)?|d[eé][cz](?:ember|embre)?)\.?`;

/** The first pattern that fits names the kind. Recipes refer to these names through `:kind()`. */
export const KIND_PATTERNS = {
  money: new RegExp(String.raw`${CURRENCY}\s?\d|\d[\s.,–-]{0,3}[km]?\s?${CURRENCY}`, 'iu'),
  date: new RegExp(
    [
      String.raw`\b\d{4}[-/.年]\d\d?[-/.月]\d\d?|\b\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)\b`,
      String.raw`\b${MONTH} \d|\d(?:st|nd|rd|th|\.)? ${MONTH}(?!\p{L})`,
      String.raw`\b(?:\d+ ?|an? )\p{L}+ ago\b|^(?:today|yesterday)\b|\b(?:vor|il y a|hace) \d`,
    ].join('|'),
    'iu',
  ),
  email: /[\w.+-]@[\w-]+\.[a-z]{2}/i,
  phone: /^(?:\+\d|\(?0\d|\(\d{3}\)|\d{3}-\d{3}-)[\d\s()./-]{4,}\d$/,
  percent: /\d ?%/,
  employment:
    /^(?:(?:full|part)[\s-]?time|contract(?:or)?|freelancer?|intern(?:ship)?|temp(?:orary)?|permanent|fixed[\s-]term|seasonal|casual|volunteer|apprenticeship|vollzeit|teilzeit|praktikum|(?:un)?befristet|werkstudent|minijob|cdi|cdd|intérim|alternance|temps (?:plein|partiel)|(?:jornada|tiempo) (?:complet[ao]|parcial))$/i,
  number: /^[^\p{L}\d]*\d[^\p{L}]*$/u,
};

export type ValueKind = keyof typeof KIND_PATTERNS | 'words';
export const VALUE_KINDS = [...Object.keys(KIND_PATTERNS), 'words'] as ValueKind[];

/** A longer text is prose, whatever it mentions. */
const MAX_VALUE_LENGTH = 80;

export const kindOf = memoize((text: string): ValueKind => {
  const value = text.trim();
  if (value.length > MAX_VALUE_LENGTH) return 'words';
  return VALUE_KINDS.find((kind) => kind !== 'words' && KIND_PATTERNS[kind].test(value)) ?? 'words';
});

export function commonestKind(texts: string[]): ValueKind | undefined {
  const kinds = texts.map(kindOf);
  return maxBy(new Set(kinds), (kind) => shareOf(kinds, (each) => each === kind));
}
