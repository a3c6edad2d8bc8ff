import fc from 'fast-check';
import { expect, test } from 'vitest';
import { currencyIn, endsOf } from '../../lib/clean/amounts';
import { readDate } from '../../lib/clean/date';
import { parseNumber } from '../../lib/clean/number';
import { decided, localeOf } from '../../lib/clean/reading';

const READ_AT = new Date(2026, 2, 31, 1).getTime();
const number = (text, lang) => parseNumber(text, localeOf(lang));
const date = (text, lang) => decided(readDate(text, localeOf(lang), READ_AT));

test.for([
  ['$1,299.50', '', 1299.5],
  ['1.299,00 €', '', 1299],
  ['$1,299', '', 1299],
  ['1 299,5', '', 1299.5],
  ['−0.50', '', -0.5],
  ['0.500', 'de', 0.5],
  ['1,299', 'en', 1299],
  ['1,299', 'de_DE', 1.299],
  ['CHF 1’299.–', 'de-CH', 1299],
  ['₹1,23,456', '', 123456],
  ['12 left', 'not a language!', 12],
  ['1.2k', '', 1200],
  ['1.1k views', '', 1100],
  ['1,5 Mio. €', 'de', 1_500_000],
  ['£2.5m', '', 2_500_000],
  ['2 Billionen', 'de', 2e12],
  ['3.4万', 'zh', 34_000],
  ['5m', '', 5],
  ['5 km', '', 5],
  ['512MB', '', 512],
  ['40 m²', '', 40],
  ['１，２９９円', 'ja', 1299],
  ['($5.00)', '', -5],
  ['12,50-', 'de', -12.5],
  ['12,-', 'de', 12],
  ['1.5e-3', '', 0.0015],
  ['€ 350.000 k.k.', 'nl', 350_000],
  ['£80 b&b', 'en', 80],
  ['1,234.50 CR', 'en', 1234.5],
  ['$3T', 'en', 3e12],
  ['12 T€', 'de', 12_000],
  ['3 Md€', 'fr', 3e9],
  ['₹45 Lac', 'en', 4_500_000],
  ['3만원', 'ko', 30_000],
  ['3千万円', 'ja', 30_000_000],
  ['R$ 1,5 mi', 'pt-BR', 1_500_000],
  ['12 mi', 'en', 12],
  ['Rp 2 juta', 'id', 2_000_000],
  ['2 miljoen', '', 2_000_000],
  ['5 bin TL', 'tr', 5000],
  ['5 tis. Kč', 'cs', 5000],
  ['2 миллиона', 'ru', 2_000_000],
  ['5 लाख', 'hi', 500_000],
  ['Price - $5', 'en', 5],
  ['(12)', 'en', 12],
])('the number in “%s” (%s) is %d', ([text, lang, cell]) => expect(number(text, lang)).toBe(cell));

test.for([
  '1,299',
  '10 - 20',
  '505.900 - 999.900 €',
  '2 x 500',
  '12.50 13.50',
  '00123',
  '1½',
  '10³',
  '99¢',
  '99c',
  '1.2m views',
  '(1,234.50)',
  '▼ 2.5%',
  '5 M',
  '1.2.3',
  '12345678901234567890',
  'Sold out',
])('as a number, “%s” is not guessed at', (text) => expect(number(text, '')).toBeUndefined());

