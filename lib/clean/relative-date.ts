import { byLocale } from './reading';

const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
type Unit = (typeof UNITS)[number];

/** Enough to meet each plural form of each language. */
const AMOUNTS = [1, 2, 3, 5, 11, 21];
const ONE = /(?<!\p{L})(an?|one|eine[mr]?|une?|una|um|uma|een)(?= \p{L})/iu;

/** In German and Spanish, the word for morning is that for tomorrow. */
const MORNING = /(heute|gestern|morgen) morgen|(hoy|ayer|mañana) (?:por|en) la mañana|esta mañana/;

interface Phrase {
  /** With "#" for the amount. */
  words: string;
  unit: Unit;
  /** The amount's sign, or for words without one, the amount. */
  times: number;
}

/** The browser knows how each language says it. The longest come first: "the day before yesterday" holds "yesterday". */
const phrasesOf = byLocale((locale): Phrase[] => {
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
  const english: Phrase[] = [
    { words: 'just now', unit: 'day', times: 0 },
    { words: 'day before yesterday', unit: 'day', times: -2 },
    { words: 'day after tomorrow', unit: 'day', times: 2 },
    { words: '# mins ago', unit: 'minute', times: -1 },
    { words: '# hrs ago', unit: 'hour', times: -1 },
  ];
  const spelt = [...phrases, ...english].filter(({ words }) => /\p{L}/u.test(words) && !/^[-+]/.test(words));
  return [...new Map(spelt.map((each) => [plain(each.words), { ...each, words: plain(each.words) }])).values()].sort(
    (a, b) => b.words.length - a.words.length,
  );
});

const plain = (text: string) => text.toLowerCase().replace(/\s+/g, ' ').replaceAll('.', '').replaceAll('’', "'");

/** The day that "2 days ago" meant at the time `at`, on this computer's calendar. */
export function relativeDate(raw: string, locale = 'en', at: number): string | undefined {
  if (raw.length > 60 || /\d[.,]\d|\b(over|more than|last|next|half|halben?|demie?|medi[oa])\b/i.test(raw)) return;
  const text = plain(raw)
    .replace(/\d\d?:\d\d/, '')
    .replace(MORNING, (_, german, spanish) => german ?? spanish ?? 'hoy');
  const [amount = '1', other] = text.match(/\d+/g) ?? [];
  const shapes = [text.replace(/\d+/, '#'), text.replace(ONE, '#')];
  const says = (shape: string, { words }: Phrase) => {
    const from = shape.indexOf(words);
    const rest = shape.slice(Math.max(0, from - 1), from) + shape.slice(from + words.length, from + words.length + 1);
    return from >= 0 && !/[a-zà-žа-я]/.test(rest) && (words.includes('#') || !/\d/.test(text));
  };
  const phrase = [locale, 'en']
    .values()
    .flatMap(phrasesOf)
    .find((each) => shapes.some((shape) => says(shape, each)));
  if (!phrase || other || amount.length > 4) return;
  return moved(
    new Date(at),
    phrase.unit,
    phrase.words.includes('#') ? phrase.times * Number(amount) : phrase.times,
  ).toLocaleDateString('sv');
}

const SECONDS = { second: 1, minute: 60, hour: 3600 };

function moved(date: Date, unit: Unit, by: number): Date {
  const day = date.getDate();
  if (unit === 'day' || unit === 'week') date.setDate(day + by * (unit === 'week' ? 7 : 1));
  else if (unit === 'month' || unit === 'year') {
    date.setMonth(date.getMonth() + by * (unit === 'year' ? 12 : 1));
    // A month before 31 March is the last of February.
    if (date.getDate() !== day) date.setDate(0);
  } else date.setTime(date.getTime() + by * SECONDS[unit] * 1000);
  return date;
}
