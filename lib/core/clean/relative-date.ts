import { isOneOf } from '../base/collections';
import { memoizeByLocale } from './interpretation';

const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
type Unit = (typeof UNITS)[number];

/** Enough to meet each plural form of each language. */
const AMOUNTS = [1, 2, 3, 5, 11, 21];
export const ONE = /(?<![\p{L}-])(an?|one|eine[mr]?|une?|una|um|uma|een)(?= \p{L})/iu;

/** In German and Spanish, the word for morning is that for tomorrow. */
export const MORNING = /(heute|gestern|morgen) morgen|(hoy|ayer|mañana) (?:por|en) la mañana|esta mañana/;

export const IN_WORD = /[a-zà-žа-я]/;
/** A bound, a part of a unit, or a longer unit beside the days. */
export const INEXACT =
  /\d[.,]\d|[<>≥≤]|(?<!\p{L})(over|(more|less) than|or (more|less)|at least|last|next|half|halben?|demie?|medi[oa]|weeks?|months?|years?|более|больше|менее|ponad)(?!\p{L})|以上|超过/iu;
/** "About 3 hours ago" still names a day, and "about 3 days ago" does not. */
export const ROUGHLY =
  /(?<!\p{L})(about|around|almost|nearly|roughly|approx\w*|ca|circa|etwa|ungefähr|environ|aprox\w*|około|около|примерно)(?!\p{L})|[~約约약]/u;
export const SECONDS: Record<string, number> = { second: 1, minute: 60, hour: 3600 };

interface Phrase {
  /** With "#" for the amount. */
  words: string;
  unit: Unit;
  /** The amount's sign, or for words without one, the amount. */
  times: number;
}

/** The browser knows how each language says it. The longest come first: "the day before yesterday" holds "yesterday". */
export const relativePhrasesOf = memoizeByLocale((locale): Phrase[] => {
  const phrases = (['long', 'short', 'narrow'] as const).flatMap((style) => {
    const [counted, worded] = (['always', 'auto'] as const).map(
      (numeric) => new Intl.RelativeTimeFormat(`${locale}-u-nu-latn`, { style, numeric }),
    );
    const withAmount = UNITS.flatMap((unit) =>
      [-1, 1].flatMap((times) =>
        AMOUNTS.map((n) => ({ words: counted?.format(times * n, unit).replace(/\d+/, '#') ?? '', unit, times })),
      ),
    );
    const days = [-2, -1, 0, 1, 2].map(
      (times): Phrase => ({ words: worded?.format(times, 'day') ?? '', unit: 'day', times }),
    );
    return [...withAmount, ...days.filter(({ words }) => !/\d/.test(words))];
  });
  const spoken: Phrase[] = [
    { words: 'just now', unit: 'day', times: 0 },
    { words: 'day before yesterday', unit: 'day', times: -2 },
    { words: 'antes de ayer', unit: 'day', times: -2 },
    { words: 'day after tomorrow', unit: 'day', times: 2 },
    { words: '# mins ago', unit: 'minute', times: -1 },
    { words: '# hrs ago', unit: 'hour', times: -1 },
  ];
  const spelt = [...phrases, ...spoken].filter(({ words }) => /\p{L}/u.test(words) && !/^[-+]/.test(words));
  return [...new Map(spelt.map((each) => [plain(each.words), { ...each, words: plain(each.words) }])).values()].sort(
    (a, b) => b.words.length - a.words.length,
  );
});

const plain = (text: string) => text.toLowerCase().replace(/\s+/g, ' ').replaceAll('.', '').replaceAll('’', "'");

/** The day that "2 days ago" meant at the time `at`, on this computer's calendar. "A month ago" names no day. */
export function parseRelativeDate(raw: string, locale = 'en', at: number): string | undefined {
  if (raw.length > 60 || INEXACT.test(raw)) return;
  const text = plain(raw)
    .replace(/\d\d?:\d\d/, '')
    .replace(MORNING, (_, german, spanish) => german ?? spanish ?? 'hoy');
  const [amount = '1', other] = text.match(/\d+/g) ?? [];
  const shapes = [text.replace(/\d+/, '#'), text.replace(ONE, '#')];
  const says = (shape: string, { words }: Phrase) => {
    const from = shape.indexOf(words);
    const rest = shape.slice(Math.max(0, from - 1), from) + shape.slice(from + words.length, from + words.length + 1);
    return from >= 0 && !IN_WORD.test(rest) && (words.includes('#') || !/\d/.test(text));
  };
  const said = [locale, 'en'].flatMap(relativePhrasesOf).filter((each) => shapes.some((shape) => says(shape, each)));
  const [phrase] = said;
  if (!phrase || other || amount.length > 4 || said.some(({ unit }) => isOneOf(unit, 'week', 'month', 'year'))) return;
  const by = phrase.words.includes('#') ? phrase.times * Number(amount) : phrase.times;
  const date = new Date(at + by * (SECONDS[phrase.unit] ?? 0) * 1000);
  if (phrase.unit === 'day') {
    if (ROUGHLY.test(text)) return;
    date.setDate(date.getDate() + by);
  }
  return date.toLocaleDateString('sv');
}
