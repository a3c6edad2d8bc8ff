import { byLocale, decided, type Reading, westernDigits } from './reading';
import { scaleIn } from './scale';

export const DIGITS = /\d+(?:(?:[.,'’]|[ \u00A0\u2009\u202F](?=\d{3}(?!\d)))\d+)*|[.,]\d+/g;
const PLAIN = /^(0|-?[1-9]\d{0,14})$/;
const EXPONENT = /^[-+]?\d(\.\d+)?e[-+]?\d{1,2}$/i;
/** The dash of "Price - $5" is none. */
const MINUS = /(?:^|[\s:(\p{Sc}])(?<!\p{L} (?=- ))[-−]\s?(?:[A-Z]{0,3}\p{Sc}\s?|[A-Z]{3} ?)?$|^–\p{Sc}?$/u;
/** A half or a power is part of the number, and "12 cents" is not twelve. */
const MORE_TO_IT = /^\s?[¼-¾⅐-⅞]|^[⁰¹²³⁴-⁹⁻]|^\s?(¢|(p|c|ct|cents?)$)/;

/** An accountant's brackets and a ticker's arrows may each mean a loss. */
const MAYBE_NEGATIVE = /^\([\d.,]*[.,][\d]+%?\)$|^\(\d+%\)$|[▼▲△▽↓]/;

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
  const { power } = (after && scaleIn(before, after, locale)) || { power: 0 };
  if (power === undefined || MAYBE_NEGATIVE.test(text)) return {};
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

function withMark(digits: string, mark: string, power: number): number | undefined {
  const [whole = '', fraction = '', extra] = digits.split(mark);
  if (extra !== undefined || !/^(\d*|[1-9]\d{0,2}(\D\d{2,3})*\D\d{3})$/.test(whole) || /\D/.test(fraction)) return;
  const number = Number(`${whole.replace(/\D/g, '')}.${fraction}0e${power}`);
  return number > Number.MAX_SAFE_INTEGER ? undefined : number;
}
