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

const PLAIN_FORMAT: LeafFormat = { write: (leaf) => (leaf === null || Array.isArray(leaf) ? undefined : String(leaf)) };

const REWRITTEN_FORMATS: LeafFormat[] = [
  squash,
  (text: string) => squash(text).toUpperCase(),
  (text: string) => squash(text).toLowerCase(),
  (text: string) => squash(text).replace(/^./, (first) => first.toUpperCase()),
  (text: string) => squash(text).replace(/(^| )./g, (first) => first.toUpperCase()),
  (text: string) =>
    squash(text)
      .toLowerCase()
      .replace(/(^| )./g, (first) => first.toUpperCase()),
  (text: string) => encodeURIComponent(text.toWellFormed()),
  // Sites differ in what their slugs make of any other character.
  (text: string) => (/^[a-z\d]+([ -][a-z\d]+)*$/i.test(text) ? text.toLowerCase().replaceAll(' ', '-') : undefined),
].map((write) => ({
  write: (leaf) =>
    typeof leaf === 'string' || typeof leaf === 'boolean' ? write(String(leaf)) : PLAIN_FORMAT.write(leaf),
}));

const TEXT_FORMATS = [PLAIN_FORMAT, ...REWRITTEN_FORMATS];

const LIST_FORMATS: LeafFormat[] = [VALUE_SEPARATOR, ', ', ' ', '', ' · ', ' / ', ' | ', '; '].map((separator) => ({
  write: (leaf) =>
    Array.isArray(leaf) && !leaf.includes(null) ? leaf.map((each) => squash(String(each))).join(separator) : undefined,
}));

export const numberOfLeaf = (leaf: Leaf | Leaf[]) =>
  typeof leaf === 'number' || (typeof leaf === 'string' && /^-?\d{1,15}(\.\d+)?$/.test(leaf))
    ? Number(leaf)
    : undefined;

const SCALES = [(n: number) => n, (n: number) => n / 100, (n: number) => n * 100, (n: number) => n / 1000];
const roundHalfAway = (n: number) => Math.sign(n) * Math.round(Math.abs(n));
const roundHalfEven = (n: number) => (Math.abs(n % 1) === 0.5 ? 2 * Math.round(n / 2) : Math.round(n));
/** `toFixed` rounds 1.005 down, and `Intl` rounds it up. */
const ROUNDINGS = [
  String,
  ...[0, 1, 2, 3].flatMap((digits) => {
    const unit = 10 ** digits;
    const rounded = (n: number, round: (n: number) => number) => round(Number(`${n}e${digits}`)) / unit;
    return [
      (n: number) => n.toFixed(digits),
      (n: number) => n.toFixed(digits).replace(/\.0+$/, ''),
      (n: number) => String(Number(n.toFixed(digits))),
      (n: number) => String(rounded(n, roundHalfAway)),
      (n: number) => (Math.round(n * unit) / unit).toFixed(digits),
      ...[roundHalfAway, roundHalfEven, Math.trunc, Math.ceil].map(
        (round) => (n: number) => rounded(n, round).toFixed(digits),
      ),
    ];
  }),
];
/** Each is a decimal mark and a group separator. */
const NOTATIONS = ['.', '.,', ',', ',.', ', ', '. ', '.’'];

const NUMBER_FORMATS: LeafFormat[] = SCALES.flatMap((scale) =>
  ROUNDINGS.flatMap((round) =>
    NOTATIONS.map(([mark, separator = '']) => ({
      write(leaf: Leaf | Leaf[]) {
        const number = numberOfLeaf(leaf);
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

/** These stand for the zones that have summer time, or that are no whole number of hours from UTC. */
const UNEVEN_ZONES = [
  ...['London', 'Berlin', 'Athens'].map((city) => `Europe/${city}`),
  ...['Halifax', 'New_York', 'Chicago', 'Denver', 'Los_Angeles', 'Santiago'].map((city) => `America/${city}`),
  ...['Asia/Kolkata', 'Australia/Adelaide', 'Australia/Sydney', 'Pacific/Auckland'],
];
const offsetFormats = new Map<string, Intl.DateTimeFormat>();

function offsetMsIn(timeZone: string, time: number): number {
  const format = offsetFormats.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  offsetFormats.set(timeZone, format);
  const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(time)) ?? [];
  return Number(`${sign}1`) * (Number(hours) + Number(minutes) / 60) * HOUR_MS;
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
      const rivals = () => [
        ...Array.from({ length: 27 }, (_, i) => shifted(() => (i - 12) * HOUR_MS)),
        ...UNEVEN_ZONES.map((zone) => shifted((time) => offsetMsIn(zone, time))),
      ];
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
  const textFormats = typeof leaf === 'number' ? [PLAIN_FORMAT] : TEXT_FORMATS;
  if (!/\d/.test(text)) return textFormats;
  return [
    ...textFormats,
    ...(numberOfLeaf(leaf) === undefined ? [] : NUMBER_FORMATS),
    ...(timeOfLeaf(leaf) === undefined ? [] : dateFormats(lang)),
  ];
}
