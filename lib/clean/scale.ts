import { byLocale } from './reading';

const SIGNS: Record<string, number> = {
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
const EASTERN = /^\s?([百백千천]?[万萬만億亿억兆조]|[千천](?![克米瓦]))/;
/** Not the "k" of "k.k.", nor the "b" of "b&b". */
const WORD = /^(\s?)(\p{L}[\p{L}\p{M}]*)(?![\p{L}\p{M}&²³]|\.\p{L})/u;

/** What the browser does not know, by its power of ten. */
const ABBREVIATIONS: [RegExp, number][] = [
  [/^(k|tsd|tys|тыс|teur|tkr|rb)$/, 3],
  [/^(lakhs?|lacs?)$/, 5],
  [/^(mio|mln|mn|млн|mkr|meur|millions|millionen)$/, 6],
  [/^crores?$/, 7],
  [/^(bn|mrd|mld|млрд)$/, 9],
  [/^(tn|bio|trillions)$/, 12],
];
const LETTERS: Record<string, number> = { m: 6, b: 9, MM: 6, T: 12, Md: 9, cr: 7, Cr: 7 };
const LANGUAGES = 'en de fr es it pt nl sv da no pl cs ro tr ru uk id vi hi ar'.split(' ');

/** The language's words for thousands, millions and so on, with their powers. */
const scalesOf = byLocale((locale) => {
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

export interface Scale {
  /** As it is written. */
  text: string;
  /** Absent where it may or may not be a scale, or languages differ on it. */
  power?: number;
}

/** The "k", "Mio." or "万" that follows a number's digits. */
export function scaleIn(before: string, after: string, locale = 'en'): Scale | undefined {
  const eastern = EASTERN.exec(after);
  if (eastern) return { text: eastern[0], power: [...eastern[0]].reduce((sum, sign) => sum + (SIGNS[sign] ?? 0), 0) };
  const [text, gap, word] = WORD.exec(after) ?? [];
  if (!text || !word) return;
  const [lower, rest] = [word.toLowerCase(), after.slice(text.length)];
  const isMoney = /\p{Sc}/u.test(before + after);
  // "T€" is thousands, and "$3T" trillions.
  if (word === 'T' && rest.startsWith('€')) return { text, power: 3 };
  const own = lower.length > 1 ? scalesOf(locale).get(lower) : undefined;
  if (own) return { text, power: own };
  if (/^[KMB]$/.test(word)) {
    const usual = word === 'K' ? 3 : LETTERS[lower];
    return { text, power: (gap && !isMoney) || (scalesOf(locale).get(lower) ?? usual) !== usual ? undefined : usual };
  }
  // Without money, a small "m" is a metre, unless something is being counted.
  if (isMoney && Object.hasOwn(LETTERS, word)) return { text, power: LETTERS[word] };
  if (/^(mil|bin)$/.test(lower) || (word === 'm' && !gap && /^ \p{L}+s\b/u.test(rest))) return { text };
  if (word === 'w' && locale.startsWith('zh')) return { text, power: 4 };
  const known = ABBREVIATIONS.find(([pattern]) => pattern.test(lower))?.[1];
  if (known) return { text, power: known };
  const [power, other] = new Set(lower.length > 3 ? LANGUAGES.flatMap((each) => scalesOf(each).get(lower) ?? []) : []);
  return power ? { text, power: other ? undefined : power } : undefined;
}

/** The words that are the same scale, or an unclear one (null), whatever the page's language. */
export function scaleWords(): Map<string, number | null> {
  const listed = ABBREVIATIONS.flatMap(([{ source }]) => source.match(/\p{L}+/gu) ?? []);
  const words = new Set([...listed, 'mil', 'bin', ...LANGUAGES.flatMap((each) => [...scalesOf(each).keys()])]);
  return new Map(
    [...words].flatMap((word) => {
      const scale = scaleIn('', word, 'und');
      return scale ? [[word, scale.power ?? null] as const] : [];
    }),
  );
}
