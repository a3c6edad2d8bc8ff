import { isOneOf } from '../base/collections';
import { CURRENCY_AFTER, currencyBeside } from './currency';
import { memoizeByLocale } from './locale';

export const EASTERN_POWERS: Record<string, number> = {
  百: 2,
  백: 2,
  千: 3,
  천: 3,
  万: 4,
  萬: 4,
  만: 4,
  億: 8,
  亿: 8,
  억: 8,
  兆: 12,
  조: 12,
};
export const EASTERN = /^\s?([百백千천]?[万萬만億亿억兆조]|[千천](?![克米瓦卡焦赫]))/;
/** After a space, the character may begin a word instead of being a scale. */
export const EASTERN_WORD = /^\s.(?![円元원人次件个회명万萬만億亿억])\p{L}/u;
/** Matches the word after a number, but not the "k" of "k.k." or the "b" of "b&b". */
export const SCALE_WORD = /^(\s?)(\p{L}[\p{L}\p{M}]*)(?![\p{L}\p{M}&²³]|\.\p{L})/u;
export const HYPHENATED = /^[-–]\p{L}/u;
/** After a capital "Million", another capital word makes it a name: "$10 Million Dollar Baby". */
export const CONTINUES_AS_NAME = /^\p{Lu}\p{Ll}+ (?!(?:Euros?|Dollars?|Pounds|Franken)\W*$)\p{Lu}\p{Ll}/u;
export const PLURAL = /^\+? \p{L}{2,}s\b/u;
/** After "4K" or "18K", these words show that it is a resolution or a purity. */
export const RESOLUTION_OR_PURITY =
  /^ ([A-Z]|(gold|oro|ouro|or|goud|white|yellow|rose|video|resolution|ultra|run|race)\b)/;

const powers = (power: number | null, words: string) => words.split(' ').map((word) => [word, power] as const);

/** The scale words that Intl does not know, with their powers of ten. Null marks a word whose power is unclear. */
export const ABBREVIATIONS = new Map([
  ...powers(3, 'tsd tys тыс teur tkr rb'),
  ...powers(5, 'lakh lakhs lac lacs'),
  ...powers(6, 'mio mln mn mill млн mkr meur jt millions millionen'),
  ...powers(7, 'crore crores'),
  ...powers(9, 'bn mia mds mrd mrds mld млрд tỷ billions'),
  ...powers(12, 'tn trn bio trillions'),
  ...powers(null, 'mil bin bln milj hundred hundert dozen dutzend douzaines docenas'),
]);
/** These letters are scales only beside money, because they are also units. */
export const MONEY_LETTERS: Record<string, number> = { m: 6, mm: 6, MM: 6, b: 9, Md: 9, T: 12 };
export const COUNT_LETTERS: Record<string, number> = { k: 3, K: 3, M: 6, B: 9 };
export const RUPEE_LETTERS: Record<string, number> = { L: 5, cr: 7, Cr: 7, CR: 7 };
/** Without a full stop, these abbreviations are ordinary words. */
export const AMBIGUOUS_ABBREVIATIONS = ['bio', 'mia', 'mill'];
export const SCALE_LANGUAGES = 'en de fr es it pt nl sv da no pl cs ro tr ru uk id vi hi ar'.split(' ');

/** Returns a language's words for thousands, millions and so on, with their powers of ten. */
export const scalesOf = memoizeByLocale((locale) => {
  const scales = new Map<string, number>();
  for (const compactDisplay of ['short', 'long'] as const) {
    const format = new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay, numberingSystem: 'latn' });
    for (let power = 3; power <= 12; power++)
      for (const n of [1, 2, 5]) {
        const parts = format.formatToParts(n * 10 ** power);
        const [word, other] = parts.filter(({ type }) => type === 'compact').map(({ value }) => value);
        if (word && !other && parts.some(({ type, value }) => type === 'integer' && value === String(n)))
          scales.set(word.toLowerCase().replace(/\.$/, ''), power);
      }
  }
  return scales;
});

interface Scale {
  /** The scale as the text writes it. */
  text: string;
  /** It is absent if the word may or may not be a scale, or if languages differ on its power. */
  power?: number;
}

/** A power of ten, null for one that is unclear, and undefined for a word that is not a scale. */
type Power = number | null | undefined;