test('an amount as any of these languages writes it is read back', () => {
  const locales = fc.constantFrom('en', 'de', 'fr', 'de-CH', 'en-IN', 'pt-BR', 'ru', 'sv', 'nl', 'ja');
  const style = { style: 'currency', currency: 'EUR', minimumFractionDigits: 0 };
  fc.assert(
    fc.property(
      locales,
      fc.integer({ min: 0, max: 1e11 }),
      fc.constantFrom(1, 100),
      (locale, n, by) => number((n / by).toLocaleString(locale, style), locale) === n / by,
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test.for([
  ['3. März 2026', 'de', '2026-03-03'],
  ['3. März 2026', '', '2026-03-03'],
  ['7 marca 2026', 'pl', '2026-03-07'],
  ['1er août 2026', 'fr', '2026-08-01'],
  ['March 7th, 2026', '', '2026-03-07'],
  ['07-Mar-2026', '', '2026-03-07'],
  ['March 2026', '', '2026-03'],
  ['07/03/2026', 'en-GB', '2026-03-07'],
  ['07/03/2026', 'en-US', '2026-07-03'],
  ['07.03.2026 14:30 Uhr', '', '2026-03-07T14:30'],
  ['Mar 7, 2026 at 5:05 PM', '', '2026-03-07T17:05'],
  ['Mar 7, 2026, 12 a.m.', '', '2026-03-07T00:00'],
  ['Sat, 07 Mar 2026 10:00:00 -0500', '', '2026-03-07T10:00:00-05:00'],
  ['Sat, 07 Mar 2026 10:00:00 GMT', '', '2026-03-07T10:00:00Z'],
  ['2026年3月7日', 'zh', '2026-03-07'],
  ['2026-03-07T10:00:00Z', '', '2026-03-07T10:00:00Z'],
  ['2026년 3월 3일 오후 3:30', 'ko', '2026-03-03T15:30'],
  ['2026年3月3日 下午3:30', 'zh', '2026-03-03T15:30'],
  ['3 March 2026 10:00 GMT+2', '', '2026-03-03T10:00+02:00'],
  ['March 3, 2026 5:00 PM EST', '', '2026-03-03T17:00-05:00'],
  ['3. März 2026, 14.30 Uhr', 'de', '2026-03-03T14:30'],
  ['3 March 2026, 5.30pm', 'en', '2026-03-03T17:30'],
  ['3 mars 2026 à 14h', 'fr', '2026-03-03T14:00'],
  ['heute Morgen', 'de', '2026-03-31'],
  ['ayer por la mañana', 'es', '2026-03-30'],
  ['2 days ago', '', '2026-03-29'],
  ['Posted an hour ago', 'en', '2026-03-31'],
  ['2h ago', 'en', '2026-03-30'],
  ['a month ago', 'en', '2026-02-28'],
  ['Yesterday at 10:30', 'en', '2026-03-30'],
  ['in 2 weeks', 'en', '2026-04-14'],
  ['vor einem Tag', 'de', '2026-03-30'],
  ['Vorgestern', 'de', '2026-03-29'],
  ['il y a 3 jours', 'fr', '2026-03-28'],
  ['5 дней назад', 'ru', '2026-03-26'],
  ['3日前', 'ja', '2026-03-28'],
])('the date in “%s” (%s) is %s', ([text, lang, cell]) => expect(date(text, lang)).toBe(cell));

test.for([
  '07/03/2026',
  '07/03/26',
  '31.02.2026',
  '3 March',
  '3–5 March 2026',
  '28 February – 3 March 2026',
  'March 3 - April 5, 2026',
  '7 March 2026, 10:00–12:00',
  '30+ days ago',
  'half a year ago',
  '3 a 5 de março de 2026',
  '3./4. März 2026',
  '3 through 5 March 2026',
  '2026年3月3日〜5日',
  'March 3, 2026 12:30 a.m. PT',
  '1 year, 2 months ago',
  'Delivery within 2 days',
])('as a date, “%s” is not guessed at', (text) => expect(date(text, 'en')).toBeUndefined());

test.for([
  ['505.900 - 999.900 €', 'de', [505_900, 999_900]],
  ['$50–60k', 'en', [50_000, 60_000]],
  ['900-1.2k', 'en', [900, 1200]],
  ['from £1,200 to £1,500 a month', '', [1200, 1500]],
  ['-5 to -20 °C', 'en', [-20, -5]],
  ['10-20', '', [10, 20]],
  ['1,5 - 2 Mio. €', 'de', [1_500_000, 2_000_000]],
  ['$2-3bn', 'en', [2e9, 3e9]],
  ['1 bis 2 Millionen', 'de', [1e6, 2e6]],
  ['2020-21', 'en', [2020, 2021]],
  ['2 x 500', '', undefined],
  ['$20 $25', '', undefined],
])('the ends of “%s”', ([text, lang, ends]) =>
  expect(endsOf(text, localeOf(lang))?.map((end) => number(end, lang))).toEqual(ends),
);

test.for([
  ['1.299,00 €', 'EUR'],
  ['$5', '$'],
  ['$5 CAD', 'CAD'],
  ['US$ 5', 'USD'],
  ['NOW 5 zł', 'PLN'],
  ['CHF 12.–', 'CHF'],
  ['5 kg', undefined],
])('the currency of “%s”', ([text, code]) => expect(currencyIn(text)).toBe(code));

test('a year of another calendar is not taken for one of ours', () => {
  expect([date('03/03/2569', 'th'), date('۱۴۰۴/۱۲/۱۲', 'fa')]).toEqual([undefined, undefined]);
});
