import { byLocale, decided, type Reading, westernDigits } from './reading';

export const DIGITS = /\d+(?:(?:[.,'’]|[ \u00A0\u2009\u202F](?=\d{3}(?!\d)))\d+)*|[.,]\d+/g;
const PLAIN = /^(0|-?[1-9]\d{0,14})$/;
const EXPONENT = /^[-+]?\d(\.\d+)?e[-+]?\d{1,2}$/i;
const MINUS = /(?:^|[\s:(\p{Sc}])[-−]\s?(?:[A-Z]{0,3}\p{Sc}\s?|[A-Z]{3} ?)?$|^–\p{Sc}?$/u;
/** A half or a power is part of the number, and "12 cents" is not twelve. */
const MORE_TO_IT = /^\s?[¼-¾⅐-⅞]|^[⁰¹²³⁴-⁹⁻]|^\s?(¢|(p|ct|cents?)$)/;

/** Powers of ten. A small "m" or "b" is one only beside money, and else a metre or a house number. */
const SCALES: [RegExp, number][] = [
  [/^[kK](?!\p{L})|^\s?(k(?!\p{L})|thousand|[tT]sd|[tT]ausend|tys|тыс|千)/u, 3],
  [/^\s?万/, 4],
  [/^\s?lakhs?\b/i, 5],
  [/^M(?!\p{L})|^\s?([mM]io|[mM]ill(ion|ón|ones)|milion|mln|mn\b|млн)/u, 6],
  [/^\s?(crores?|cr)\b/i, 7],
  [/^\s?[億亿]/, 8],
  [/^B(?!\p{L})|^\s?(bn\b|billions?\b|[mM]rd|[mM]illiard|млрд)/u, 9],
  [/^\s?(tn\b|trillions?\b|Bio\b|Billion|兆)/u, 12],
];

const decimalMarkOf = byLocale((locale) => (1.5).toLocaleString(locale, { numberingSystem: 'latn' })[1] ?? '.');

export const parseNumber = (text: string, locale?: string) => decided(readNumber(text, locale));

/** The one number in a text. Where there are two, there is none. A way of writing is named by its decimal mark. */
export function readNumber(raw: string, locale?: string): Reading<number> {
  if (PLAIN.test(raw) || EXPONENT.test(raw)) return { value: Number(raw) };
  const text = /[\u0660-\uFFFF]/.test(raw) ? westernDigits(raw) : raw;
  const [match, second] = text.matchAll(DIGITS);
  if (!match || second) return {};
  const [digits] = match;
  const [before, after] = [text.slice(0, match.index), text.slice(match.index + digits.length)];
  // Leading zeros make it an id.
  if (/^0\d/.test(digits) || MORE_TO_IT.test(after)) return {};
  const power = powerOf(before, after, locale);
  if (power === undefined) return {};
  const negative = MINUS.test(before) || /^\(\p{Sc}[^)]*\)$/u.test(text) || (/[.,]/.test(digits) && /^-$/.test(after));
  // "Rs.500" is not half a rupee.
  const plain = /\p{L}$/u.test(before) ? digits.replace(/^[.,]/, '') : digits;
  const [point, comma] = ['.', ','].map((mark) => {
    const number = withMark(plain, mark, power);
    return negative && number ? -number : number;
  });
  if (point === comma) return { value: point };
  if (point === undefined || comma === undefined)
    return { value: point ?? comma, shows: point === undefined ? ',' : '.' };
  const language = locale ?? (/[$£]\s?$/.test(before) ? 'en' : undefined);
  return { either: { '.': point, ',': comma }, usual: language && decimalMarkOf(language) };
}

/** Nothing where it cannot be told. */
function powerOf(before: string, after: string, locale = 'en'): number | undefined {
  if (!after) return 0;
  if (/^\s?[mb](?!\p{L})/iu.test(after) && /\p{Sc}/u.test(before + after)) return /m/i.test(after.slice(0, 2)) ? 6 : 9;
  // A billion is a thousand times as much in most other languages.
  if (/^\s?billions?\b/i.test(after)) return locale.startsWith('en') ? 9 : 12;
  return (
    SCALES.find(([pattern]) => pattern.test(after))?.[1] ?? (/^\s([KMB]|mil)(?!\p{L})/u.test(after) ? undefined : 0)
  );
}

function withMark(digits: string, mark: string, power: number): number | undefined {
  const [whole = '', fraction = '', extra] = digits.split(mark);
  if (extra !== undefined || !/^(\d*|[1-9]\d{0,2}(\D\d{2,3})*\D\d{3})$/.test(whole) || /\D/.test(fraction)) return;
  const number = Number(`${whole.replace(/\D/g, '')}.${fraction}0e${power}`);
  return number > Number.MAX_SAFE_INTEGER ? undefined : number;
}
