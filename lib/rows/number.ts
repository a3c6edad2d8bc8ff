const DIGITS = /\d+(?:(?:[.,'’]|[ \u00A0\u202F](?=\d{3}(?!\d)))\d+)*|[.,]\d+/g;
const MINUS = /(?:^|[\s:(\p{Sc}])[-−]\s?(?:[A-Z]{0,3}\p{Sc}\s?)?$/u;
const SCALE = /^\s?(?:[kmb]|bn|mio|mrd|tsd|thousand|millions?|billions?)\b|^\s?[万千億亿]/i;

const decimalMarks = new Map<string, string>();

/** The one number in a text. Where there are two, or it could be read two ways, there is none. */
export function parseNumber(text: string, locale?: string): number | undefined {
  const [match, second] = text.matchAll(DIGITS);
  if (!match || second) return;
  const [digits] = match;
  const before = text.slice(0, match.index);
  // Leading zeros make it an id, and "Rs.500" is not half a rupee.
  if (/^0\d/.test(digits) || SCALE.test(text.slice(match.index + digits.length))) return;
  const plain = /\p{L}$/u.test(before) ? digits.replace(/^[.,]/, '') : digits;
  const mark = decimalMarkIn(plain, locale ?? (/[$£]\s?$/.test(before) ? 'en' : undefined));
  if (mark === undefined) return;
  const [whole = '', fraction = '', extra] = mark ? plain.split(mark) : [plain];
  if (extra !== undefined || !/^(\d*|\d{1,3}(\D\d{2,3})*\D\d{3})$/.test(whole) || /\D/.test(fraction)) return;
  const number = Number(`${whole.replace(/\D/g, '')}.${fraction}0`);
  if (number > Number.MAX_SAFE_INTEGER) return;
  const negative = MINUS.test(before) || /^\(\p{Sc}[^)]*\)$/u.test(text);
  return negative && number !== 0 ? -number : number;
}

/** "" when the number is whole; undefined when only the language could tell, and it is unknown. */
function decimalMarkIn(digits: string, locale?: string): string | undefined {
  const marks: string[] = digits.match(/\D/g) ?? [];
  const last = marks.at(-1) ?? '';
  if (!/[.,]/.test(last) || marks.indexOf(last) < marks.length - 1) return '';
  if (!/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) return last;
  if (!locale) return;
  if (!decimalMarks.has(locale))
    decimalMarks.set(locale, (1.5).toLocaleString(locale, { numberingSystem: 'latn' })[1] ?? '.');
  return decimalMarks.get(locale) === last ? last : '';
}