/** Returns the "k", "Mio." or "万" that follows a number's digits. */
export function scaleIn(before: string, digits: string, after: string, locale = 'en'): Scale | undefined {
  const [eastern] = EASTERN.exec(after) ?? [];
  if (eastern) {
    const power = [...eastern].reduce((sum, sign) => sum + (EASTERN_POWERS[sign] ?? 0), 0);
    return { text: eastern, power: EASTERN_WORD.test(after) ? undefined : power };
  }
  const [currency] = CURRENCY_AFTER.exec(after) ?? [];
  if (currency) return scaleFollows(after.slice(currency.length), locale) ? { text: currency } : undefined;
  const [text, gap, word] = SCALE_WORD.exec(after) ?? [];
  if (!text || !word) return;
  const rest = after.slice(text.length);
  const isShort = word.length < 3 || AMBIGUOUS_ABBREVIATIONS.includes(word.toLowerCase());
  // "$15 T-shirt" is a price and a word.
  if (isShort && gap && HYPHENATED.test(rest)) return;
  const power = isShort ? powerOfShort({ before, digits, gap, word, rest }, locale) : powerOfWord(word, locale);
  // An unknown word between the digits and their currency is most likely a scale, except for the "US" of "5 US $".
  if (power === undefined)
    return CURRENCY_AFTER.test(rest) && !/\d/.test(rest) && !/^[A-Z]+$/.test(word) ? { text } : undefined;
  // "2 mil millones" is more than its first word says.
  const goesOn = (isShort && HYPHENATED.test(rest)) || /^ M\b/.test(rest) || scaleFollows(rest, locale);
  const isName = !locale.startsWith('de') && CONTINUES_AS_NAME.test(word + rest) && !!currencyBeside(before, '');
  return { text, power: goesOn || isName ? undefined : (power ?? undefined) };
}

/** True if the text starts with a scale, such as the "Mio." of "5 € Mio." or the "M" of "1.2 $M". */
function scaleFollows(text: string, locale: string): boolean {
  const [, gap, word = ''] = SCALE_WORD.exec(text) ?? [];
  if (word.length < 3) return !gap && /^([kmb]|bn|mn)$/i.test(word);
  return !AMBIGUOUS_ABBREVIATIONS.includes(word.toLowerCase()) && powerOfWord(word, locale) !== undefined;
}

function powerOfWord(word: string, locale: string): Power {
  const lower = word.toLowerCase();
  const own = scalesOf(locale).get(lower);
  if (own || ABBREVIATIONS.has(lower)) return own ?? ABBREVIATIONS.get(lower);
  const [power, other] = new Set(
    lower.length > 3 ? SCALE_LANGUAGES.flatMap((each) => scalesOf(each).get(lower) ?? []) : [],
  );
  return other ? null : power;
}

interface ShortWordContext {
  before: string;
  digits: string;
  gap?: string;
  word: string;
  rest: string;
}

/**
 * A letter or two may also be a size, a unit or a name. To be a scale it must be joined to the digits, or precede a
 * currency.
 */
function powerOfShort({ before, digits, gap, word, rest }: ShortWordContext, locale: string): Power {
  const lower = word.toLowerCase();
  const currency = currencyBeside(before, rest);
  const leadsToCurrency = CURRENCY_AFTER.test(rest);
  if (word === 'T' && currencyBeside('', rest) === 'EUR') return 3;
  if (word === 'w' && locale.startsWith('zh')) return 4;
  if (word in RUPEE_LETTERS) {
    if (!isOneOf(currency, 'INR', 'Rs')) return lower === 'cr' && word !== 'CR' ? null : undefined;
    return gap && /^[A-Z]+$/.test(word) ? null : RUPEE_LETTERS[word];
  }
  const letter = COUNT_LETTERS[word] ?? (currency ? MONEY_LETTERS[word] : undefined);
  if (letter) {
    // In Turkish, "B" is a thousand.
    if ((scalesOf(locale).get(lower) ?? letter) !== letter) return null;
    if (currency) return gap && !leadsToCurrency ? null : letter;
    const isName = /^\d+$/.test(digits) && !PLURAL.test(rest) && (word === 'B' || RESOLUTION_OR_PURITY.test(rest));
    return isName || /^\d{4}/.test(digits) || (gap && word !== 'k') ? null : letter;
  }
  // Without money, a small "m" is a metre, unless something is being counted.
  if (word.length === 1) return word === 'm' && !gap && PLURAL.test(rest) ? null : undefined;
  const power = powerOfWord(word, locale);
  if (!power || leadsToCurrency) return power;
  if (AMBIGUOUS_ABBREVIATIONS.includes(lower)) return rest.startsWith('.') ? power : null;
  if (gap && /^[A-Z]+$/.test(word)) return null;
  // "5 mn" may be minutes, and "12 tn" tons.
  return currency || !/^[mt]n$/.test(lower) ? power : null;
}
