import type { Leaf } from './records';

/** Joins the values of a column that has several. No page's text contains it. */
export const VALUE_SEPARATOR = '\u001f';

/** One way in which a page may write a value. `write` returns undefined for a value of another type. */
export interface LeafFormat {
  write(leaf: Leaf | Leaf[]): string | undefined;
  /** Ways that prove nothing by fitting, but must be ruled out where they would give another text. */
  rivals?(): LeafFormat[];
}

const HOUR_MS = 3_600_000;
const ISO_DATE = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d[\d:.]*(Z|[+-]\d\d:?\d\d)?)?$/;
const squash = (text: string) => text.replace(/\s+/g, ' ').trim();

const TEXT_FORMATS: LeafFormat[] = [
  (text: string) => text,
  squash,
  (text: string) => squash(text).toUpperCase(),
  (text: string) => squash(text).toLowerCase(),
  (text: string) => squash(text).replace(/^./, (first) => first.toUpperCase()),
  (text: string) => encodeURIComponent(text.toWellFormed()),
].map((write) => ({ write: (leaf) => (leaf === null || Array.isArray(leaf) ? undefined : write(String(leaf))) }));

const LIST_FORMATS: LeafFormat[] = [VALUE_SEPARATOR, ', ', ' ', '', ' · ', ' / ', ' | ', '; '].map((separator) => ({
  write: (leaf) =>
    Array.isArray(leaf) && !leaf.includes(null) ? leaf.map((each) => squash(String(each))).join(separator) : undefined,
}));

const numberIn = (leaf: Leaf | Leaf[]) =>
  typeof leaf === 'number' || (typeof leaf === 'string' && /^-?\d{1,15}(\.\d+)?$/.test(leaf))
    ? Number(leaf)
    : undefined;

const SCALES = [(n: number) => n, (n: number) => n / 100, (n: number) => n * 100, (n: number) => n / 1000];
/** `toFixed` rounds 1.005 down, and `Intl` rounds it up. */
const ROUNDINGS = [
  String,
  ...[0, 1, 2, 3].flatMap((digits) => [
    (n: number) => n.toFixed(digits),
    (n: number) => String(Number(n.toFixed(digits))),
    (n: number) => (Math.round(Number(`${n}e${digits}`)) / 10 ** digits).toFixed(digits),
    (n: number) => (Math.trunc(Number(`${n}e${digits}`)) / 10 ** digits).toFixed(digits),
  ]),
];
/** Each is a decimal mark and a group separator. */
const NOTATIONS = ['.', '.,', ',', ',.', ', ', '. ', '.’'];

const NUMBER_FORMATS: LeafFormat[] = SCALES.flatMap((scale) =>
  ROUNDINGS.flatMap((round) =>
    NOTATIONS.map(([mark, separator = '']) => ({
      write(leaf: Leaf | Leaf[]) {
        const number = numberIn(leaf);
        if (number === undefined) return;
        const [whole = '', fraction] = round(scale(number)).split('.');
        return whole.replace(/\B(?=(\d{3})+$)/g, separator) + (fraction ? mark + fraction : '');
      },
    })),
  ),
);

/** Returns the time of an ISO date, or of a count of seconds or milliseconds that lies in this century. */
export function timeOfLeaf(leaf: Leaf | Leaf[]): number | undefined {
  if (typeof leaf === 'string') return (ISO_DATE.test(leaf) && Date.parse(leaf)) || undefined;
  if (typeof leaf === 'number') return [leaf, leaf * 1000].find((time) => time > 9e11 && time < 4e12);
}

const DAY_STYLES: Intl.DateTimeFormatOptions[] = [
  {},
  { day: '2-digit', month: '2-digit', year: 'numeric' },
  { dateStyle: 'medium' },
  { day: 'numeric', month: 'short', year: 'numeric' },
  { day: '2-digit', month: 'short', year: 'numeric' },
  { dateStyle: 'long' },
  { dateStyle: 'medium', timeStyle: 'short' },
  { dateStyle: 'short', timeStyle: 'short' },
];

/** Each writer takes a time as if its zone were UTC. */
function dateWriters(lang: string): ((time: number) => string)[] {
  const locales = new Set([/^[a-z]{2}(-[A-Z]{2})?$/.test(lang) ? lang : 'en-US', navigator.language, 'en-US', 'en-GB']);
  const iso = (time: number) => new Date(time).toISOString();
  return [
    (time) => iso(time).slice(0, 10),
    (time) => iso(time).slice(0, 16).replace('T', ' '),
    (time) => iso(time).slice(0, 19).replace('T', ' '),
    (time) => iso(time).slice(0, 10).split('-').reverse().join('.'),
    (time) => new Date(time).toUTCString().slice(5, 16),
    (time) => new Date(time).toUTCString().slice(5, 16).replace(/^0/, ''),
    ...[...locales].flatMap((locale) =>
      DAY_STYLES.map((style) => {
        const format = new Intl.DateTimeFormat(locale, { ...style, timeZone: 'UTC' });
        return (time: number) => squash(format.format(time));
      }),
    ),
  ];
}

const dateFormatsByLang = new Map<string, LeafFormat[]>();

/** A page writes a time in UTC or in the person's zone. The site's own zone may be any, and is a rival. */
function dateFormats(lang: string): LeafFormat[] {
  const formats =
    dateFormatsByLang.get(lang) ??
    dateWriters(lang).flatMap((writeTime) => {
      const shifted = (offsetAt: (time: number) => number): LeafFormat => ({
        write(leaf) {
          const time = timeOfLeaf(leaf);
          return time === undefined ? undefined : writeTime(time + offsetAt(time));
        },
      });
      const rivals = () => Array.from({ length: 27 }, (_, i) => shifted(() => (i - 12) * HOUR_MS));
      return [shifted(() => 0), shifted((time) => -60_000 * new Date(time).getTimezoneOffset())].map((format) => ({
        ...format,
        rivals,
      }));
    });
  dateFormatsByLang.set(lang, formats);
  return formats;
}

/** Returns the formats that could have put this value into this text, on a page in this language. */
export function formatsFor(leaf: Leaf | Leaf[], text: string, lang: string): LeafFormat[] {
  if (Array.isArray(leaf)) return LIST_FORMATS;
  if (!/\d/.test(text)) return TEXT_FORMATS;
  return [
    ...TEXT_FORMATS,
    ...(numberIn(leaf) === undefined ? [] : NUMBER_FORMATS),
    ...(timeOfLeaf(leaf) === undefined ? [] : dateFormats(lang)),
  ];
}
